"""What a student can do: get into a sitting, consent, answer, finish and see the marked paper.

A browser is known by a secret of its own (`device`), and holds at most one attempt at a sitting.
A name or roster code starts an attempt, but never opens one that exists. Only the attempt's return
code does that: the student is shown it on finishing, and the teacher can issue a new one.
"""

import hashlib
import time
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field
from sqlalchemy import Connection

from vocabgen.errors import ConflictError, InputError, LimitError
from vocabgen.items import Model
from vocabgen.pilots import answering, exposure
from vocabgen.pilots.answering import GRACE_SECONDS, Change
from vocabgen.pilots.codes import MAX_NAME, RETURN_CODE, code_key, name_key, new_code, tidy
from vocabgen.pilots.papers import Marked, marked_paper
from vocabgen.pilots.plans import Plan, plan_of
from vocabgen.pilots.rosters import MAX_STUDENTS
from vocabgen.services import stocking
from vocabgen.store import attempts, classes, guesses, scoring, sittings
from vocabgen.store.attempts import Attempt, Status
from vocabgen.store.classes import Class, RosterStudent
from vocabgen.store.database import reading, writing_promptly
from vocabgen.store.sittings import Sitting, State

# A whole school can share one address, so an address is allowed many more.
DEVICE_FAILURES, ADDRESS_FAILURES = 10, 200


class Refused(InputError):
    """A name or code that did not let a student in. Each counts towards the limit."""


class Visit(NamedTuple):
    """A sitting as one browser finds it."""

    plan: Plan
    state: State
    classes: list[Class]
    attempt: Attempt | None
    status: Status
    now: float
    # Empty until the results are released.
    marked: list[Marked]


class Batch(Model):
    """The changes that a browser has not yet had acknowledged."""

    changes: list[Change] = Field([], max_length=2_000)
    finish: bool = False


class Receipt(Model):
    """The answer to a batch. Once it is sent, what was `saved` is on the disk."""

    saved: bool
    status: Status
    seconds_left: float | None


def visit(link: str, device: str) -> Visit:
    """What to show a browser."""
    with reading() as connection:
        sitting = _sitting(connection, link)
        attempt, state = attempts.held_by(connection, link, _digest(device)) or (
            None,
            sitting.state,
        )
        groups = [] if attempt else classes.listing(connection, sitting.id)
        plan, now = plan_of(connection, sitting.id), time.time()
        marked = []
        if attempt and state == "released":
            marked = marked_paper(plan, attempt, scoring.of(connection, sitting.id))
    status = attempt.status(state, now) if attempt else "not-started"
    if attempt and status == "working":
        # While the student reads this item, the next ones can be made.
        stocking.keep_ahead(plan, attempt)
    return Visit(plan, state, groups, attempt, status, now, marked)


def join(link: str, device: str, address: str, typed: str, class_id: str = "") -> None:
    """Give a browser a new attempt, for a name or roster code, or the attempt of a return code."""
    device, typed = _digest(device), tidy(typed[: 10 * MAX_NAME])
    if not name_key(typed) or len(typed) > MAX_NAME:
        raise InputError("bad-name", f"Type your name or code, in up to {MAX_NAME} letters.")
    with writing_promptly() as connection:
        sitting, now = _sitting(connection, link, lock=True), time.time()
        if attempts.held_by(connection, link, device):
            # The button was pressed twice, or the first reply was lost.
            return
        limits = {device: DEVICE_FAILURES, _digest(sitting.id + address): ADDRESS_FAILURES}
        failures = guesses.counts(connection, sitting.id, now)
        if any(failures[guesser] >= limit for guesser, limit in limits.items()):
            raise InputError(
                "too-many-tries", "Too many wrong tries. Wait five minutes, or ask your teacher."
            )
        try:
            _let_in(connection, sitting, device, typed, class_id)
            return
        except Refused as error:
            refusal = error
        guesses.add(connection, sitting.id, limits, now)
    # Raised only now, so that the failure is not rolled back.
    raise refusal


