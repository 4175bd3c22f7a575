"""Item fit under a logistic model: observed against expected shares in groups of ability."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, xlogy

from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.responses import Floats, Ints, NotEstimable, Scores

GROUPS = 9


@dataclass(frozen=True)
class ItemFit:
    """Tables have one row a group and one column an item, and are NaN where `counts` is 0.

    `notes` says why an item has NaN for its tests.
    """

    counts: Ints
    ability: Floats
    observed: Floats
    expected: Floats
    chi_square: Floats
    likelihood_ratio: Floats
    df: Ints
    p_chi_square: Floats
    p_likelihood_ratio: Floats
    notes: dict[int, str]


def item_fit(
    scores: Scores, items: ItemParameters, ability: Floats, parameters_per_item: int
) -> ItemFit:
    """Test each item in nine equal groups of the students who saw it, as irtoys' `itf` does.

    `ability` is best the WLE; it is rescaled to the items' population. It comes from the same
    answers, so the p-values are too small on a short test taken by many.
    """
    placed = np.isfinite(ability)
    if np.unique(ability[placed]).size < 2:
        raise NotEstimable("no-spread", "Item fit needs students who differ in ability.")
    scores, ability = scores[placed], ability[placed]
    ability = (ability - ability.mean()) / ability.std(ddof=1) * items.ability_sd
    counts = np.zeros((GROUPS, scores.shape[1]), dtype=int)
    centres, observed, expected = np.full((3, *counts.shape), np.nan)
    for item in np.flatnonzero(items.known & ~np.isnan(scores).all(axis=0)):
        saw = ~np.isnan(scores[:, item])
        edges = np.quantile(ability[saw], np.arange(1, GROUPS) / GROUPS)
        group = np.searchsorted(edges, ability[saw], side="right")
        counts[:, item] = np.bincount(group, minlength=GROUPS)
        size = np.where(counts[:, item], counts[:, item], np.nan)
        centres[:, item] = np.bincount(group, ability[saw], GROUPS) / size
        observed[:, item] = np.bincount(group, scores[saw, item], GROUPS) / size
        expected[:, item] = items.take([int(item)]).probability(centres[:, item])[:, 0]
    expected = np.clip(expected, 1e-12, 1 - 1e-12)
    df = np.maximum((counts > 0).sum(axis=0) - parameters_per_item, 0)
    pearson = counts * (observed - expected) ** 2 / (expected * (1 - expected))
    divergence = xlogy(observed, observed / expected) + xlogy(
        1 - observed, (1 - observed) / (1 - expected)
    )
    chi_square, ratio = (
        np.where(df > 0, np.nansum(terms, axis=0), np.nan)
        for terms in (pearson, 2 * counts * divergence)
    )
    notes = {
        int(item): "its students fall in too few groups of ability"
        if items.known[item]
        else "it has no parameters"
        for item in np.flatnonzero(df == 0)
    }
    tests = chi_square, ratio, df, chdtrc(df, chi_square), chdtrc(df, ratio)
    return ItemFit(counts, centres, observed, expected, *tests, notes)
