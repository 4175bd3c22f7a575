"""What comes next in an attempt: the one thing in which kinds of sitting differ.

A new kind is a `Kind` entered in `KINDS`. A sitting names its kind in `rules.kind`, and keeps
whatever the kind needs in `rules.settings`.
"""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from vocabgen.errors import InputError
from vocabgen.pilots.results import Column
from vocabgen.store.attempts import Step
from vocabgen.store.sittings import Rules


class Situation(NamedTuple):
    """All that a kind may go by."""

    rules: Rules
    # Every item of the sitting. A form and a step point into these.
    columns: Sequence[Column]
    # The student's form: for an adaptive kind, its pool.
    form: Sequence[int]
    # What the student has been given so far, and their scores.
    steps: Sequence[Step]
    rng: random.Random


class Kind(NamedTuple):
    """A way to run an attempt.

    `next_columns` gives the items to append. It is called as the attempt starts and, where there
    is no going back, after each answer; the attempt then ends when it gives nothing. It runs inside
    the transaction that saves the answer, so it must be quick and must not open the database.

    With no going back, the browser is sent only the unanswered item, and an answer is final.
    """

    next_columns: Callable[[Situation], list[int]]
    going_back: bool


def _all_left(now: Situation) -> list[int]:
    given = {step.column for step in now.steps}
    left = [column for column in now.form if column not in given]
    if now.rules.shuffle_items:
        now.rng.shuffle(left)
    return left


KINDS = {
    "fixed": Kind(_all_left, going_back=True),
    "one-way": Kind(_all_left, going_back=False),
}


def kind_of(rules: Rules) -> Kind:
    """The kind that some rules name."""
    if rules.kind not in KINDS:
        raise InputError("bad-request", f"The kinds of sitting are {', '.join(KINDS)}.")
    return KINDS[rules.kind]