def _let_in(connection: Connection, sitting: Sitting, device: str, typed: str, group: str) -> None:
    if attempt := attempts.find(connection, sitting.id, "return_code", code_key(typed)):
        attempt.device = device
        attempts.save(connection, attempt)
        return
    if sitting.state != "open":
        raise Refused("closed", "This test is closed, and that is not one of its return codes.")
    student = _enrolled(connection, sitting, typed, group)
    owner = student.id if student else f"name {name_key(typed)}"
    if attempts.find(connection, sitting.id, "owner", owner):
        namesake = "" if student else " If you have the same name as someone else, add an initial."
        raise Refused(
            "already-started",
            "Someone has already started with that name or code. If it was you, ask your teacher "
            f"for a return code and type it here.{namesake}",
        )
    if not student and attempts.counts(connection, sitting.id).total() >= MAX_STUDENTS:
        raise LimitError("too-large", f"This test is full: it takes {MAX_STUDENTS:,} students.")
    attempt = Attempt(
        sitting.id,
        student.name if student else typed,
        owner,
        student_id=student.id if student else None,
        device=device,
        return_code=new_code(RETURN_CODE),
    )
    if not sitting.rules.consent:
        _start(connection, attempt)
    attempts.add(connection, [attempt])


def _enrolled(
    connection: Connection, sitting: Sitting, typed: str, class_id: str
) -> RosterStudent | None:
    """Who on the rosters this is; None in a sitting that has no class."""
    found = classes.matching(connection, sitting.id, "code_key", code_key(typed))
    if not found and sitting.rules.by_name:
        found = classes.matching(connection, sitting.id, "name_key", name_key(typed))
    found = [student for student in found if class_id in ("", student.class_id)]
    if len(found) == 1:
        return found[0]
    if len({student.class_id for student in found}) > 1:
        raise Refused("which-class", "Choose your class too.")
    if found:
        raise Refused("ambiguous", "Two students have that name. Type your code.")
    if sitting.rules.by_name and not classes.listing(connection, sitting.id):
        return None
    what = "name or code" if sitting.rules.by_name else "code"
    raise Refused(
        "unknown", f"That {what} is not on the class list. Check it, or ask your teacher."
    )


def _start(connection: Connection, attempt: Attempt) -> None:
    plan = plan_of(connection, attempt.sitting_id)
    forms = list(plan.forms)
    attempt.form = attempts.form_for(connection, attempt.sitting_id, attempt.student_id, forms)
    with exposure.counting(connection, plan, attempt) as spent:
        answering.start(plan, attempt, time.time(), spent)
    _follow_corrections(connection, attempt)


def _follow_corrections(connection: Connection, attempt: Attempt) -> None:
    # A sitting can be corrected and then opened again, for those who missed it.
    corrected = scoring.of(connection, attempt.sitting_id)
    attempt.steps = answering.marked_again(attempt.steps, corrected)


def consent(link: str, device: str, agreed: bool) -> None:
    """Record the answer to the consent page, and start. Those who decline still get a mark."""
    with writing_promptly() as connection:
        _sitting(connection, link, lock=True)
        attempt, state = _held(connection, link, device)
        if attempt.started_at is None and state == "open":
            attempt.consent = agreed
            _start(connection, attempt)
            attempts.save(connection, attempt)


def save(link: str, device: str, changes: Sequence[Change], finish: bool = False) -> Receipt:
    """Store changes, and perhaps finish. Nothing is saved once the attempt has ended."""
    # The time of arrival counts, however long the database keeps it waiting.
    now = time.time()
    with writing_promptly() as connection:
        attempt, state = _held(connection, link, device)
        if saved := attempt.status(state, now - GRACE_SECONDS) == "working":
            plan = plan_of(connection, attempt.sitting_id)
            with exposure.counting(connection, plan, attempt) as spent:
                answering.apply(plan, attempt, changes, now, spent)
            _follow_corrections(connection, attempt)
            # Only its stopping rule ends an adaptive test, or a student could quit while ahead.
            if finish and not plan.adaptive:
                attempt.finished_at = now
            if changes or finish:
                attempts.save(connection, attempt)
    left = attempt.deadline and max(0, attempt.deadline - now)
    return Receipt(saved=saved, status=attempt.status(state, now), seconds_left=left)


def leave(link: str, device: str) -> None:
    """Make a browser let go of its attempt, so that the next student can use it."""
    with writing_promptly() as connection:
        if held := attempts.held_by(connection, link, _digest(device), lock=True):
            attempt, _ = held
            attempt.device = None
            if attempt.started_at is None:
                # Whoever gave a wrong name, or left at the consent page, leaves no trace.
                attempts.remove(connection, attempt.id)
            else:
                attempts.save(connection, attempt)


def _sitting(connection: Connection, link: str, lock: bool = False) -> Sitting:
    if sitting := sittings.by_link(connection, link, lock):
        return sitting
    raise InputError("not-found", "There is no test at this address. Check it with your teacher.")


def _held(connection: Connection, link: str, device: str) -> tuple[Attempt, State]:
    if held := attempts.held_by(connection, link, _digest(device), lock=True):
        return held
    raise ConflictError("not-yours", "This test is no longer open on this device. Reload the page.")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
