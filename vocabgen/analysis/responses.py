"""The arrays that every analysis takes: one row a student, one column an item."""

from enum import StrEnum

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


class Reason(StrEnum):
    """Why an item, or a student, has no value where a result holds NaN."""

    NOT_SCORED = "not-scored"  # Never shown, or dropped.
    ALL_RIGHT = "all-right"
    ALL_WRONG = "all-wrong"
    NO_SPREAD = "no-spread"  # What it would be compared with does not vary.
    UNLINKED = "unlinked"  # No student's answers compare it with the other items.
    ILL_CONDITIONED = "ill-conditioned"  # Always easier, or always harder, than the others.
    SEPARATED = "separated"  # The total score alone tells who got it right.
    NOT_IN_EVERY_GROUP = "not-in-every-group"  # Some group's answers cannot place it.


Reasons = dict[int, Reason]


def unvarying(scores: Scores) -> Reasons:
    """The columns that lack either a right or a wrong answer. Transpose to ask of students."""
    right, wrong = (scores == 1).any(axis=0), (scores == 0).any(axis=0)
    return {
        int(i): Reason.ALL_RIGHT
        if right[i]
        else Reason.ALL_WRONG
        if wrong[i]
        else Reason.NOT_SCORED
        for i in np.flatnonzero(~(right & wrong))
    }


def booklet_numbers(shown: Mask) -> Ints:
    """For each student, a number from 0 that those who saw the same items share."""
    if not shown.size:
        return np.zeros(len(shown), dtype=np.int64)
    packed = np.ascontiguousarray(np.packbits(shown, axis=1))
    return np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)[1]


def booklets(scores: Scores) -> list[tuple[Ints, Ints]]:
    """The students and the items of each booklet, the most taken first.

    `scores[np.ix_(students, items)]` is complete, as some analyses need.
    """
    shown = ~np.isnan(scores)
    numbers = booklet_numbers(shown)
    takers = np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))[:-1])
    return [
        (students, np.flatnonzero(shown[students[0]]))
        for students in sorted(takers, key=len, reverse=True)
        if shown[students].any()
    ]


def one_booklet(scores: Scores, analysis: str) -> Scores:
    """Leave out the students with no score, and refuse unless the rest saw the same items."""
    scores = scores[~np.isnan(scores).all(axis=1)]
    shown = ~np.isnan(scores)
    if (shown != shown[:1]).any():
        raise NotEstimable(
            "incomplete", f"{analysis} needs students who all saw the same items; take one form."
        )
    return scores


def check_length(items: int, most: int, analysis: str) -> None:
    if items > most:
        raise NotEstimable(
            "too-many-items", f"{analysis} takes at most {most:,} items, and there are {items:,}."
        )
