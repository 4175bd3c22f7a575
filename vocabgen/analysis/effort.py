"""Wise and Kong's response time effort: the share of items that a student did not rush."""

from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.responses import Floats, Ints, Mask, NotEstimable
from vocabgen.errors import InputError

SHARE_OF_MEDIAN, LONGEST_THRESHOLD = 0.1, 10.0


@dataclass(frozen=True)
class Effort:
    """`effort` is NaN just for students with 0 `timed` items. High means effortful."""

    effort: Floats
    timed: Ints
    rushed: Mask
    thresholds: Floats


def response_time_effort(seconds: Floats, thresholds: Floats | float | None = None) -> Effort:
    """Judge times, which are NaN where not recorded. A time on the threshold is not rushed.

    By default an item's threshold is a tenth of its median time, and at most 10 seconds.
    """
    recorded = ~np.isnan(seconds)
    if not recorded.any():
        raise NotEstimable("no-times", "Effort cannot be judged, as no answer has a time.")
    if (seconds < 0).any():
        raise InputError("bad-time", "An answer has a negative time. Give times in seconds from 0.")
    if thresholds is None:
        medians = np.nanmedian(np.where(recorded.any(axis=0), seconds, 0), axis=0)
        thresholds = np.minimum(SHARE_OF_MEDIAN * medians, LONGEST_THRESHOLD)
    limits = np.zeros(seconds.shape[1]) + thresholds
    rushed, timed = seconds < limits, recorded.sum(axis=1)
    return Effort(1 - rushed.sum(axis=1) / np.where(timed, timed, np.nan), timed, rushed, limits)
