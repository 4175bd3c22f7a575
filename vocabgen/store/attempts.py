"""Attempts: each is one student's go at a sitting, with its own sequence of items."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from vocabgen.store.bank import storable
from vocabgen.store.batches import batches
from vocabgen.store.classes import new_id
from vocabgen.store.sittings import State
from vocabgen.store.tables.sittings import attempts, form_assignments, sittings, students

Status = Literal["not-started", "working", "finished", "out-of-time", "stopped"]


class Step(NamedTuple):
    """One item of an attempt, and what the student did with it."""

    # The item's place among the columns of the sitting's results.
    column: int
    # The item's option `order[n]` was shown in place n. Recorded results have no order.
    order: Sequence[int] = ()
    # Counted in the item's own options; None if there was no answer, or only a score is known.
    choice: int | None = None
    # None until it is answered.
    score: float | None = None
    seconds: float | None = None
    # The number of the latest change applied, so that a late or repeated one does nothing.
    change: int = 0
    # A dropped item keeps its answer, but is no part of the mark.
    dropped: bool = False


@dataclass
class Attempt:
    """A row of `attempts`. Times are seconds since 1970."""

    sitting_id: str
    label: str
    owner: str
    id: str = field(default_factory=new_id)
    student_id: str | None = None
    device: str | None = None
    return_code: str | None = None
    form: str | None = None
    # Only for recorded results: a roster holds these for its own students.
    class_name: str | None = None
    outside_score: float | None = None
    consent: bool | None = None
    started_at: float | None = None
    deadline: float | None = None
    finished_at: float | None = None
    steps: list[Step] = field(default_factory=list)
    # Totals of the steps, kept by `add` and `save` so that a list need not load them.
    shown: int = 0
    answered: int = 0
    out_of: int = 0
    score: float = 0

    def status(self, state: State, now: float) -> Status:
        """Where the attempt stands, in a sitting of this state."""
        if self.started_at is None:
            return "not-started"
        if self.finished_at is not None:
            return "finished"
        if self.deadline is not None and now >= self.deadline:
            return "out-of-time"
        return "working" if state == "open" else "stopped"


_WHOLE = [attempts.c[each.name] for each in fields(Attempt)]
_TOTALS = [column for column in _WHOLE if column.name != "steps"]
# Built once, because building a statement takes longer than running it.
_HELD = (
    select(*_WHOLE, sittings.c.state)
    .join(sittings)
    .where(attempts.c.device == bindparam("device"), sittings.c.link == bindparam("link"))
)
_HELD_LOCKED = _HELD.with_for_update(of=attempts)
_FIND = {
    by: select(*_WHOLE)
    .where(attempts.c.sitting_id == bindparam("sitting"), attempts.c[by] == bindparam("value"))
    .with_for_update()
    for by in ("id", "owner", "return_code")
}
_OTHERS_STARTED = select(func.count()).where(
    attempts.c.sitting_id == bindparam("sitting"),
    attempts.c.started_at.is_not(None),
    attempts.c.id != bindparam("own"),
)
_SAVE = update(attempts).where(attempts.c.id == bindparam("which"))


def add(connection: Connection, new: Sequence[Attempt]) -> None:
    """Store new attempts at one sitting, after those that it has."""
    last = select(func.max(attempts.c.place)).where(attempts.c.sitting_id == new[0].sitting_id)
    for batch in batches(enumerate(new, (connection.scalar(last) or 0) + 1)):
        connection.execute(insert(attempts), [_totalled(a) | {"place": n} for n, a in batch])


def save(connection: Connection, attempt: Attempt) -> None:
    """Store the changes to an attempt that was read with `lock`."""
    values = _totalled(attempt)
    # Setting a key, even to the same value, would rewrite its indexes.
    fixed = ("id", "sitting_id", "student_id", "owner")
    connection.execute(
        _SAVE, {name: v for name, v in values.items() if name not in fixed} | {"which": attempt.id}
    )


def _totalled(attempt: Attempt) -> dict[str, Any]:
    marks = [step.score or 0 for step in attempt.steps if not step.dropped]
    attempt.shown, attempt.out_of, attempt.score = len(attempt.steps), len(marks), sum(marks)
    attempt.answered = sum(step.score is not None for step in attempt.steps)
    return vars(attempt)


def held_by(
    connection: Connection, link: str, device: str, lock: bool = False
) -> tuple[Attempt, State] | None:
    """The attempt that a browser holds, and the state of its sitting."""
    wanted = {"device": device, "link": storable(link).upper()}
    row = connection.execute(_HELD_LOCKED if lock else _HELD, wanted).first()
    return (_attempt(row._asdict()), row.state) if row else None


def find(connection: Connection, sitting_id: str, by: str, value: str) -> Attempt | None:
    """The attempt with this `id`, `owner` or `return_code`, locked."""
    row = connection.execute(_FIND[by], {"sitting": sitting_id, "value": value}).first()
    return _attempt(row._asdict()) if row else None


def of_sittings(
    connection: Connection, ids: Sequence[str], steps: bool = True, class_id: str | None = None
) -> list[Attempt]:
    """The attempts at some sittings, in the order that they were made; without `steps`, quickly."""
    query = select(*(_WHOLE if steps else _TOTALS)).where(attempts.c.sitting_id.in_(ids))
    if class_id:
        query = query.join(students).where(students.c.class_id == class_id)
    return [_attempt(row._asdict()) for row in connection.execute(query.order_by(attempts.c.place))]


def _attempt(values: dict[str, Any]) -> Attempt:
    values.pop("state", None)
    values["steps"] = [Step(*step) for step in values.get("steps", ())]
    return Attempt(**values)


def counts(connection: Connection, sitting_id: str | None = None) -> Counter[str]:
    """The number of attempts at each sitting, or at one."""
    query = select(attempts.c.sitting_id, func.count()).group_by(attempts.c.sitting_id)
    if sitting_id:
        query = query.where(attempts.c.sitting_id == sitting_id)
    return Counter({id: int(count) for id, count in connection.execute(query)})


def started_with(connection: Connection, attempt: Attempt) -> int:
    """How many have started at an attempt's sitting, counting it, whether it is stored or not."""
    wanted = {"sitting": attempt.sitting_id, "own": attempt.id}
    return connection.execute(_OTHERS_STARTED, wanted).scalar_one() + 1


def real_answers(connection: Connection) -> int:
    """How many answers there are in all sittings that are not simulated."""
    query = select(func.sum(attempts.c.answered)).join(sittings).where(~sittings.c.simulated)
    return connection.scalar(query) or 0


def form_for(
    connection: Connection, sitting_id: str, student_id: str | None, forms: Sequence[str]
) -> str:
    """The form that a student was assigned, or else the least used, counting assigned places."""
    if len(forms) == 1:
        return forms[0]
    given = form_assignments.c
    own = select(given.form).where(given.sitting_id == sitting_id, given.student_id == student_id)
    if form := connection.scalar(own):
        return str(form)
    assigned = select(given.form, given.student_id).where(given.sitting_id == sitting_id)
    taken = select(attempts.c.form, func.coalesce(attempts.c.student_id, attempts.c.id))
    places = assigned.union(taken.where(attempts.c.sitting_id == sitting_id)).subquery()
    counted = connection.execute(select(places.c.form, func.count()).group_by(places.c.form))
    used = Counter({form: int(count) for form, count in counted})
    return min(forms, key=used.__getitem__)


def remove(connection: Connection, id: str) -> None:
    """Delete an attempt."""
    connection.execute(delete(attempts).where(attempts.c.id == id))
