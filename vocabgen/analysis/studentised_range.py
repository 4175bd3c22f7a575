"""The distribution behind Tukey's comparisons.

SciPy's adaptive integration takes seconds for one report's comparisons; a fixed grid does not.
"""

from functools import lru_cache

import numpy as np
from scipy import special
from scipy.optimize import brentq

from vocabgen.analysis.responses import Floats

# The trapezium rule converges very fast on smooth curves that vanish at both ends.
_LOWEST, _STEP = np.linspace(-8, 8, 65, retstep=True)
_DENSITY = np.exp(-(_LOWEST**2) / 2) / np.sqrt(2 * np.pi) * _STEP


def tail(q: float, groups: int, df: float) -> float:
    """The chance that the range of `groups` normal means is over `q` estimated standard errors."""
    scales, weights = _estimated_scale(df)
    inside = special.ndtr(_LOWEST + q * scales[:, None]) - special.ndtr(_LOWEST)
    return float(np.clip(1 - groups * weights @ inside ** (groups - 1) @ _DENSITY, 0, 1))


@lru_cache(maxsize=256)
def critical(alpha: float, groups: int, df: float) -> float:
    """The range that is exceeded with chance `alpha`."""
    # Bonferroni's bound lies above it.
    bound = -np.sqrt(2) * special.stdtrit(df, alpha / (groups * (groups - 1)))
    return float(brentq(lambda q: tail(q, groups, df) - alpha, 0, bound + 1, xtol=1e-9))


@lru_cache(maxsize=256)
def _estimated_scale(df: float) -> tuple[Floats, Floats]:
    """Nodes and weights for an estimated standard deviation, over the true one."""
    lowest, highest = np.log(special.chdtri(df, [1 - 1e-12, 1e-12]) / df)
    logs = np.linspace(lowest, highest, max(40, int(4 * (highest - lowest))))
    weights = np.exp(df / 2 * (logs - np.expm1(logs)))
    return np.exp(logs / 2), weights / weights.sum()
