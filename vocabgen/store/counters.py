"""The counters behind numbered rows. A backup carries them, so that no number is used twice.

A pilot names its forms by number, and must not take a new quiz for one that was deleted.
"""

from sqlalchemy import Connection, Table, func, select, text

_LARGEST = 2**31 - 1


def last_id(connection: Connection, table: Table) -> int:
    """The last number handed out, or 0 for a table that may use one again."""
    if not table.kwargs.get("sqlite_autoincrement"):
        return 0
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, 'id')::regclass)"
    return connection.scalar(text(query), {"table": table.name}) or 0


def resume(connection: Connection, table: Table, last: int) -> None:
    """Count on from `last`, or from the table's largest id if that is larger."""
    if not 0 <= last < _LARGEST:
        raise ValueError(last)
    if connection.dialect.name == "postgresql":
        # It does not count the ids that it was given.
        for column in table.primary_key:
            name = connection.scalar(select(func.pg_get_serial_sequence(table.name, column.name)))
            if name and (most := max(last, connection.scalar(select(func.max(column))) or 0)):
                connection.execute(select(func.setval(name, most)))
    elif last:
        values = {"table": table.name, "last": last}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
