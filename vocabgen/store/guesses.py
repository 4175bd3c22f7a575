"""Recent failures to get into a sitting, so that codes cannot be tried one after another."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, delete, insert, select

from vocabgen.store.tables.sittings import failed_guesses as failed

WINDOW_SECONDS = 300

_RECENT = select(failed.c.guesser).where(
    failed.c.sitting_id == bindparam("sitting"), failed.c.at > bindparam("since")
)


def counts(connection: Connection, sitting_id: str, now: float) -> Counter[str]:
    """How often each browser and address has failed of late."""
    return Counter(
        connection.scalars(_RECENT, {"sitting": sitting_id, "since": now - WINDOW_SECONDS})
    )


def add(connection: Connection, sitting_id: str, guessers: Iterable[str], now: float) -> None:
    """Count one failure against each, and forget the sitting's old ones."""
    old = failed.c.at <= now - WINDOW_SECONDS
    connection.execute(delete(failed).where(failed.c.sitting_id == sitting_id, old))
    rows = [{"sitting_id": sitting_id, "guesser": guesser, "at": now} for guesser in guessers]
    connection.execute(insert(failed), rows)


def forgive(connection: Connection, sitting_id: str) -> None:
    """Forget a sitting's failures."""
    connection.execute(delete(failed).where(failed.c.sitting_id == sitting_id))
