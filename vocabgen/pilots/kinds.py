"""What comes next in an attempt: the one thing in which kinds of sitting differ.

A new kind is a `Kind` entered in `KINDS`. A sitting names its kind in `rules.kind`, and keeps
whatever the kind needs in `rules.settings`.
"""

import random
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from vocabgen.errors import InputError
from vocabgen.pilots import adaptive
from vocabgen.pilots.plans import Plan
from vocabgen.store.attempts import Step
from vocabgen.store.sittings import Rules


class Situation(NamedTuple):
    """All that a kind may go by."""

    plan: Plan
    # The student's form. It and the steps point into the plan's columns.
    form: Sequence[int]
    # What the student has been given so far, and their scores.
    steps: Sequence[Step]
    # The items that an adaptive test has given to enough students for now.
    spent: Collection[int]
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
    if now.plan.rules.shuffle_items:
        now.rng.shuffle(left)
    return left


def _most_telling(now: Situation) -> list[int]:
    assert now.plan.adaptive
    column = adaptive.next_item(*now.plan.adaptive, now.steps, now.spent, now.rng)
    return [] if column is None else [column]


KINDS = {
    "fixed": Kind(_all_left, going_back=True),
    "one-way": Kind(_all_left, going_back=False),
    adaptive.KIND: Kind(_most_telling, going_back=False),
}


def kind_of(rules: Rules) -> Kind:
    """The kind that some rules name."""
    if rules.kind not in KINDS:
        raise InputError("bad-request", f"The kinds of sitting are {', '.join(KINDS)}.")
    return KINDS[rules.kind]
