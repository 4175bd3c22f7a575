"""The distribution of a count of independent events with unequal chances."""

import numpy as np

from vocabgen.analysis.responses import Floats, Ints


def count_distribution(chances: Floats) -> Floats:
    """For each row of n chances, the probabilities of 0 to n events (Lord and Wingersky)."""
    shares = np.zeros((chances.shape[1] + 1, len(chances)))
    shares[0] = 1
    for taken, chance in enumerate(chances.T, 1):
        moved = shares[:taken] * chance
        shares[:taken] *= 1 - chance
        shares[1 : taken + 1] += moved
    return shares.T


def at_least(counts: Ints, chances: Floats) -> Floats:
    """The upper tail for each row, summed directly so that it is exact far below 1e-16."""
    reached = np.arange(chances.shape[1] + 1) >= counts[:, None]
    tails: Floats = np.minimum((count_distribution(chances) * reached).sum(axis=1), 1)
    return tails
