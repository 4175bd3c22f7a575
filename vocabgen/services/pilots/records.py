"""Load, change and delete a stored pilot."""

from typing import Any

from sqlalchemy import Connection

from vocabgen.errors import ConflictError
from vocabgen.items import AnyItem
from vocabgen.pilots.brief import Pilot
from vocabgen.store import jobs, pilots, quizzes
from vocabgen.store.database import reading, writing


def load(connection: Connection, id: str) -> Pilot:
    """A pilot, in whatever state."""
    return Pilot.model_validate(pilots.get(connection, id))


def ready(connection: Connection, id: str) -> Pilot:
    """A pilot whose forms are made."""
    pilot = load(connection, id)
    if pilot.state != "ready":
        raise ConflictError(
            "not-ready", pilot.error or "The pilot's forms are not made yet. Wait for them."
        )
    return pilot


def change(connection: Connection, pilot: Pilot, **fields: Any) -> Pilot:
    """Store new values in a pilot that was loaded in this transaction."""
    changed = pilot.model_copy(update=fields)
    pilots.save(connection, pilot.id, changed.model_dump(mode="json"))
    return changed


def forms_of(connection: Connection, pilot: Pilot) -> dict[str, list[AnyItem]]:
    """The forms as they now stand, without any whose quiz was deleted."""
    known = {quiz.id for quiz in quizzes.listing(connection)}
    return {
        name: list(quizzes.get(connection, id).items)
        for name, id in pilot.quizzes.items()
        if id in known
    }


def listing() -> list[Pilot]:
    """Every pilot, newest first."""
    with reading() as connection:
        return [Pilot.model_validate(body) for body in pilots.listing(connection)]


def remove(id: str) -> None:
    """Delete a pilot, and stop making it. Its quizzes and sittings stay."""
    with writing() as connection:
        pilot = load(connection, id)
        if pilot.job:
            jobs.remove(connection, pilot.job)
        pilots.remove(connection, pilot.id)
