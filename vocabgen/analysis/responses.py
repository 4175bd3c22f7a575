"""The arrays that every analysis takes: one row a student, one column an item."""

import numpy as np
from numpy.typing import NDArray

from vocabgen.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

# The option chosen, from 0, or one of the two codes below.
Choices = NDArray[np.int16]
OMITTED, NOT_SHOWN = -1, -2

# 1 for right, 0 for wrong or omitted, NaN for not shown.
Scores = Floats


class NotEstimable(InputError):
    """The data cannot support an analysis. A report states why, and goes on with the rest."""
