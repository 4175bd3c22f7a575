"""The whole database as gzipped JSON lines, which SQLite and PostgreSQL can both take back.

The first line names the schema's revision. Each table is a line with its columns and then a line
for each row. Gzip's own checksum shows a file that was cut short.
"""

import gzip
import json
import math
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from typing import IO, Any

from sqlalchemy import JSON, Connection, LargeBinary, MetaData, insert, inspect, select
from sqlalchemy.exc import DataError, IntegrityError, ProgrammingError, StatementError

from vocabgen.errors import InputError, LimitError
from vocabgen.store import counters
from vocabgen.store.database import reading
from vocabgen.store.tables import REVISION, whole_schema
from vocabgen.versions import too_new

_FORMAT = "vocabgen-backup"
MAX_ROW_BYTES = 250_000_000
_ROWS = 100
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError)


@contextmanager
def steady() -> Iterator[Connection]:
    """A connection that sees the database as at one moment, and holds up no writer."""
    with reading() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


def dump(connection: Connection, file: IO[bytes]) -> int:
    """Write every table, parents first. Returns the number of rows."""
    rows = 0
    with gzip.GzipFile("", "wb", 4, file) as packed:

        def write(*lines: object) -> None:
            packed.write(
                "".join(f"{json.dumps(line, default=_base64)}\n" for line in lines).encode()
            )

        write({"format": _FORMAT, "revision": REVISION})
        for table in whole_schema().sorted_tables:
            last = counters.last_id(connection, table)
            write({"table": table.name, "columns": table.columns.keys(), "last_id": last})
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=_ROWS)
            for part in connection.execute(query).partitions():
                write(*map(list, part))
                rows += len(part)
    return rows


def _base64(value: bytes) -> str:
    return b64encode(value).decode()


class Snapshot:
    """A backup that is open for reading, and whose revision this release knows."""

    def __init__(self, name: str, file: IO[bytes], limit: float = math.inf) -> None:
        from vocabgen.store import migrations

        self.name, self._packed = name, gzip.GzipFile("", "rb", fileobj=file)
        self._lines = self._read(limit)
        header = next(self._lines, None)
        if not isinstance(header, dict) or header.get("format") != _FORMAT:
            raise self._damaged()
        self.revision = str(header.get("revision"))
        if not migrations.is_known(self.revision):
            raise too_new(name)

    def load(self, connection: Connection) -> int:
        """Put the backup in place of all that is there, in the caller's `reshaping`."""
        from vocabgen.store import migrations

        whole_schema().drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        # A PostgreSQL database may hold other programs' tables, which a file must not reach.
        foreign = {*inspect(connection).get_table_names(), "alembic_version"}
        migrations.upgrade(connection, self.revision)
        schema = MetaData()
        schema.reflect(connection, only=lambda name, _: name not in foreign)
        for column in (column for table in schema.tables.values() for column in table.columns):
            if isinstance(column.type, JSON):
                # Else an empty cell would come back as the JSON value `null`.
                column.type = JSON(none_as_null=bool(column.nullable))
        try:
            rows = self._fill(connection, schema)
        except InputError:
            raise
        except (IntegrityError, DataError, ProgrammingError) as error:
            raise self._damaged(str(error.orig).splitlines()[0]) from None
        except StatementError as error:
            # A full disk is no fault of the file's.
            if type(error) is not StatementError:
                raise
            raise self._damaged() from None
        except (KeyError, TypeError, ValueError, OverflowError):
            raise self._damaged() from None
        migrations.upgrade(connection)
        return rows

    def _fill(self, connection: Connection, schema: MetaData) -> int:
        rows, waiting = 0, dict(schema.tables)
        heading: dict[str, Any] = {}
        last_ids = {}
        for is_heading, lines in groupby(self._lines, lambda line: isinstance(line, dict)):
            if is_heading:
                for heading in lines:
                    last_ids[waiting.pop(heading["table"])] = int(heading.get("last_id", 0))
                continue
            table = schema.tables[heading["table"]]
            binary = [c for c in heading["columns"] if isinstance(table.c[c].type, LargeBinary)]
            while part := list(islice(lines, _ROWS)):
                values = [dict(zip(heading["columns"], line, strict=True)) for line in part]
                for row in values:
                    row.update({c: b64decode(row[c]) for c in binary if row[c] is not None})
                connection.execute(insert(table), values)
                rows += len(values)
        if waiting:
            raise self._damaged(f"it lacks the table {min(waiting)}")
        if connection.dialect.name == "sqlite" and (
            orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()
        ):
            raise self._damaged(f"{orphan.table} names a row that {orphan.parent} lacks")
        for table, last in last_ids.items():
            counters.resume(connection, table, last)
        return rows

    def _read(self, limit: float) -> Iterator[Any]:
        try:
            while line := self._packed.readline(MAX_ROW_BYTES + 1):
                if self._packed.tell() > limit:
                    raise LimitError(
                        "too-large",
                        f"Unpacked, {self.name} is over the limit of {limit / 1e6:g} MB. "
                        "Restore it from a terminal, with `vocabgen restore`.",
                    )
                if len(line) > MAX_ROW_BYTES:
                    raise self._damaged(f"a row is over the limit of {MAX_ROW_BYTES / 1e6:g} MB")
                yield json.loads(line)
        except InputError:
            raise
        except _DAMAGE:
            raise self._damaged() from None

    def _damaged(self, cause: str = "") -> InputError:
        return InputError(
            "bad-backup",
            f"{self.name} is not a whole vocabgen backup"
            f"{f' ({cause})' if cause else ''}. Nothing was changed.",
        )
