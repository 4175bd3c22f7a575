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


def not_converged(model: str) -> NotEstimable:
    return NotEstimable(
        "not-converged",
        f"{model} does not converge on these answers, so it gives no estimates; "
        "more students may mend that.",
    )


class Reason(StrEnum):
    """Why a result holds NaN for an item. A report prints the value."""

    NOT_SCORED = "it was dropped, or nobody saw it"
    ALL_RIGHT = "everyone got it right"
    ALL_WRONG = "nobody got it right"
    UNANSWERED = "nobody answered it"
    ONE_OPTION = "everyone chose the same option"
    NO_SPREAD = "the scores that it would be compared with do not vary"
    UNLINKED = "no student's answers link it to the other items"
    ILL_CONDITIONED = "it was always easier, or always harder, than the other items"
    SEPARATED = "the total score alone tells who got it right"
    NOT_IN_EVERY_GROUP = "some group's answers cannot place it"
    # With these two the item has estimates, but no standard errors.
    ON_BOUND = "an estimate ran to the end of its range"
    UNSETTLED = "the answers do not settle its estimates"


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
