"""Tetrachoric correlations, and their principal components as a check on one dimension."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri, owens_t

from vocabgen.analysis.responses import (
    Floats,
    Mask,
    NotEstimable,
    Reasons,
    Scores,
    check_length,
    unvarying,
)

MOST_ITEMS, BISECTIONS = 500, 34


@dataclass(frozen=True)
class Tetrachorics:
    thresholds: Floats  # The normal deviate above which an answer is right.
    rho: Floats
    left_out: Reasons  # These items are NaN in both.
    unpaired: Mask  # Pairs of the other items that nobody saw together, also NaN.
    empty_cell: Mask  # Pairs whose table had an empty cell, counted as half a student.


@dataclass(frozen=True)
class Components:
    eigenvalues: Floats  # The largest first.
    share: Floats  # Of the total variance.
    loadings: Floats  # One row an item, one column a component.
    smoothed: bool  # The correlations were impossible together, and were first made possible.
    left_out: Reasons  # These items' rows are NaN.


def tetrachorics(scores: Scores) -> Tetrachorics:
    """Thresholds from each item's facility, then each pair's correlation by maximum likelihood."""
    left_out, length = unvarying(scores), scores.shape[1]
    kept = np.setdiff1d(np.arange(length), list(left_out))
    check_length(len(kept), MOST_ITEMS, "A table of tetrachoric correlations")
    if len(kept) < 2:
        raise NotEstimable("no-variation", "Correlations need two items whose answers vary.")
    thresholds = np.full(length, np.nan)
    thresholds[kept] = -ndtri(np.nanmean(scores[:, kept], axis=0))
    wrong, right = ((scores[:, kept] == value).astype(float) for value in (0, 1))
    pairs = np.triu_indices(len(kept), 1)
    cells = np.array([(a.T @ b)[pairs] for a in (wrong, right) for b in (wrong, right)])
    first, second = kept[pairs[0]], kept[pairs[1]]
    together = cells.any(axis=0)
    estimates = _most_likely(np.maximum(cells, 0.5), thresholds[first], thresholds[second])
    rho = np.full((length, length), np.nan)
    unpaired, empty_cell = np.zeros((2, length, length), dtype=bool)
    rho[kept, kept] = 1
    for half in ((first, second), (second, first)):
        rho[half] = np.where(together, estimates, np.nan)
        unpaired[half], empty_cell[half] = ~together, together & ~cells.all(axis=0)
    return Tetrachorics(thresholds, rho, left_out, unpaired, empty_cell)


def _most_likely(cells: Floats, h: Floats, k: Floats) -> Floats:
    """The likelihood is concave in the chance of two wrong answers, which rises with rho."""
    # Owen's formula for that chance divides by the thresholds.
    h, k = np.where(h == 0, 1e-12, h), np.where(k == 0, 1e-12, k)
    below_h, below_k = ndtr(h), ndtr(k)
    base = (below_h + below_k - (h * k < 0)) / 2
    rho = np.zeros(len(h))
    for halving in range(1, BISECTIONS):
        root = np.sqrt(1 - rho**2)
        both = base - owens_t(h, (k / h - rho) / root) - owens_t(k, (h / k - rho) / root)
        chances = np.array([both, below_h - both, below_k - both, 1 - below_h - below_k + both])
        slope = np.array([1, -1, -1, 1]) @ (cells / np.maximum(chances, 1e-300))
        rho += np.sign(slope) * 0.5**halving
    return rho


def principal_components(correlations: Tetrachorics) -> Components:
    if correlations.unpaired.any():
        raise NotEstimable(
            "incomplete",
            "Principal components need every two items to have been seen together; take one form.",
        )
    kept = ~np.isnan(correlations.thresholds)
    values, vectors = np.linalg.eigh(correlations.rho[np.ix_(kept, kept)])
    smoothed = bool(values[0] < 0)
    if smoothed:
        possible = vectors * values.clip(min=0) @ vectors.T
        sd = np.sqrt(possible.diagonal())
        values, vectors = np.linalg.eigh(possible / np.outer(sd, sd))
    values, vectors = values[::-1].clip(min=0), vectors[:, ::-1]
    loadings = np.full((len(kept), len(values)), np.nan)
    loadings[kept] = vectors * np.sqrt(values) * np.where(vectors.sum(axis=0) < 0, -1, 1)
    return Components(values, values / len(values), loadings, smoothed, correlations.left_out)
