"""Recent failures to get into a sitting, so that codes cannot be tried one after another."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, func, insert, select

from vocabgen.store.tables.sittings import failed_guesses as failed

WINDOW_SECONDS = 300


def count(connection: Connection, sitting_id: str, guesser: str, now: float) -> int:
    """How often a browser or an address has failed of late."""
    recent = failed.c.at > now - WINDOW_SECONDS
    own = (failed.c.sitting_id == sitting_id, failed.c.guesser == guesser)
    return connection.scalar(select(func.count()).where(recent, *own)) or 0


def add(connection: Connection, sitting_id: str, guessers: Iterable[str], now: float) -> None:
    """Count one failure against each, and forget the sitting's old ones."""
    old = failed.c.at <= now - WINDOW_SECONDS
    connection.execute(delete(failed).where(failed.c.sitting_id == sitting_id, old))
    rows = [{"sitting_id": sitting_id, "guesser": guesser, "at": now} for guesser in guessers]
    connection.execute(insert(failed), rows)


def forgive(connection: Connection, sitting_id: str) -> None:
    """Forget a sitting's failures."""
    connection.execute(delete(failed).where(failed.c.sitting_id == sitting_id))
