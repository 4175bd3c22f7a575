"""Facility, item-total and item-rest correlations, and Cronbach's alpha.

Where students saw different items, a student's total is taken as their mean lead over the
facilities of the items that they saw, so a short or an easy form does not pass for ability.
On complete data that is the number right, rescaled, and every statistic is the usual one.
"""

from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.responses import (
    Floats,
    Ints,
    NotEstimable,
    Reason,
    Reasons,
    Scores,
    unvarying,
)

# A sum of squares below this is rounding, not spread.
NIL = 1e-12


@dataclass(frozen=True)
class Classical:
    students: Ints  # How many have a score on each item.
    facility: Floats
    rit: Floats
    rir: Floats
    alpha_if_dropped: Floats
    undefined: Reasons  # The items with a NaN in any of the arrays above.
    alpha: float | None  # None with fewer than two items, or where all totals are equal.
    score_mean: float
    score_sd: float


@dataclass(frozen=True)
class Leads:
    """How far each student is ahead of the others on the items that they saw."""

    on_item: Floats  # The score less the item's facility; 0 where there is no score.
    total: Floats
    length: Ints

    def rest(self, item: int, scored: Floats) -> Floats:
        """The mean lead on the other items, given the item's scores; NaN where there are none."""
        others = self.length - ~np.isnan(scored)
        return _ratio(self.total - self.on_item[:, item], others)


def leads(scores: Scores) -> Leads:
    on_item = np.nan_to_num(scores - _facility(scores), copy=False)
    return Leads(on_item, on_item.sum(axis=1), (~np.isnan(scores)).sum(axis=1))


def classical(scores: Scores) -> Classical:
    scores = scores[~np.isnan(scores).all(axis=1)]
    if len(scores) < 2:
        raise NotEstimable("too-few-students", "Item statistics need at least two students.")
    shown, lead = ~np.isnan(scores), leads(scores)
    squares, mean_lead = (lead.on_item**2).sum(axis=1), lead.total / lead.length
    rit, rir, if_dropped = np.empty((3, scores.shape[1]))
    for item, (scored, own) in enumerate(zip(scores.T, lead.on_item.T, strict=True)):
        rit[item] = correlation(scored, mean_lead)
        rir[item] = correlation(scored, lead.rest(item, scored))
        if_dropped[item] = _alpha(lead.total - own, squares - own**2, lead.length - shown[:, item])
    gaps = np.flatnonzero(np.isnan(rit + rir + if_dropped))
    alpha, totals = _alpha(lead.total, squares, lead.length), np.nansum(scores, axis=1)
    return Classical(
        students=shown.sum(axis=0),
        facility=_facility(scores),
        rit=rit,
        rir=rir,
        alpha_if_dropped=if_dropped,
        undefined=dict.fromkeys(gaps.tolist(), Reason.NO_SPREAD) | unvarying(scores),
        alpha=None if np.isnan(alpha) else alpha,
        score_mean=float(totals.mean()),
        score_sd=float(totals.std(ddof=1)),
    )


def correlation(first: Floats, second: Floats) -> float:
    """Pearson's r where neither is NaN; NaN if either does not vary there."""
    both = ~np.isnan(first + second)
    if not both.any():
        return np.nan
    first, second = first[both] - first[both].mean(), second[both] - second[both].mean()
    squares = first @ first, second @ second
    if min(squares) < NIL:
        return np.nan
    return float(np.clip(first @ second / np.sqrt(squares[0] * squares[1]), -1, 1))


def _alpha(total: Floats, squares: Floats, length: Ints) -> float:
    """Each student's products of leads on two items estimate the true variance of their total."""
    counted = length > 1
    total, squares, length = total[counted], squares[counted], length[counted]
    if total @ total < NIL:
        return np.nan
    return float((total**2 - squares) @ (length / (length - 1)) / (total @ total))


def _facility(scores: Scores) -> Floats:
    return _ratio(np.nansum(scores, axis=0), (~np.isnan(scores)).sum(axis=0))


def _ratio(sums: Floats, counts: Ints) -> Floats:
    return sums / np.where(counts > 0, counts, np.nan)
