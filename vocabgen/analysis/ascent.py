"""Damped Newton steps within bounds, for likelihoods that need not be concave.

SciPy's optimisers either take no bounds or stop on a small change in the value, which a slow
climb also shows. Here a maximum is where the gradient, weighed by the information, vanishes.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve

from vocabgen.analysis.responses import Floats, Mask

MAX_STEPS = 300
# The distance to the maximum that the gradient implies, in standard errors.
TOLERANCE = 1e-4
# A parameter that runs off to infinity loses its gradient too, but its Newton step stays long.
LONGEST_LAST_STEP = 1e-3
# A parameter with a larger variance has no bearing on the likelihood.
MAX_VARIANCE = 1e6


@dataclass(frozen=True)
class Point:
    value: float
    gradient: Floats
    # Minus the Hessian, and a positive scale for each parameter. Only accepted points need them.
    curvature: Callable[[], tuple[Floats, Floats]]


@dataclass(frozen=True)
class Summit:
    """Where the climb ended. The covariance holds fixed what is on a bound or unsettled."""

    position: Floats
    value: float
    covariance: Floats
    on_bound: Mask
    unsettled: Mask


def maximise(
    evaluate: Callable[[Floats], Point], start: Floats, lower: Floats, upper: Floats
) -> Summit:
    position = np.clip(start, lower, upper)
    point, damping, stalls = evaluate(position), 1e-3, 0
    for steps in range(MAX_STEPS + 1):
        information, scale = point.curvature()
        slope = point.gradient
        free = ~((position <= lower) & (slope <= 0) | (position >= upper) & (slope >= 0))
        step = _solve(information, slope, free, 0.0 * scale)
        arrived = step is not None and _short(step, slope)
        if arrived or stalls >= 5 or steps == MAX_STEPS:
            break
        while damping < 1e8:
            step = _solve(information, slope, free, damping * scale)
            if step is not None:
                trial = np.clip(position + step, lower, upper)
                reached = evaluate(trial)
                # Near the top, gains are as small as the rounding of the sum.
                if reached.value >= point.value - 1e-13 * abs(point.value):
                    break
            damping *= 5
        else:
            break
        stalls = stalls + 1 if reached.value - point.value < 1e-8 else 0
        position, point, damping = trial, reached, max(damping / 8, 1e-12)
    return _judge(position, point, information, (position <= lower) | (position >= upper))


def _short(step: Floats, gradient: Floats) -> bool:
    return bool(step @ gradient < TOLERANCE**2 and np.abs(step).max() < LONGEST_LAST_STEP)


def _solve(information: Floats, gradient: Floats, free: Mask, ridge: Floats) -> Floats | None:
    """The Newton step, or None where the surface does not curve down in every direction."""
    try:
        factor = cho_factor(information[np.ix_(free, free)] + np.diag(ridge[free]))
    except LinAlgError:
        return None
    step = np.zeros_like(gradient)
    step[free] = cho_solve(factor, gradient[free])
    return step


def _judge(position: Floats, point: Point, information: Floats, on_bound: Mask) -> Summit:
    inner = np.ix_(~on_bound, ~on_bound)
    curvatures, directions = np.linalg.eigh(information[inner])
    firm = curvatures > 1 / MAX_VARIANCE
    covariance = np.zeros_like(information)
    covariance[inner] = directions[:, firm] / curvatures[firm] @ directions[:, firm].T
    step = covariance @ point.gradient
    unsettled = np.abs(step) > np.minimum(
        LONGEST_LAST_STEP, TOLERANCE * np.sqrt(covariance.diagonal())
    )
    unsettled[~on_bound] |= (directions[:, ~firm] ** 2).sum(axis=1) > 1e-4
    return Summit(position, point.value, covariance, on_bound, unsettled)
