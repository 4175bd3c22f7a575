"""An install's secrets, which every process that uses its database must agree on.

Their table is no part of the migrated schema, so a backup leaves it out and a restore leaves it be.
"""

import secrets
from functools import cache

from sqlalchemy import Column, Engine, MetaData, Table, Text, insert, inspect, select, update

from vocabgen.store.database import engine, reading, writing

NAMES = ("token", "session-key")

credentials = Table(
    "credentials",
    MetaData(),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)


def read() -> dict[str, str]:
    """Each secret by name. They are made on first use."""
    with reading(_with_table(engine())) as connection:
        return {row.name: row.value for row in connection.execute(select(credentials))}


def renew(name: str) -> str:
    """Replace a secret."""
    value = secrets.token_hex(24)
    with writing(_with_table(engine())) as connection:
        connection.execute(update(credentials).filter_by(name=name).values(value=value))
    return value


@cache
def _with_table(database: Engine) -> Engine:
    with reading(database) as connection:
        if inspect(connection).has_table(credentials.name):
            return database
    with writing(database) as connection:
        # A process that started at the same moment may have come first.
        if not inspect(connection).has_table(credentials.name):
            credentials.create(connection)
            rows = [{"name": name, "value": secrets.token_hex(24)} for name in NAMES]
            connection.execute(insert(credentials), rows)
    return database
