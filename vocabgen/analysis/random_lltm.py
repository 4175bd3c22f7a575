"""The LLTM with random students, and a random residual for what the features leave of each item.

logit P(right) = ability - (intercept + features x weights + residual)

The students are one normal population, so forms need share no items if they were dealt at random.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy.linalg import block_diag
from scipy.optimize import minimize
from scipy.special import logit, stdtr, stdtrit

from vocabgen.analysis.lltm import check_features, standardised
from vocabgen.analysis.random_effects import MODEL, Crossed
from vocabgen.analysis.rasch import MOST_ITEMS
from vocabgen.analysis.responses import (
    Floats,
    NotEstimable,
    Scores,
    check_length,
    not_converged,
    unvarying,
)

Loss = Callable[[Floats], tuple[float, Floats]]

MOST_STEPS = 200
# The search runs in units of about one standard error, and these are in those units.
SETTLED, NUDGE, FLAT_SE = 1e-3, 1e-3, 100


class Effects(StrEnum):
    """What is random. Without the items' residuals, tests reject as often as the fixed LLTM's."""

    CROSSED = "crossed"
    STUDENTS = "students"
    STUDENTS_BY_QUADRATURE = "students-by-quadrature"


@dataclass(frozen=True)
class RandomLltm:
    weight: Floats  # Logits of difficulty for one unit of each feature.
    se: Floats  # From the likelihood, as lme4's.
    df: float  # Items less terms, for the next three; infinite if the items are not random.
    t: Floats
    p: Floats
    interval: Floats  # 95%: one row a feature, with its low and its high end.
    intercept: float  # The difficulty, for the mean student, of an item whose features are 0.
    intercept_se: float
    student_variance: float
    item_variance: float
    difficulty: Floats  # What the features predict for each item, with the intercept.
    residual: Floats  # The most likely remainder of each item's difficulty; 0 if nobody saw it.
    loglik: float
    aic: float


def random_lltm(scores: Scores, features: Floats, effects: Effects = Effects.CROSSED) -> RandomLltm:
    """`features` has one row an item and one column a feature, with no constant column."""
    check_features(scores, features)
    shown = ~np.isnan(scores)
    seen, crossed = shown.any(axis=0), effects is Effects.CROSSED
    answers = scores[np.ix_(shown.any(axis=1), seen)]
    terms = features.shape[1] + 1
    _check_size(answers, terms + crossed)
    centred, scale = standardised(features[seen], np.zeros(answers.shape[1], dtype=np.int64))
    model = Crossed(answers)
    at, covariance, loglik = _fit(model, answers, np.c_[np.ones(len(centred)), centred], effects)

    # From easiness on standardised features back to difficulty on the user's.
    back = -np.diag(np.r_[1, 1 / scale])
    back[0, 1:] = features[seen].mean(axis=0) / scale
    estimate = back @ at[:terms]
    se = np.sqrt((back @ covariance[:terms, :terms] @ back.T).diagonal())
    item_sd = at[-1] if crossed else 0.0
    residual = np.zeros(len(features))
    residual[seen] = -item_sd * model.modes[len(answers) :]
    # The items are the sample that a weight is judged on. Maximum likelihood divides their sum of
    # squares by their number, not by its degrees of freedom, and takes the variance as known.
    df = len(centred) - terms if crossed else np.inf
    test_se = se[1:] * np.sqrt(1 + terms / df)
    t = estimate[1:] / test_se
    return RandomLltm(
        weight=estimate[1:],
        se=se[1:],
        df=df,
        t=t,
        p=2 * stdtr(df, -np.abs(t)),
        interval=estimate[1:, None] + np.outer(test_se, stdtrit(df, [0.025, 0.975])),
        intercept=float(estimate[0]),
        intercept_se=float(se[0]),
        student_variance=float(at[terms] ** 2),
        item_variance=float(item_sd**2),
        difficulty=estimate[0] + features @ estimate[1:],
        residual=residual,
        loglik=loglik,
        aic=2 * (len(at) - loglik),
    )


def _check_size(answers: Scores, least_items: int) -> None:
    students, items = answers.shape
    if students > MOST_ITEMS:
        check_length(items, MOST_ITEMS, f"With over {MOST_ITEMS:,} students, the random LLTM")
    if items < least_items:
        raise NotEstimable(
            "too-few-items", f"{MODEL} needs at least {least_items} items for these features."
        )
    if students < 2 or len(unvarying(answers.T)) == students:
        raise NotEstimable(
            "no-variation", f"{MODEL} needs students with both right and wrong answers."
        )


def _fit(
    model: Crossed, answers: Scores, design: Floats, effects: Effects
) -> tuple[Floats, Floats, float]:
    """The terms of easiness and then the SDs, their covariance, and the log-likelihood."""
    terms, crossed = design.shape[1], effects is Effects.CROSSED
    marginal = model.quadrature if effects is Effects.STUDENTS_BY_QUADRATURE else model.laplace
    # A weighted regression of the items' logits gives a start, and rough standard errors.
    tried = (~np.isnan(answers)).sum(axis=0)
    facility = (np.nansum(answers, axis=0) + 0.5) / (tried + 1)
    precision = 1 / (1 / (tried * facility * (1 - facility)) + 0.3 * crossed)
    rough = np.linalg.inv(design.T * precision @ design)
    start = np.r_[rough @ (design.T * precision) @ logit(facility), [1.0, 0.5][: 1 + crossed]]
    rough[0, 0] += 1 / len(answers)
    units = block_diag(np.linalg.cholesky(rough), np.diag(np.power(answers.shape, -0.5)))
    units = units[: len(start), : len(start)]

    def loss(place: Floats) -> tuple[float, Floats]:
        at = start + units @ place
        found = marginal(design @ at[:terms], np.r_[at[terms:], 0][:2])
        gradient = np.r_[found.by_easiness @ design, found.by_sd][: len(at)]
        return -found.loglik, -gradient @ units

    place, covariance = _minimum(loss, len(start))
    return start + units @ place, units @ covariance @ units.T, -loss(place)[0]


def _minimum(loss: Loss, size: int) -> tuple[Floats, Floats]:
    """Search, then judge the point by its own curvature and not by what the search reports."""
    options = {"gtol": SETTLED / 100, "maxiter": MOST_STEPS}
    found = minimize(loss, np.zeros(size), jac=True, method="BFGS", options=options)
    hessian = np.array([loss(found.x + NUDGE * unit)[1] - found.jac for unit in np.eye(size)])
    hessian = (hessian + hessian.T) / (2 * NUDGE)
    if np.linalg.eigvalsh(hessian)[0] > FLAT_SE**-2:
        covariance = np.linalg.inv(hessian)
        step = covariance @ found.jac
        if step @ found.jac < SETTLED**2:
            return found.x - step, covariance
    raise not_converged(MODEL)
