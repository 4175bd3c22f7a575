"""Named values that last between runs, kept as JSON."""

import json
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from vocabgen.store.database import reading, writing
from vocabgen.store.tables.library import settings


def get(name: str, default: Any = None) -> Any:
    """A setting's value, or the default if it was never set."""
    with reading() as connection:
        return read(connection, name, default)


def put(name: str, value: object) -> None:
    """Set a value."""
    with writing() as connection:
        write(connection, name, value)


def read(connection: Connection, name: str, default: Any = None) -> Any:
    """`get`, as a part of the caller's transaction."""
    stored = connection.scalar(select(settings.c.value).where(settings.c.name == name))
    return default if stored is None else json.loads(stored)


def write(connection: Connection, name: str, value: object) -> None:
    """`put`, as a part of the caller's transaction."""
    connection.execute(delete(settings).where(settings.c.name == name))
    connection.execute(insert(settings).values(name=name, value=json.dumps(value)))
