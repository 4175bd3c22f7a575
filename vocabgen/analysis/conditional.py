"""The likelihood of answers given their total, on which every conditional model here rests.

With weights w = exp(easiness), a pattern's chance is the product of the weights of the items
solved over gamma_t, the elementary symmetric function of the score t. The gammas overflow on a
long test, so only their ratios are formed.
"""

import numpy as np

from vocabgen.analysis.newton import Slopes
from vocabgen.analysis.responses import Floats, Ints, Scores, booklet_numbers

# Rows are taken in blocks of about this many cells, which stay in the processor's cache.
BLOCK = 30_000
# The least gap in easiness that `joint` can divide by.
GAP = 1e-6


def given_score(easiness: Floats, score: Ints) -> tuple[Floats, Floats]:
    """For rows of items, each with its own score: log gamma, and each item's chance of being right.

    The rows must be in order of score.
    """
    log_gamma, chance = np.empty(len(score)), np.empty(easiness.shape)
    rows = max(BLOCK // easiness.shape[1], 1)
    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
        for start in range(0, len(score), rows):
            block = slice(start, start + rows)
            weight = np.exp(np.ascontiguousarray(easiness[block].T))
            ratio = _ratios(weight)
            reached = np.arange(1, len(ratio))[:, None] <= score[block]
            log_gamma[block] = np.log(ratio[1:]).sum(axis=0, where=reached)
            chance[block] = _chances(weight, ratio, score[block]).T
    return log_gamma, chance


def _ratios(weight: Floats) -> Floats:
    """gamma_t / gamma_(t-1), by taking in one item at a time, which never subtracts."""
    ratio = np.zeros((len(weight) + 1, weight.shape[1]))
    ratio[0] = np.inf
    for taken, added in enumerate(weight, 1):
        divisor = added / ratio[:taken]
        divisor += 1
        ratio[1 : taken + 1] += added
        ratio[1 : taken + 1] /= divisor
    return ratio


def _chances(weight: Floats, ratio: Floats, score: Ints) -> Floats:
    """p(t) = (1 - p(t - 1)) w / ratio_t, run up from p(0) = 0 and down from p(n) = 1.

    Errors shrink on the way up while w < ratio_t, and on the way down otherwise. The ratios fall
    with t, so one of the two runs is stable all the way.
    """
    up, down = np.zeros(weight.shape), np.ones(weight.shape)
    firsts = np.searchsorted(score, np.arange(len(ratio)))
    for t in range(1, score[-1] + 1):
        rows = slice(firsts[t], None)
        up[:, rows] = (1 - up[:, rows]) * weight[:, rows] / ratio[t, rows]
    for t in range(len(weight), score[0], -1):
        rows = slice(firsts[t])
        down[:, rows] = 1 - down[:, rows] * ratio[t, rows] / weight[:, rows]
    return np.where(weight < ratio[score, np.arange(len(score))], up, down)


def untied(easiness: Floats) -> Floats:
    """The same values, nudged up until those of a row are `GAP` apart."""
    order = np.argsort(easiness, axis=-1)
    ramp = GAP * np.arange(easiness.shape[-1])
    spread = np.maximum.accumulate(np.take_along_axis(easiness, order, -1) - ramp, axis=-1) + ramp
    return np.take_along_axis(spread, np.argsort(order, axis=-1), -1)


def joint(easiness: Floats, solved: Floats) -> Floats:
    """How many are expected to solve both of two items, from `untied` values.

    `solved[i, j]` is how many are expected to solve i, of those who saw j too. Whatever the
    booklet and the score, p_ij = (w_i p_j - w_j p_i) / (w_i - w_j), so no more gammas are needed.
    """
    odds = np.expm1(easiness[:, None] - easiness)
    np.fill_diagonal(odds, 1)
    both: Floats = solved.T + (solved.T - solved) / odds
    return (both + both.T) / 2


class RaschLikelihood:
    """The conditional likelihood of the difficulties, for any design.

    Students with one booklet and one score make one row, and booklets of one length are worked
    together. Scores of none or all say nothing, and are left out.
    """

    def __init__(self, scores: Scores) -> None:
        right, wrong = scores == 1, scores == 0
        telling = right.any(axis=1) & wrong.any(axis=1)
        right, shown = right[telling], (right | wrong)[telling]
        totals = right.sum(axis=1)
        kinds = totals * len(totals) + booklet_numbers(shown)
        _, firsts, self._count = np.unique(kinds, return_index=True, return_counts=True)
        self.solved: Ints = right.sum(axis=0)
        self.tried: Ints = shown.sum(axis=0)
        self._score, shown = totals[firsts], shown[firsts]
        self._shown = shown.astype(float)
        lengths = shown.sum(axis=1)
        self._by_length = [
            (rows, shown[rows].nonzero()[1].reshape(len(rows), -1))
            for rows in (np.flatnonzero(lengths == length) for length in np.unique(lengths))
        ]

    def __call__(self, difficulty: Floats) -> Slopes:
        easiness = untied(-difficulty)
        loglik, chance = self.solved @ easiness, np.zeros(self._shown.shape)
        for rows, items in self._by_length:
            log_gamma, chance[rows[:, None], items] = given_score(
                easiness[items], self._score[rows]
            )
            loglik -= self._count[rows] @ log_gamma
        expected = chance.T * self._count
        information = joint(easiness, expected @ self._shown) - expected @ chance
        gradient = expected.sum(axis=1) - self.solved
        # Go back from the untied point to the one asked for.
        back = difficulty + easiness
        change = information @ back
        return float(loglik + (gradient - change / 2) @ back), gradient - change, information
