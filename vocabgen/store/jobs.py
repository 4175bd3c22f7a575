"""Jobs, and the leases by which workers share their batches."""

import json
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, RowMapping, delete, func, insert, select, update

from vocabgen.errors import InputError
from vocabgen.store.tables.jobs import job_batches as batches
from vocabgen.store.tables.jobs import jobs

RUNNING = "running"
_SUMMARY = [column for column in jobs.c if column.name != "spec"]

# For each target of a batch, its profile and how many items it has.
Made = list[tuple[str, int]]


class Claim(NamedTuple):
    """A batch that one worker holds."""

    job: str
    number: int
    tries: int

    @property
    def row(self) -> ColumnElement[bool]:
        return (batches.c.job == self.job) & (batches.c.number == self.number)


def add(connection: Connection, job: str, title: str, spec: str, size: int) -> None:
    """Store a job of `size` batches, none begun."""
    fields = {"id": job, "title": title, "spec": spec, "created_at": time.time()}
    connection.execute(insert(jobs).values(**fields, state=RUNNING, items=0, progress=0))
    rows = [{"job": job, "number": n, "tries": 0, "leased_until": 0} for n in range(size)]
    if rows:
        connection.execute(insert(batches), rows)


def summaries(connection: Connection) -> Sequence[RowMapping]:
    """Every job, newest first."""
    return connection.execute(select(*_SUMMARY).order_by(jobs.c.created_at.desc())).mappings().all()


def summary(connection: Connection, job: str) -> RowMapping:
    """One job, without its request."""
    if row := connection.execute(select(*_SUMMARY).where(jobs.c.id == job)).mappings().first():
        return row
    raise InputError("not-found", "There is no such job. It may have been deleted.")


def spec(connection: Connection, job: str) -> str:
    """What a job was asked to do."""
    summary(connection, job)
    return str(connection.scalar(select(jobs.c.spec).where(jobs.c.id == job)))


def running(connection: Connection) -> int:
    """How many jobs have not ended."""
    return connection.scalar(select(func.count()).where(jobs.c.state == RUNNING)) or 0


def is_running(connection: Connection, job: str) -> bool:
    """Whether a job exists and has not ended."""
    return bool(connection.scalar(select(jobs.c.state == RUNNING).where(jobs.c.id == job)))


def change(connection: Connection, job: str, **values: Any) -> None:
    """Update a job, unless it has ended."""
    connection.execute(update(jobs).where(jobs.c.id == job, jobs.c.state == RUNNING).values(values))


def remove(connection: Connection, job: str) -> None:
    """Delete a job with its items."""
    connection.execute(delete(batches).where(batches.c.job == job))
    connection.execute(delete(jobs).where(jobs.c.id == job))


def _free() -> ColumnElement[bool]:
    unmade = (batches.c.job == jobs.c.id) & batches.c.made.is_(None)
    return (jobs.c.state == RUNNING) & unmade & (batches.c.leased_until < time.time())


def waiting(connection: Connection) -> int:
    """How many batches need a worker."""
    return connection.scalar(select(func.count()).where(_free())) or 0


def claim(connection: Connection, seconds: float) -> Claim | None:
    """Lease the next batch. Jobs take turns, so that a small one does not wait for a large one."""
    query = select(batches.c.job, batches.c.number, batches.c.tries + 1).where(_free())
    row = connection.execute(query.order_by(batches.c.number, jobs.c.created_at).limit(1)).first()
    if row is None:
        return None
    renew(connection, taken := Claim(*row), seconds)
    connection.execute(update(batches).where(taken.row).values(tries=taken.tries))
    return taken


def renew(connection: Connection, taken: Claim, seconds: float) -> None:
    """Keep a batch for some seconds more."""
    connection.execute(update(batches).where(taken.row).values(leased_until=time.time() + seconds))


def finish(connection: Connection, taken: Claim, made: Made, reply: bytes) -> None:
    """Keep a batch's reply. If two workers made it, the first one's stands."""
    unmade = update(batches).where(taken.row, batches.c.made.is_(None))
    connection.execute(unmade.values(made=json.dumps(made), reply=reply))


def made(connection: Connection, job: str) -> list[Made | None]:
    """What each batch made, in order; None for those not finished."""
    query = select(batches.c.made).where(batches.c.job == job).order_by(batches.c.number)
    return [text and json.loads(text) for text in connection.scalars(query)]


def replies(connection: Connection, job: str) -> Iterator[bytes]:
    """The finished batches' replies, in order."""
    query = select(batches.c.reply).where(batches.c.job == job, batches.c.made.is_not(None))
    return iter(connection.scalars(query.order_by(batches.c.number)).all())
