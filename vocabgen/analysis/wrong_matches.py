"""Copying indices on matching wrong answers: K, K1, K2, S1 and S2, as CopyDetect has them.

Each is an upper-tail probability, or NaN where the class has too few scores to compare with.
"""

import numpy as np
from scipy.optimize import brentq
from scipy.special import bdtrc, gammaln, softmax, xlogy

from vocabgen.analysis.responses import Floats, Ints, Mask


def wrong_match_indices(
    same: Mask, right: Mask, wrong: Mask, options: Ints, copier: int, source: int
) -> dict[str, float]:
    """Tables hold the comparison class; `same` marks the answers that match the source's."""
    errors, items = wrong.sum(axis=1), len(options)
    shared, source_errors = (same & wrong).sum(axis=1), int(errors[source])
    observed = int(shared[copier])

    def binomial(chance: float) -> float:
        return float(bdtrc(observed - 1, source_errors, chance))

    # The smoothed indices leave the source out, and count each number of errors once.
    others = np.arange(len(errors)) != source
    levels = np.unique(errors[others])
    members = (levels[:, None] == errors) & others
    average = members / members.sum(axis=1, keepdims=True)
    means, own = average @ shared, int(np.searchsorted(levels, errors[copier]))

    def smoothed(degree: int) -> float:
        if len(levels) <= degree:
            return np.nan
        chance = np.polynomial.Polynomial.fit(levels, means / source_errors, degree)(levels[own])
        return binomial(0.001 if chance <= 0 else 0.999 if chance >= 1 else chance)

    def poisson(counts: Floats, first: int, last: int) -> float:
        if len(levels) < 2:
            return np.nan
        rate, span = min(_log_linear(levels, counts)[own], last), np.arange(first, last + 1)
        return float(np.exp(xlogy(span, rate) - rate - gammaln(span + 1)).sum())

    guess = 1 / np.maximum(options, 2)
    surprise = (np.e * (1 + guess) / (1 - guess)) ** (-(average @ right) * (1 + guess) / guess)
    credit = (same & right) * (members.T @ surprise)
    extra = np.ceil(average @ credit.sum(axis=1))
    return {
        "k": binomial(shared[errors == errors[copier]].mean() / source_errors),
        "k1": smoothed(1),
        "k2": smoothed(2),
        "s1": poisson(means, observed, source_errors),
        "s2": poisson(means + extra, observed + int(np.ceil(credit[copier].sum())), items),
    }


def _log_linear(levels: Ints, counts: Floats) -> Floats:
    """Fitted values of a Poisson regression, which reproduce the counts' sum and mean level."""
    if not (counts[1:].any() and counts[:-1].any()):
        # With everything at one end the slope is infinite, and the fit is the counts themselves.
        return counts
    mean = counts @ levels / counts.sum()
    slope = brentq(lambda slope: softmax(slope * levels) @ levels - mean, -50, 50)
    fitted: Floats = counts.sum() * softmax(slope * levels)
    return fitted
