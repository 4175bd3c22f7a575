"""The linear logistic test model by conditional ML: difficulty = features x weights.

It takes the features to explain all of the difficulty. They never do, and so its standard errors
are far too small: test a feature with `random_lltm`.
"""

from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.classical import NIL, correlation
from vocabgen.analysis.conditional import RaschLikelihood
from vocabgen.analysis.connectivity import ALONE, arrows, islands, linked_sets
from vocabgen.analysis.invariance import LikelihoodRatio, likelihood_ratio
from vocabgen.analysis.newton import Slopes, maximise
from vocabgen.analysis.rasch import MOST_ITEMS, Rasch, fit_sets
from vocabgen.analysis.responses import (
    Floats,
    Ints,
    NotEstimable,
    Reason,
    Reasons,
    Scores,
    check_length,
)
from vocabgen.errors import InputError

MODEL = "The LLTM"


@dataclass(frozen=True)
class Lltm:
    weight: Floats  # Logits of difficulty for one unit of each feature.
    se: Floats
    difficulty: Floats  # What the features predict for each item, summing to zero.
    loglik: float
    against_rasch: LikelihoodRatio | None  # None if the features leave the items all free.


@dataclass(frozen=True)
class Agreement:
    """The regression of Rasch difficulties on predicted ones, within linked sets."""

    r: float
    r_squared: float
    adjusted_r_squared: float
    residual: Floats  # Positive for an item that is harder than its features say.
    cooks_distance: Floats
    left_out: Reasons  # The items with a NaN in either array.


def lltm(scores: Scores, features: Floats) -> Lltm:
    """`features` has one row an item and one column a feature, with no constant column."""
    check_features(scores, features)
    check_length(scores.shape[1], MOST_ITEMS, MODEL)
    graph = arrows(scores)
    if not graph.any():
        raise NotEstimable(
            "no-variation", f"{MODEL} needs students with both right and wrong answers."
        )
    island = islands(graph)
    # A constant added to all of an unlinked form is absorbed by its students' abilities.
    design, scale = standardised(features, island)
    likelihood = RaschLikelihood(scores)

    def slopes(weight: Floats) -> Slopes:
        loglik, gradient, information = likelihood(design @ weight)
        return loglik, gradient @ design, design.T @ information @ design

    best = maximise(slopes, np.zeros(len(scale)), MODEL)
    weight = best.at / scale
    df = int(len(island) - island.max() - 1 - len(weight))
    # Where some Rasch estimates are infinite, this is the limit that its likelihood rises to.
    free = fit_sets(scores, linked_sets([graph]))[2]
    return Lltm(
        weight=weight,
        se=np.sqrt(best.covariance.diagonal()) / scale,
        difficulty=(features - features.mean(axis=0)) @ weight,
        loglik=best.loglik,
        against_rasch=likelihood_ratio(free, best.loglik, df) if df else None,
    )


def agreement(fit: Rasch, predicted: Floats) -> Agreement:
    """How well either LLTM's difficulties match the Rasch ones, and which items sway the line."""
    kept = fit.linked_set != ALONE
    sets = fit.linked_set[kept]
    x, y = _centred(np.column_stack([predicted, fit.difficulty])[kept], sets).T
    terms = int(sets.max()) + 2
    r, df = correlation(x, y), len(x) - terms
    if df < 1 or np.isnan(r):
        raise NotEstimable(
            "no-spread",
            "Comparing the two models needs three linked items that differ in difficulty in both.",
        )
    errors = y - x * (x @ y) / (x @ x)
    leverage = 1 / np.bincount(sets)[sets] + x**2 / (x @ x)
    # The line must pass through an item that alone sets its slope, and a perfect fit has no scale.
    slack = np.where((leverage < 1 - 1e-9) & (errors @ errors > NIL), 1 - leverage, np.nan)
    residual, distance = np.full((2, len(kept)), np.nan)
    residual[kept] = errors
    distance[kept] = errors**2 * leverage / (terms * slack**2 * (errors @ errors) / df)
    undefined = dict.fromkeys(np.flatnonzero(np.isnan(distance)).tolist(), Reason.NO_SPREAD)
    adjusted = 1 - (1 - r**2) * (df + 1) / df
    return Agreement(r, r**2, adjusted, residual, distance, undefined | fit.left_out)


def check_features(scores: Scores, features: Floats) -> None:
    if features.ndim != 2 or len(features) != scores.shape[1] or not features.shape[1]:
        raise InputError("bad-features", "Give a row of one or more features for each item.")
    if not np.isfinite(features).all():
        raise InputError("bad-features", "Every item needs a number for every feature.")


def standardised(features: Floats, sets: Ints) -> tuple[Floats, Floats]:
    """The features centred within sets of items and with SD 1, and the SDs that they had."""
    design = _centred(features, sets)
    scale = design.std(axis=0)
    varies = (scale > 1e-10 * np.abs(features).max(axis=0)).all()
    if not varies or np.linalg.matrix_rank(design / scale, rtol=1e-7) < len(scale):
        raise NotEstimable(
            "confounded",
            "A feature is the same for all the items that can be compared, or follows from the "
            "other features, so its effect cannot be told; leave it out.",
        )
    return design / scale, scale


def _centred(columns: Floats, sets: Ints) -> Floats:
    means = np.array([np.bincount(sets, column) / np.bincount(sets) for column in columns.T])
    centred: Floats = columns - means.T[sets]
    return centred
