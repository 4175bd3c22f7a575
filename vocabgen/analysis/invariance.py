"""Do the Rasch difficulties hold across groups? Andersen's test of all items, and Wald's of each.

Between low and high scorers this tests the model's fit; between other groups, such as two first
languages, it tests for differential item functioning (DIF).
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import chdtrc

from vocabgen.analysis.connectivity import ALONE, arrows, linked_sets
from vocabgen.analysis.rasch import MODEL, MOST_ITEMS, fit_sets
from vocabgen.analysis.responses import (
    Floats,
    Ints,
    NotEstimable,
    Reason,
    Reasons,
    Scores,
    check_length,
    unvarying,
)
from vocabgen.errors import InputError

MOST_GROUPS = 50


@dataclass(frozen=True)
class LikelihoodRatio:
    statistic: float
    df: int
    p: float


def likelihood_ratio(free: float, restricted: float, df: int) -> LikelihoodRatio:
    statistic = max(2 * (free - restricted), 0.0)
    return LikelihoodRatio(statistic, df, float(chdtrc(df, statistic)))


@dataclass(frozen=True)
class GroupComparison:
    groups: NDArray[Any]  # The labels, sorted. Each has a row in the next four arrays.
    sizes: Ints
    loglik: Floats
    difficulty: Floats
    se: Floats
    andersen: LikelihoodRatio
    wald: Floats  # For each item, a chi-square with one degree of freedom fewer than the groups.
    wald_p: Floats
    wald_p_holm: Floats  # Corrected for the number of items: flag on this one.
    wald_z: Floats | None  # With two groups; positive where the second finds the item harder.
    left_out: Reasons  # The items that are NaN above.


def score_split(scores: Scores, at: Literal["median", "mean"] = "median") -> Ints:
    """1 for students whose share right is above the cut, and 0 for those on or below it."""
    length = (~np.isnan(scores)).sum(axis=1)
    share = np.nansum(scores, axis=1) / np.maximum(length, 1)
    if not length.any():
        return np.zeros(len(scores), dtype=np.int64)
    cut = (np.median if at == "median" else np.mean)(share[length > 0])
    # A mean that equals a score may be rounded to just under it.
    return np.where(share > cut + 1e-12, 1, 0)


def compare_groups(scores: Scores, groups: ArrayLike) -> GroupComparison:
    """Compare the items that every group's answers can place. `groups` labels each student."""
    check_length(scores.shape[1], MOST_ITEMS, MODEL)
    if np.shape(groups) != (len(scores),):
        raise InputError("bad-groups", "Give one group for each student.")
    labels, member, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if not 2 <= len(labels) <= MOST_GROUPS:
        raise NotEstimable(
            "bad-groups",
            f"A comparison needs 2 to {MOST_GROUPS} groups of students, not {len(labels)}.",
        )
    parts = [scores[member == group] for group in range(len(labels))]
    sets = linked_sets([arrows(part) for part in parts])
    if (sets == ALONE).all():
        raise NotEstimable(
            "nothing-to-compare",
            "No two items have answers that vary enough within every group to compare the groups.",
        )
    fits = [fit_sets(part, sets) for part in parts]
    difficulty, se, loglik = (np.array(values) for values in zip(*fits, strict=True))
    parameters = int((sets != ALONE).sum() - sets.max() - 1)
    pooled = (difficulty / se**2).sum(axis=0) / (se**-2).sum(axis=0)
    wald = (((difficulty - pooled) / se) ** 2).sum(axis=0)
    wald_p = chdtrc(len(labels) - 1, wald)
    lost = dict.fromkeys(np.flatnonzero(sets == ALONE).tolist(), Reason.NOT_IN_EVERY_GROUP)
    return GroupComparison(
        groups=labels,
        sizes=sizes,
        loglik=loglik,
        difficulty=difficulty,
        se=se,
        andersen=likelihood_ratio(
            float(loglik.sum()), fit_sets(scores, sets)[2], parameters * (len(labels) - 1)
        ),
        wald=wald,
        wald_p=wald_p,
        wald_p_holm=_holm(wald_p),
        wald_z=(difficulty[1] - difficulty[0]) / np.hypot(*se) if len(labels) == 2 else None,
        left_out=lost | unvarying(scores),
    )


def _holm(p: Floats) -> Floats:
    order = np.argsort(p)[: (~np.isnan(p)).sum()]
    corrected = p.copy()
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return corrected
