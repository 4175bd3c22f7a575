"""Put items of many sittings on one scale, and learn what their features add to difficulty.

logit P(right) = ability - difficulty
ability ~ N(its group's mean, student SD), difficulty ~ N(features x weights, item SD)

Each group's mean is free, so an able class is never taken for a set of easy items. The weights
have a normal prior. The posterior is approximated by a normal for each student and item, which
needs no more than a few answers to an item, and stays valid when an adaptive test chose them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg

from vocabgen.analysis.logistic import logistic
from vocabgen.analysis.responses import Floats, Ints, not_converged
from vocabgen.analysis.uncertain import flattening

MODEL = "The model of difficulty"
MOST_STEPS, LONGEST_STEP, SETTLED = 300, 1.5, 1e-3
# Wide enough to say nothing, but a class that got everything right still has a finite mean.
GROUP_SD = 10.0
# The first guess at each SD counts as this many items, or students.
SD_PRIOR_SIZE = 8


class Answers(NamedTuple):
    """One entry an answer, but `group` has one a student. All are numbered from 0, with no gap."""

    student: Ints
    item: Ints
    right: Floats
    group: Ints


class Prior(NamedTuple):
    """What is believed before the answers."""

    weights: Floats
    covariance: Floats
    item_sd: float


@dataclass(frozen=True)
class Calibration:
    weights: Floats
    covariance: Floats
    item_sd: float
    # Each item's own difficulty, given its features and its answers.
    difficulty: Floats
    se: Floats


def calibrate(answers: Answers, features: Floats, prior: Prior) -> Calibration:
    """`features` has one row an item, and no constant column."""
    student, item, right, group = answers
    sizes = [len(group), len(features), int(group.max()) + 1, features.shape[1]]
    # Each of these picks one part out of the vector of all unknowns.
    whole, ends = sparse.eye_array(sum(sizes), format="csr"), np.cumsum(sizes)
    ability, difficulty, means, weights = (
        whole[end - size : end] for size, end in zip(sizes, ends, strict=True)
    )
    logit = ability[student] - difficulty[item]
    of_student = ability - means[group]
    of_item = difficulty - sparse.csr_array(features) @ weights
    on_weights = weights.T @ sparse.csr_array(np.linalg.inv(prior.covariance)) @ weights
    fixed = on_weights + means.T @ means / GROUP_SD**2
    start = weights.T @ prior.weights + difficulty.T @ (features @ prior.weights)

    at, student_variance, item_variance = start, 1.0, prior.item_sd**2
    student_doubt, item_doubt = np.zeros(sizes[0]), np.zeros(sizes[1])
    for _ in range(MOST_STEPS):
        slope = flattening(student_doubt[student] + item_doubt[item])
        chance = logistic(slope * (logit @ at))
        information = slope * chance * (1 - chance)
        spread = of_student.T @ of_student / student_variance + of_item.T @ of_item / item_variance
        hessian = (logit.T @ sparse.diags_array(information) @ logit + spread + fixed).tocsr()
        step = _solve(hessian, logit.T @ (right - chance) - spread @ at - fixed @ (at - start))
        length = np.abs(step).max()
        at = at + step * LONGEST_STEP / max(length, LONGEST_STEP)

        student_doubt = 1 / (np.bincount(student, information) + 1 / student_variance)
        item_doubt = 1 / (np.bincount(item, information) + 1 / item_variance)
        error = _item_error(item, group[student], information, item_doubt, item_variance)
        if length < SETTLED:
            columns = [weights @ _solve(hessian, row) for row in weights.toarray()]
            covariance = (np.array(columns) + np.array(columns).T) / 2
            return Calibration(
                weights @ at, covariance, item_variance**0.5, difficulty @ at, np.sqrt(error)
            )
        student_variance = _variance(of_student @ at, student_doubt / student_variance, 1.0)
        item_variance = _variance(of_item @ at, error / item_variance, prior.item_sd**2)
    raise not_converged(MODEL)


def _solve(matrix: sparse.csr_array, target: Floats) -> Floats:
    """Conjugate gradients take time in step with the answers, however the sittings overlap."""
    found, failed = cg(matrix, target, rtol=1e-6, M=sparse.diags_array(1 / matrix.diagonal()))
    if failed:
        raise not_converged(MODEL)
    return np.asarray(found)


def _variance(residuals: Floats, unknown_share: Floats, guess: float) -> float:
    """Each residual counts as far as the answers, and not the prior, have settled it."""
    settled = (1 - unknown_share).sum()
    return float((residuals @ residuals + SD_PRIOR_SIZE * guess) / (settled + SD_PRIOR_SIZE))


def _item_error(
    item: Ints, group: Ints, information: Floats, doubt: Floats, variance: float
) -> Floats:
    """Add to each item's variance that of its groups' means, which only their items pin down."""
    cells = sparse.csr_array((information, (item, group)))
    pinning = cells.copy()
    pinning.data = 1 / (variance + 1 / cells.data)
    mean_doubt = 1 / (pinning.sum(axis=0) + GROUP_SD**-2)
    own = cells @ mean_doubt / cells.sum(axis=1)
    error: Floats = np.minimum(doubt + (1 - doubt / variance) ** 2 * own, variance)
    return error
