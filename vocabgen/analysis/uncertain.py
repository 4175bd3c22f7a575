"""The Rasch model when a logit is known only roughly. This module needs only NumPy."""

import numpy as np

from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.responses import Floats

# A logistic curve is within 0.01 of the normal ogive with this SD.
_OGIVE_SD = 1.702


def flattening(variance: Floats) -> Floats:
    """The slope of a logistic curve, averaged over a normal error in its place."""
    slope: Floats = (1 + variance / _OGIVE_SD**2) ** -0.5
    return slope


def uncertain_rasch(difficulty: Floats, sd: Floats) -> ItemParameters:
    """Rasch items whose difficulties have these errors, so that each answer says less."""
    return ItemParameters(flattening(sd**2), difficulty, np.zeros_like(sd))
