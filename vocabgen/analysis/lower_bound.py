"""The greatest lower bound to reliability.

It takes as error the largest total of item variances that leaves a possible covariance matrix of
true scores: maximise sum(d), with d >= 0 and C - diag(d) positive semidefinite.
"""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from vocabgen.analysis.classical import NIL
from vocabgen.analysis.responses import (
    Floats,
    NotEstimable,
    Scores,
    check_length,
    not_converged,
    one_booklet,
    unvarying,
)

NAME, MOST_ITEMS = "The greatest lower bound", 500
# The bound is found to within this.
PRECISION = 1e-8
MOST_STEPS = 500


def greatest_lower_bound(scores: Scores) -> float:
    """For one booklet, from its covariances. It flatters a test unless students are many."""
    scores = one_booklet(scores, NAME)
    answers = np.delete(scores, list(unvarying(scores)), axis=1)
    if not 2 <= answers.shape[1] < len(answers):
        raise NotEstimable(
            "too-few-students",
            f"{NAME} needs at least two items whose answers vary, and more students than items.",
        )
    return bound_of_matrix(np.cov(answers, rowvar=False))


def bound_of_matrix(matrix: Floats) -> float:
    """The bound from any matrix of covariances or correlations."""
    check_length(len(matrix), MOST_ITEMS, NAME)
    if not matrix.sum() > NIL:
        raise NotEstimable("no-spread", f"{NAME} needs total scores that vary.")
    values, vectors = np.linalg.eigh(matrix / matrix.sum())
    null = values < 1e-9 * values[-1]
    # An item that others determine exactly, as a twin does, has no room for error.
    free = (vectors[:, null] ** 2).sum(axis=1) < 1e-12
    if values[0] < -1e-9 * values[-1] or not free.any():
        raise NotEstimable(
            "singular", f"{NAME} means nothing for a matrix that is singular or had to be smoothed."
        )
    loadings = vectors[np.ix_(free, ~null)]
    return 1 - _most_error(np.linalg.inv(loadings / values[~null] @ loadings.T))


def _most_error(room: Floats) -> float:
    """A barrier method: maximise pull * sum(d) + log det(room - d) + sum(log d) as pull grows."""
    length = len(room)
    error = np.full(length, np.linalg.eigvalsh(room)[0] / 2)
    pull = length / room.trace()
    for _ in range(MOST_STEPS):
        inverse = cho_solve(cho_factor(room - np.diag(error)), np.eye(length))
        gradient = pull - inverse.diagonal() + 1 / error
        step = cho_solve(cho_factor(inverse**2 + np.diag(error**-2)), gradient)
        decrement = np.sqrt(gradient @ step)
        # The barrier is self-concordant, so a step damped like this stays inside it.
        error += step / (1 + decrement)
        if decrement < 0.5:
            if 2 * length / pull < PRECISION:
                return float(error.sum())
            pull *= 3
    raise not_converged(NAME)
