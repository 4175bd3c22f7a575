"""Pilots, each kept as one JSON value, and the sittings that hold their items."""

import time
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, case, delete, func, insert, select, update

from vocabgen.errors import InputError
from vocabgen.store.bank import storable
from vocabgen.store.tables.pilots import pilots
from vocabgen.store.tables.sittings import sitting_items, sittings

Body = dict[str, Any]


def add(connection: Connection, id: str, body: Body) -> None:
    """Store a new pilot."""
    connection.execute(insert(pilots).values(id=id, created_at=time.time(), body=body))


def get(connection: Connection, id: str) -> Body:
    """A pilot, or an InputError if there is none."""
    body: Body | None = connection.scalar(select(pilots.c.body).where(pilots.c.id == storable(id)))
    if body is None:
        raise InputError("not-found", f"There is no pilot `{storable(id)}`.")
    return body


def listing(connection: Connection) -> Iterator[Body]:
    """Every pilot, newest first."""
    return iter(connection.scalars(select(pilots.c.body).order_by(pilots.c.created_at.desc())))


def save(connection: Connection, id: str, body: Body) -> None:
    """Replace what is stored of a pilot."""
    connection.execute(update(pilots).where(pilots.c.id == id).values(body=body))


def remove(connection: Connection, id: str) -> None:
    """Delete a pilot, but not its quizzes or sittings."""
    connection.execute(delete(pilots).where(pilots.c.id == id))


def sittings_with(connection: Connection, prefix: str) -> list[str]:
    """The real sittings in which most items have an id with this prefix, oldest first."""
    own = func.sum(case((sitting_items.c.name.startswith(prefix), 1), else_=0))
    query = (
        select(sittings.c.id)
        .join(sitting_items)
        .where(~sittings.c.simulated)
        .group_by(sittings.c.id, sittings.c.created_at)
        .having(2 * own > func.count())
        .order_by(sittings.c.created_at)
    )
    return list(connection.scalars(query))
