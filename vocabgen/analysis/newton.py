"""Newton's method for a concave log-likelihood. It returns a maximum or refuses.

`ascent` is for likelihoods with bounds or without concavity. It stops sooner, and never refuses.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve

from vocabgen.analysis.responses import Floats, not_converged

# The log-likelihood, its gradient and the information.
Slopes = tuple[float, Floats, Floats]

MOST_STEPS, MOST_HALVINGS = 60, 20
# In logits, the scale that the parameters must roughly be on.
LONGEST_STEP, SETTLED, FLAT_SE = 4.0, 1e-7, 1e3


@dataclass(frozen=True)
class Maximum:
    at: Floats
    loglik: float
    covariance: Floats


def maximise(slopes: Callable[[Floats], Slopes], start: Floats, model: str) -> Maximum:
    # The test is on the step: on the way to an infinite estimate the gradient vanishes too.
    at, (loglik, gradient, information) = start, slopes(start)
    for _ in range(MOST_STEPS):
        try:
            factor = cho_factor(information, check_finite=False)
        except LinAlgError:
            break
        step = cho_solve(factor, gradient, check_finite=False)
        length = np.abs(step).max()
        if length < SETTLED:
            covariance = cho_solve(factor, np.eye(len(at)))
            if covariance.diagonal().max() > FLAT_SE**2:
                break
            return Maximum(at + step, loglik, covariance)
        step *= min(1, LONGEST_STEP / length)
        floor = loglik - 1e-11 * (1 + abs(loglik))
        for _ in range(MOST_HALVINGS):
            loglik, gradient, information = slopes(at + step)
            if loglik >= floor:
                break
            step /= 2
        else:
            break
        at = at + step
    raise not_converged(model)
