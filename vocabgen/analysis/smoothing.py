"""Abilities from ranks, and response curves that assume no model."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, log_expit, ndtri

from vocabgen.analysis.ability import StudentNote
from vocabgen.analysis.kernels import silverman, weights
from vocabgen.analysis.newton import Slopes, maximise
from vocabgen.analysis.responses import Choices, Floats, Mask, NotEstimable, Scores

DEGREES_OF_FREEDOM = 6
FEWEST_STUDENTS = 20


@dataclass(frozen=True)
class RankScores:
    """NaN just for the students in `notes`."""

    estimate: Floats
    notes: dict[int, StudentNote]


@dataclass(frozen=True)
class OptionCurves:
    """One row an option, one column a point. An `unchosen` option keeps its row, of zeros."""

    ability: Floats
    chosen: Floats
    unchosen: Mask
    bandwidth: float


@dataclass(frozen=True)
class SmoothCurve:
    """A band of two standard errors. All is NaN at `one_sided` points: nearby answers agree."""

    ability: Floats
    value: Floats
    lower: Floats
    upper: Floats
    one_sided: Mask
    bandwidth: float


def rank_scores(scores: Scores, *, seed: int) -> RankScores:
    """Ramsay's normal quantiles of the ranks of the share right, with ties broken at random."""
    shown = (~np.isnan(scores)).sum(axis=1)
    sat = np.flatnonzero(shown)
    share = np.nansum(scores, axis=1)[sat] / shown[sat]
    order = sat[np.lexsort((np.random.default_rng(seed).random(len(sat)), share))]
    estimate = np.full(len(scores), np.nan)
    estimate[order] = ndtri(np.arange(1, len(sat) + 1) / (len(sat) + 1))
    absent = map(int, np.flatnonzero(shown == 0))
    return RankScores(estimate, dict.fromkeys(absent, StudentNote.NO_ANSWERS))


def option_curves(
    chosen: Choices, options: int, ability: Floats, grid: Floats | None = None
) -> OptionCurves:
    """Kernel-smoothed shares of one item's options, among those who answered it."""
    answered = (chosen >= 0) & np.isfinite(ability)
    marks, ability = chosen[answered] == np.arange(options)[:, None], ability[answered]
    grid = _grid(ability, grid)
    bandwidth = silverman(ability)
    kernel = weights(ability, grid, bandwidth)
    return OptionCurves(grid, marks @ kernel, ~marks.any(axis=1), bandwidth)


def smooth_curve(
    right: Scores, ability: Floats, grid: Floats | None = None, bandwidth: float | None = None
) -> SmoothCurve:
    """One item's chance of a right answer, by local linear logistic regression."""
    saw = np.isfinite(right + ability)
    right, ability = right[saw], ability[saw]
    grid = _grid(ability, grid)
    bandwidth = bandwidth or _bandwidth(ability)
    logit, se = np.array([_local_fit(right, (ability - at) / bandwidth) for at in grid]).T
    lower, upper = expit(logit - 2 * se), expit(logit + 2 * se)
    return SmoothCurve(grid, expit(logit), lower, upper, np.isnan(logit), bandwidth)


def _grid(ability: Floats, grid: Floats | None) -> Floats:
    """By default curves are drawn only where there are students."""
    if len(ability) < FEWEST_STUDENTS or ability.min() == ability.max():
        raise NotEstimable(
            "too-few-students",
            f"A smooth curve needs answers from {FEWEST_STUDENTS} students who differ in ability.",
        )
    return np.linspace(ability.min(), ability.max(), 41) if grid is None else grid


def _bandwidth(ability: Floats) -> float:
    """Where the local linear smoother's trace is 6. Binning keeps the cost from being quadratic."""
    counts, edges = np.histogram(ability, round(8 * np.log(len(ability))))
    centres, counts = ((edges[1:] + edges[:-1]) / 2)[counts > 0], counts[counts > 0]
    gaps = centres[:, None] - centres

    def excess(bandwidth: float) -> float:
        kernel = counts * np.exp(-((gaps / bandwidth) ** 2) / 2)
        s0, s1, s2 = ((kernel * gaps**power).sum(axis=1) for power in range(3))
        leverage = counts * (s2 + 1e-300) / (s0 * (s2 + 1e-300) - s1**2)
        return float(leverage.sum()) - DEGREES_OF_FREEDOM

    narrow, wide = edges[1] - edges[0], edges[-1] - edges[0]
    # Six distinct abilities or fewer cannot reach six degrees of freedom.
    return float(brentq(excess, narrow, wide) if excess(narrow) > 1e-6 else wide / 4)


def _local_fit(right: Floats, distance: Floats) -> tuple[float, float]:
    kernel, design = np.exp(-(distance**2) / 2), np.stack([np.ones_like(distance), distance])

    def information(logits: Floats, power: int) -> Floats:
        values: Floats = design * (kernel**power * expit(logits) * expit(-logits)) @ design.T
        return values

    def slopes(line: Floats) -> Slopes:
        logits = line @ design
        loglik = kernel @ (right * logits + log_expit(-logits))
        return loglik, design @ (kernel * (right - expit(logits))), information(logits, 1)

    try:
        line = maximise(slopes, np.zeros(2), "The curve").at
    except NotEstimable:
        return np.nan, np.nan
    # The variance as R's sm computes it, which is wider than the usual sandwich.
    bread = np.linalg.pinv(information(line @ design, 2))[0]
    return line[0], np.sqrt(np.abs(bread @ information(line @ design, 3) @ bread))
