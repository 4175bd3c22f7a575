"""Marginal maximum likelihood for the Rasch model and the 1PL, 2PL and 3PL."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import logit

from vocabgen.analysis.ascent import Point, Summit, maximise
from vocabgen.analysis.connectivity import islands
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.logistic_likelihood import Likelihood, expanded_em
from vocabgen.analysis.quadrature import Quadrature
from vocabgen.analysis.responses import (
    Floats,
    Ints,
    Mask,
    NotEstimable,
    Reason,
    Reasons,
    Scores,
    unvarying,
)

Model = Literal["rasch", "1pl", "2pl", "3pl"]
PARAMETERS_PER_ITEM: dict[Model, int] = {"rasch": 1, "1pl": 1, "2pl": 2, "3pl": 3}
# With fewer items, a model has more parameters than the answers have patterns.
FEWEST_ITEMS: dict[Model, int] = {"rasch": 2, "1pl": 2, "2pl": 3, "3pl": 4}
MAX_ITEMS = 2000

# Bounds of slope, intercept and guessing; difficulty has none. A steeper curve is a step that
# falls between the nodes of the quadrature, where it could find a false maximum.
LOWER, UPPER = np.array([-15.0, -200.0, 1e-8]), np.array([15.0, 200.0, 0.999])
LEAST_SPREAD = 0.01


@dataclass(frozen=True)
class MarginalFit(ItemParameters):
    """Item parameters on a scale where ability is normal, with mean 0 and `ability_sd`.

    Every item with a NaN is in `notes`. A parameter that the model fixes has a standard error
    of 0. Items with different `linked_sets` (-1 for none) share no students, even by a chain:
    their parameters are comparable only if those groups of students are equally able.
    """

    model: Model
    se_discrimination: Floats
    se_difficulty: Floats
    se_guessing: Floats
    loglik: float
    n_parameters: int
    converged: bool
    notes: Reasons
    linked_sets: Ints
    # Of slope, intercept (-slope * difficulty) and the 3PL's guessing: [kind, item, kind, item].
    covariance: Floats

    @property
    def linked(self) -> bool:
        return bool(self.linked_sets.max() == 0)


def fit(scores: Scores, model: Model, *, guessing_prior: bool = True) -> MarginalFit:
    """Fit a model to 0/1 scores, with NaN where an item was not shown.

    "rasch" has slopes of 1 and a free ability variance; "1pl" is the same model with a variance
    of 1 and one free slope. The 3PL rarely converges without its prior on guessing, which
    `loglik` never includes.
    """
    shown, right = ~np.isnan(scores), scores == 1
    seen, solved = shown.sum(axis=0), right.sum(axis=0)
    usable = (solved > 0) & (solved < seen)
    notes = unvarying(scores)
    shown, right = shown.compress(usable, axis=1), right.compress(usable, axis=1)
    require_items(shown, FEWEST_ITEMS[model])
    grid = Quadrature(right, shown, int(shown.sum(axis=1).max()))
    # A logistic curve of slope 1, averaged over a standard normal, is about 1.2 times flatter.
    start = np.stack([np.ones(usable.sum()), 1.2 * logit(solved[usable] / seen[usable])])
    if PARAMETERS_PER_ITEM[model] == 1:
        summit, source = _common_slope(grid, start)
    else:
        summit, source = _own_slopes(grid, start, model == "3pl", guessing_prior)

    items = np.flatnonzero(usable)
    notes |= doubts(summit, source, items)
    values = np.full((3, len(usable)), np.nan)
    values[2, items] = 0
    values[: len(source), items] = summit.position[source]
    index = np.zeros((len(source), len(usable)), dtype=int)
    index[:, items] = source
    covariance = summit.covariance[index[:, :, None, None], index]
    covariance[:, list(notes)] = covariance[:, :, :, list(notes)] = np.nan
    ability_sd = 1.0
    if model == "rasch":
        ability_sd, values[0, items] = float(summit.position[0]), 1
        covariance[0] *= 0
        covariance[:, :, 0] *= 0
    # A wholly flat item keeps its curve, through a vast difficulty with a vaster error.
    slope = np.where(np.abs(values[0]) < 1e-6, 1e-6, values[0])
    difficulty = -values[1] / slope
    own = np.einsum("kili->kli", covariance)
    variance = own[1, 1] + 2 * difficulty * own[0, 1] + difficulty**2 * own[0, 0]
    linked_sets = np.full(len(usable), -1)
    linked_sets[items] = 0 if grid.complete else islands(grid.shown.T @ grid.shown > 0)
    return MarginalFit(
        discrimination=slope,
        difficulty=difficulty,
        guessing=values[2],
        model=model,
        se_discrimination=np.sqrt(own[0, 0]),
        se_difficulty=np.sqrt(variance) / np.abs(slope),
        se_guessing=np.sqrt(own[2, 2]) if model == "3pl" else 0 * values[2],
        ability_sd=ability_sd,
        # The 3PL's summit includes the prior.
        loglik=Likelihood(grid, values[:, items]).loglik if model == "3pl" else summit.value,
        n_parameters=len(summit.position),
        converged=not (summit.on_bound | summit.unsettled).any(),
        notes=notes,
        linked_sets=linked_sets,
        covariance=covariance,
    )


def require_items(shown: Mask, fewest: int) -> None:
    if shown.sum(axis=1).max(initial=0) < fewest:
        raise NotEstimable(
            "too-few-items",
            f"This model needs students who answered at least {fewest} items on which answers "
            "differ. Add items or students.",
        )
    if shown.shape[1] > MAX_ITEMS:
        raise NotEstimable(
            "too-many-items", f"This model takes at most {MAX_ITEMS:,} items. Analyse fewer."
        )


def doubts(summit: Summit, source: Ints, items: Ints) -> Reasons:
    """Name the items that did not converge. A column of `source` holds an item's parameters."""
    return {
        int(item): note
        for note, marked in (
            (Reason.UNSETTLED, summit.unsettled),
            (Reason.ON_BOUND, summit.on_bound),
        )
        for item in items[marked[source].any(axis=0)]
    }


def _common_slope(grid: Quadrature, start: Floats) -> tuple[Summit, Ints]:
    items = start.shape[1]
    source = np.stack([np.zeros(items, dtype=int), 1 + np.arange(items)])
    lower, upper = np.repeat(LOWER[:2], [1, items]), np.repeat(UPPER[:2], [1, items])
    lower[0] = LEAST_SPREAD
    summit = maximise(
        lambda x: Likelihood(grid, x[source]).with_common_slope(),
        np.r_[start[0, 0], start[1]],
        lower,
        upper,
    )
    return summit, source


def _own_slopes(
    grid: Quadrature, start: Floats, guessing: bool, prior: bool
) -> tuple[Summit, Ints]:
    warm = expanded_em(grid, start)
    start = warm.parameters
    if guessing:
        start = np.vstack([start, np.full(start.shape[1], 0.15)])
    kinds, items = start.shape
    source = np.arange(start.size).reshape(kinds, items)

    def evaluate(position: Floats) -> Point:
        if np.array_equal(position[source], warm.parameters):
            return warm.point()
        likelihood = Likelihood(grid, position[source])
        return likelihood.with_guessing_prior() if guessing and prior else likelihood.point()

    lower, upper = np.repeat(LOWER[:kinds], items), np.repeat(UPPER[:kinds], items)
    return maximise(evaluate, start.ravel(), lower, upper), source
