"""Watch a sitting, and help one student: another device, more time, or a fresh start."""

import time
from collections import Counter

from pydantic import Field
from sqlalchemy import Connection

from vocabgen.errors import InputError
from vocabgen.exports.questions import name_of
from vocabgen.items import Model
from vocabgen.pilots import adaptive
from vocabgen.pilots.codes import RETURN_CODE, code_key, name_key, new_code
from vocabgen.pilots.kinds import kind_of
from vocabgen.pilots.plans import plan_of
from vocabgen.services.abilities import Ability, ability_of
from vocabgen.store import attempts, bank, classes, guesses, scoring, sittings
from vocabgen.store.attempts import Attempt, Status
from vocabgen.store.classes import Class
from vocabgen.store.database import reading, writing
from vocabgen.store.sittings import MAX_MINUTES, Sitting

STATUS_NAMES: dict[Status, str] = {
    "not-started": "Not started",
    "working": "Working",
    "finished": "Finished",
    "out-of-time": "Out of time",
    "stopped": "Stopped at closing",
}


class Standing(Model):
    """Where one student stands in a sitting."""

    name: str
    student_id: str | None = None
    class_name: str | None = None
    attempt_id: str | None = None
    status: Status = "not-started"
    form: str | None = None
    consent: bool | None = None
    shown: int = 0
    answered: int = 0
    out_of: int = Field(0, description="The items shown, less any that were dropped.")
    score: float | None = Field(None, description="So far, while the student is working.")
    ability: Ability | None = Field(None, description="An adaptive test's result, not `score`.")
    minutes: float | None = Field(None, description="The time taken, once finished.")
    minutes_left: float | None = None


class Progress(Model):
    """A sitting, and everyone who is on its rosters or has joined it."""

    sitting: Sitting
    classes: list[Class]
    counts: dict[Status, int]
    students: list[Standing]


class Given(Model):
    """What one student made of one item."""

    question: str
    chosen: str | None
    keys: list[str]
    score: float | None
    dropped: bool


class ListedSitting(Model):
    """A sitting, as a list shows it."""

    sitting: Sitting
    classes: list[str]
    attempts: int


def listing() -> list[ListedSitting]:
    """Every sitting, newest first."""
    with reading() as connection:
        counts, names = attempts.counts(connection), sittings.class_names(connection)
        every = sittings.listing(connection)
    return [ListedSitting(sitting=s, classes=names[s.id], attempts=counts[s.id]) for s in every]


def progress(sitting_id: str) -> Progress:
    """Who has started and finished, and their marks."""
    with reading() as connection:
        return _progress(connection, sitting_id)


def _progress(connection: Connection, sitting_id: str) -> Progress:
    sitting, now = sittings.get(connection, sitting_id), time.time()
    groups = classes.listing(connection, sitting.id)
    names = {group.id: group.name for group in groups}
    assigned = sittings.assignment(connection, sitting.id)
    adapts = sitting.rules.kind == adaptive.KIND
    made = attempts.of_sittings(connection, [sitting.id], steps=adapts)
    linked = {attempt.student_id: attempt for attempt in made}
    rows = []
    for student in classes.roster(connection, list(names)):
        who = Standing(
            name=student.name,
            student_id=student.id,
            class_name=names[student.class_id],
            form=assigned.get(student.id),
        )
        attempt = linked.get(student.id)
        rows.append(_standing(who, attempt, sitting, now) if attempt else who)
    rows += [
        _standing(Standing(name=a.label, class_name=a.class_name), a, sitting, now)
        for a in made
        if a.student_id is None
    ]
    if adapts:
        plan = plan_of(connection, sitting.id)
        found = {attempt.id: ability_of(plan, attempt.steps) for attempt in made}
        rows = [row.model_copy(update={"ability": found.get(row.attempt_id or "")}) for row in rows]
    counts = Counter(row.status for row in rows)
    return Progress(sitting=sitting, classes=groups, counts=counts, students=rows)


