"""Count how many students an adaptive test has given each item, across server processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from vocabgen.pilots.plans import Plan
from vocabgen.store import attempts, sittings
from vocabgen.store.attempts import Attempt


def spent(connection: Connection, plan: Plan, attempt: Attempt) -> list[int]:
    """The items that have reached their share of the students who have started."""
    if not plan.adaptive:
        return []
    most = plan.adaptive[0].most_uses(attempts.started_with(connection, attempt))
    # Another process may have added items since the plan was read.
    return [
        n for n in sittings.spent(connection, attempt.sitting_id, most) if n < len(plan.columns)
    ]


@contextmanager
def counting(connection: Connection, plan: Plan, attempt: Attempt) -> Iterator[list[int]]:
    """Give the spent items, and then count those that the attempt has gained meanwhile."""
    before = len(attempt.steps)
    yield spent(connection, plan, attempt)
    if plan.adaptive:
        for column in sorted(step.column for step in attempt.steps[before:]):
            sittings.count_use(connection, attempt.sitting_id, column)
