"""The normal kernel that smooths the shares of an item's options."""

import numpy as np
from scipy.special import softmax

from vocabgen.analysis.responses import Floats, Ints


def silverman(values: Floats | Ints) -> float:
    """Silverman's rule for a normal kernel's SD."""
    low, high = np.percentile(values, [25, 75])
    spread = min(values.std(ddof=1), (high - low) / 1.34 or np.inf)
    return float(0.9 * spread * len(values) ** -0.2)


def weights(values: Floats | Ints, grid: Floats | Ints, bandwidth: float) -> Floats:
    """One row a value, one column a point of the grid. Each column sums to 1."""
    found: Floats = softmax(-0.5 * ((values[:, None] - grid) / bandwidth) ** 2, axis=0)
    return found
