"""The rules of an attempt: how it starts, and which answers it takes."""

import random
import secrets
from collections.abc import Collection, Mapping, Sequence

from pydantic import Field

from vocabgen.errors import InputError
from vocabgen.items import MAX_OPTIONS, MAX_TARGETS, Model
from vocabgen.pilots.kinds import Situation, kind_of
from vocabgen.pilots.plans import Plan
from vocabgen.store.attempts import Attempt, Step
from vocabgen.store.scoring import Scoring

# An answer given in the last second is still on its way when the time is up.
GRACE_SECONDS = 10


class Change(Model):
    """What a student has done with one item. Sending it twice, or late, does no harm."""

    number: int = Field(ge=1, lt=2**53, description="Higher for each later change.")
    place: int = Field(ge=0, lt=MAX_TARGETS, description="The item's place in the attempt.")
    option: int | None = Field(None, ge=0, lt=MAX_OPTIONS, description="As shown; null: as before.")
    seconds: float = Field(0, ge=0, description="All the time spent on the item so far.")


def start(plan: Plan, attempt: Attempt, now: float, spent: Collection[int]) -> None:
    """Start the clock, and give the first items of the attempt's form."""
    attempt.started_at = now
    attempt.deadline = now + 60 * plan.rules.minutes if plan.rules.minutes else None
    _go_on(plan, attempt, now, spent)


def apply(
    plan: Plan, attempt: Attempt, changes: Sequence[Change], now: float, spent: Collection[int]
) -> None:
    """Take a student's changes, in the order that they were made."""
    going_back = kind_of(plan.rules).going_back
    for change in sorted(changes, key=lambda change: change.number):
        if change.place >= len(attempt.steps):
            raise InputError("bad-request", "There is no such question. Reload the page.")
        step = attempt.steps[change.place]
        if change.option is not None and change.option >= len(step.order):
            raise InputError("bad-request", "There is no such option. Reload the page.")
        if not going_back and change.place != current_place(attempt):
            continue
        # The browser counts the seconds, but cannot claim more than have passed.
        seconds = min(change.seconds, now - (attempt.started_at or now))
        step = step._replace(seconds=round(max(step.seconds or 0, seconds), 1))
        if change.option is not None and change.number > step.change:
            choice = step.order[change.option]
            right = choice == plan.columns[step.column].answer
            step = step._replace(choice=choice, score=float(right), change=change.number)
        attempt.steps[change.place] = step
        if not going_back and current_place(attempt) is None:
            _go_on(plan, attempt, now, spent)


def marked_again(steps: Sequence[Step], corrected: Mapping[int, Scoring]) -> list[Step]:
    """The steps, with those on corrected items scored as the teacher has decided."""
    return [_marked(s, corrected[s.column]) if s.column in corrected else s for s in steps]


def _marked(step: Step, scoring: Scoring) -> Step:
    score = step.score if step.choice is None else float(step.choice in scoring.keys)
    return step._replace(score=score, dropped=scoring.dropped)


def current_place(attempt: Attempt) -> int | None:
    """The first unanswered item."""
    return next((place for place, step in enumerate(attempt.steps) if step.score is None), None)


def _go_on(plan: Plan, attempt: Attempt, now: float, spent: Collection[int]) -> None:
    form = plan.forms[attempt.form or ""]
    # A seed that a student could learn would undo the shuffle.
    rng = random.Random(secrets.randbits(128))
    situation = Situation(plan, form, attempt.steps, spent, rng)
    columns = kind_of(plan.rules).next_columns(situation)
    attempt.steps += [Step(column, _order(plan, column, rng)) for column in columns]
    if not columns:
        attempt.finished_at = now


def _order(plan: Plan, column: int, rng: random.Random) -> list[int]:
    item = plan.item(column)
    order = list(range(len(item.options)))
    free = len(order) - item.pinned if plan.rules.shuffle_options else 0
    return rng.sample(order[:free], free) + order[free:]
