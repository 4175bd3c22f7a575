"""How likely is it that an item's key is wrong?

A key draws more students as ability rises, and the distractors share the rest. Each option is tried
in the key's part, averaged over the curves that items usually have. So both signs of a wrong key
count: abler students avoid it, and most students agree on one other option.
"""

from functools import cache

import numpy as np
from scipy.special import gammaln, logsumexp, softmax

from vocabgen.analysis.logistic import logistic
from vocabgen.analysis.responses import Floats

# The chance of a wrong key before any answer is seen.
PRIOR = 0.02
# The curves are only roughly true, so more answers than this count as this many.
MOST_ANSWERS = 300

# Logits for one SD of the score on the other items. Flat curves are allowed, so that an item that
# measures nothing is not taken for one with a wrong key.
_SLOPES = np.array([0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.3, 1.7, 2.2, 3.0])
_SLOPE_WEIGHTS = np.array([4, 6, 11, 15, 17, 16, 14, 9, 5, 3]) / 100
_EASINESS = np.arange(-5, 6.1, 0.25)
_EASINESS_MEAN, _EASINESS_SD = 0.5, 1.5
# The share of the wrong answers that one distractor takes. At 1, the item is scored in reverse.
_TAKES = np.array([0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 1.0])


def key_chances(counts: Floats, ability: Floats) -> Floats:
    """The chance that each option is the right one.

    `counts` has a row for each option, the key's first, and a column for each group of students,
    whose mean `ability` is in SDs.
    """
    counts, options = _tempered(counts), len(counts)
    curves, weights = _curves(ability, options)
    others = counts.sum(axis=0) - counts
    fits = logsumexp(counts @ np.log(curves).T + others @ np.log1p(-curves).T + weights, axis=1)
    # Every way to share the wrong answers among the distractors is equally likely.
    arrangements = gammaln(counts.sum(axis=1) + 1)
    shares = arrangements.sum() - arrangements - gammaln(others.sum(axis=1) + options - 1)
    prior = np.where(np.arange(options) == 0, 1 - PRIOR, PRIOR / (options - 1))
    chances: Floats = softmax(fits + shares + np.log(prior))
    return chances


def wrong_key_chance(counts: Floats, ability: Floats) -> float:
    """The same from scores alone, whose rows count wrong and right. No option can be named."""
    wrong, right = _tempered(counts)
    curves, weights = _curves(ability, 4)

    def fit(chance: Floats) -> float:
        return float(logsumexp(np.log(chance) @ right + np.log1p(-chance) @ wrong + weights))

    miskeyed = logsumexp([fit(share * (1 - curves)) for share in _TAKES]) - np.log(len(_TAKES))
    return float(softmax([fit(curves) + np.log(1 - PRIOR), miskeyed + np.log(PRIOR)])[1])


def _tempered(counts: Floats) -> Floats:
    return counts * min(1.0, MOST_ANSWERS / max(float(counts.sum()), 1))


def _curves(ability: Floats, options: int) -> tuple[Floats, Floats]:
    """One row a curve and one column a group, and the log of each curve's prior weight."""
    slope, easiness, guessing, weights = _grid()
    floor = guessing[:, None] / options
    return floor + (1 - floor) * logistic(np.outer(slope, ability) + easiness[:, None]), weights


@cache
def _grid() -> tuple[Floats, Floats, Floats, Floats]:
    place, easiness, guessing = (
        axis.ravel() for axis in np.meshgrid(np.arange(len(_SLOPES)), _EASINESS, [0.0, 0.5, 1.0])
    )
    weights = np.log(_SLOPE_WEIGHTS[place]) - ((easiness - _EASINESS_MEAN) / _EASINESS_SD) ** 2 / 2
    return _SLOPES[place], easiness, guessing, weights - logsumexp(weights)