def _standing(who: Standing, attempt: Attempt, sitting: Sitting, now: float) -> Standing:
    status = attempt.status(sitting.state, now)
    news: dict[str, object] = {"attempt_id": attempt.id, "status": status}
    if attempt.started_at is not None:
        copied = ("form", "consent", "shown", "answered", "out_of", "score")
        news |= {name: getattr(attempt, name) for name in copied}
        if status == "working":
            news["minutes_left"] = attempt.deadline and round((attempt.deadline - now) / 60, 1)
        elif sitting.link and status != "stopped":
            ended = attempt.finished_at or attempt.deadline or now
            news["minutes"] = round((ended - attempt.started_at) / 60, 1)
    return who.model_copy(update=news)


def answers(sitting_id: str, who: str) -> list[Given]:
    """A student's answers in the order shown, against the keys as they have been corrected."""
    with reading() as connection:
        attempt = _attempt(connection, sitting_id, who)
        columns = plan_of(connection, attempt.sitting_id).columns
        corrected = scoring.of(connection, attempt.sitting_id)
    given = []
    for step in attempt.steps:
        column = columns[step.column]
        correction = corrected.get(step.column)
        keys = correction.keys if correction else [column.answer]
        given.append(
            Given(
                question=name_of(column.item) if column.item else column.name,
                chosen=None if step.choice is None else column.options[step.choice],
                keys=[text for place, text in enumerate(column.options) if place in keys],
                score=step.score,
                dropped=step.dropped,
            )
        )
    return given


def issue_return_code(sitting_id: str, who: str) -> str:
    """A new code that moves an attempt to the device on which it is typed. The old one lapses.

    Here and below, `who` is an attempt's id, or a student's name or roster code.
    """
    with writing() as connection:
        attempt = _attempt(connection, sitting_id, who, live=True)
        attempt.return_code = code = new_code(RETURN_CODE)
        attempts.save(connection, attempt)
        guesses.forgive(connection, attempt.sitting_id)
    return code


def give_time(sitting_id: str, who: str, minutes: int) -> None:
    """Give a student more minutes. An attempt that had ended goes on for that long."""
    if not 1 <= minutes <= MAX_MINUTES:
        raise InputError("bad-request", f"Give from 1 to {MAX_MINUTES:,} minutes.")
    with writing() as connection:
        attempt, now = _attempt(connection, sitting_id, who, live=True), time.time()
        sitting = sittings.get(connection, attempt.sitting_id)
        if sitting.state != "open":
            raise InputError("closed", "The sitting is closed. Open it again first.")
        if attempt.started_at is None:
            raise InputError("not-started", "This student has not started yet.")
        if attempt.answered == attempt.shown and not kind_of(sitting.rules).going_back:
            raise InputError("all-answered", "This student has answered all, and cannot go back.")
        if attempt.deadline is not None:
            base = now if attempt.finished_at else max(now, attempt.deadline)
            attempt.deadline = base + 60 * minutes
        attempt.finished_at = None
        attempts.save(connection, attempt)


def remove_attempt(sitting_id: str, who: str) -> None:
    """Delete a student's answers in one sitting. While it is open, they can start afresh."""
    with writing() as connection:
        attempts.remove(connection, _attempt(connection, sitting_id, who).id)


def forgive_guesses(sitting_id: str) -> None:
    """Let in again those who are kept out for typing too many wrong codes."""
    with writing() as connection:
        guesses.forgive(connection, sittings.get(connection, sitting_id).id)


def _attempt(connection: Connection, sitting_id: str, who: str, live: bool = False) -> Attempt:
    sitting = sittings.get(connection, sitting_id)
    if live:
        sitting.require_link()
    if attempt := attempts.find(connection, sitting.id, "id", bank.storable(who)):
        return attempt
    coded = {s.id for s in classes.matching(connection, sitting.id, "code_key", code_key(who))}
    ids = [
        row.attempt_id
        for row in _progress(connection, sitting.id).students
        if row.attempt_id
        and (row.student_id in coded if coded else name_key(row.name) == name_key(who))
    ]
    if len(ids) > 1:
        raise InputError("ambiguous", "Several students fit. Give the id of the attempt.")
    if ids and (attempt := attempts.find(connection, sitting.id, "id", ids[0])):
        return attempt
    raise InputError("not-found", "No such student has joined this sitting.")
