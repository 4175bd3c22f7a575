"""The Rasch model by conditional maximum likelihood: logit P(right) = ability - difficulty."""

from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.conditional import RaschLikelihood
from vocabgen.analysis.connectivity import ALONE, arrows, islands, linked_sets
from vocabgen.analysis.newton import Slopes, maximise
from vocabgen.analysis.responses import (
    Floats,
    Ints,
    Mask,
    NotEstimable,
    Reason,
    Reasons,
    Scores,
    check_length,
    unvarying,
)

MODEL, MOST_ITEMS = "The Rasch model", 3000
# The code of the refusal that `separately` avoids.
NO_LINK = "unlinked"


@dataclass(frozen=True)
class Rasch:
    difficulty: Floats  # Sums to zero within each linked set.
    se: Floats
    loglik: float
    linked_set: Ints  # From 0, or -1 if left out. Difficulties compare only within a set.
    left_out: Reasons  # The items that are NaN above.
    extreme_students: Reasons  # Those with none or all right of the items estimated.

    @property
    def parameters(self) -> int:
        return int((self.linked_set != ALONE).sum() - self.linked_set.max() - 1)


def rasch(scores: Scores, *, separately: bool = False) -> Rasch:
    """Estimate the items that the answers place on one scale, and name the rest.

    If no linked set has more than half of the linked items, as with forms that share none, there
    is no such scale and the fit is refused. `separately` gives every set a scale of its own.
    """
    check_length(scores.shape[1], MOST_ITEMS, MODEL)
    graph, constant = arrows(scores), unvarying(scores)
    if not graph.any():
        raise NotEstimable(
            "no-variation", f"{MODEL} needs students with both right and wrong answers."
        )
    sets = linked_sets([graph])
    if (sets == ALONE).all():
        raise _no_common_scale(Reason.ILL_CONDITIONED)
    # An item that all solved links nothing, however many forms share it.
    graph[list(constant)] = graph[:, list(constant)] = False
    island = islands(graph)
    if not separately:
        if (sets == 0).sum() <= (sets > 0).sum():
            apart = np.ptp(island[sets != ALONE]) > 0
            raise _no_common_scale(Reason.UNLINKED if apart else Reason.ILL_CONDITIONED)
        sets[sets > 0] = ALONE
    reached: Mask = np.isin(island, island[sets != ALONE])
    left_out = {
        int(item): Reason.ILL_CONDITIONED if reached[item] else Reason.UNLINKED
        for item in np.flatnonzero(sets == ALONE)
    }
    difficulty, se, loglik = fit_sets(scores, sets)
    extreme = unvarying(scores[:, sets != ALONE].T)
    return Rasch(difficulty, se, loglik, sets, left_out | constant, extreme)


def fit_sets(scores: Scores, sets: Ints) -> tuple[Floats, Floats, float]:
    """Difficulties, standard errors and the log-likelihood, given the score on each linked set."""
    difficulty, se = np.full((2, len(sets)), np.nan)
    loglik = 0.0
    for number in range(sets.max(initial=ALONE) + 1):
        items = sets == number
        difficulty[items], se[items], share = _fit(RaschLikelihood(scores[:, items]))
        loglik += share
    return difficulty, se, loglik


def _fit(likelihood: RaschLikelihood) -> tuple[Floats, Floats, float]:
    def first_held_at_zero(others: Floats) -> Slopes:
        loglik, gradient, information = likelihood(np.r_[0, others])
        return loglik, gradient[1:], information[1:, 1:]

    start = np.log(likelihood.tried / likelihood.solved - 1)
    best = maximise(first_held_at_zero, start[1:] - start[0], MODEL)
    difficulty, covariance = np.r_[0, best.at], np.pad(best.covariance, (1, 0))
    variance = covariance.diagonal() - 2 * covariance.mean(axis=0) + covariance.mean()
    return difficulty - difficulty.mean(), np.sqrt(variance), best.loglik


def _no_common_scale(reason: Reason) -> NotEstimable:
    if reason is Reason.UNLINKED:
        return NotEstimable(
            NO_LINK,
            "The forms have no link, so their difficulties cannot be compared; "
            "give them some items in common, or analyse each form alone.",
        )
    return NotEstimable(
        "ill-conditioned",
        "Whoever solved one of the harder items also solved all the easier ones, so the gap "
        "between them cannot be measured; more students may mend that.",
    )
