"""Open the database, and bring it up to date."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from vocabgen import folders
from vocabgen.errors import SetupError
from vocabgen.store.tables import REVISION

MIGRATIONS = Path(__file__).with_name("migrations")
_WRITER_LOCK = int.from_bytes(b"vocabgen")
_PATIENCE_SECONDS = 120


def engine() -> Engine:
    """The database at VOCABGEN_DATABASE_URL, or else the SQLite file in the user's folder."""
    default = URL.create("sqlite", database=str(folders.home().absolute() / "vocabgen.db"))
    return _open(os.environ.get("VOCABGEN_DATABASE_URL") or default)


@contextmanager
def reading(database: Engine | None = None) -> Iterator[Connection]:
    """A connection for queries."""
    database = database or engine()
    with _explained(database.url), database.connect() as connection:
        yield connection


@contextmanager
def writing(database: Engine | None = None) -> Iterator[Connection]:
    """A transaction that no other writer overlaps, so what it has read stays true."""
    with reading(database) as connection, connection.begin():
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")
        yield connection


@contextmanager
def _explained(url: URL) -> Iterator[None]:
    """Put faults of the disk, the file or the server in plain words, but not our own bugs."""
    try:
        yield
    except DBAPIError as error:
        if type(error).__name__ not in ("OperationalError", "DatabaseError"):
            raise
        raise _unusable(url, error.orig) from error


def _unusable(url: URL, cause: object) -> SetupError:
    place = url.database if url.get_backend_name() == "sqlite" else url
    return SetupError("database", f"Cannot use the database {place}: {str(cause).splitlines()[0]}")


@cache
def _open(address: str | URL) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise SetupError("database", "VOCABGEN_DATABASE_URL is not a database URL.") from None
    try:
        database = _connect(url)
    except (ArgumentError, ImportError, OSError, sqlite3.Error) as error:
        raise _unusable(url, error) from error
    with reading(database) as connection:
        current = _revision(connection) == REVISION
    if not current:
        with writing(database) as connection:
            _migrate(connection)
    return database


def _connect(url: URL) -> Engine:
    if url.get_backend_name() == "postgresql":
        return create_engine(url, pool_pre_ping=True)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ArgumentError("give a PostgreSQL server or an SQLite file")
    _create_file(Path(str(url.database)))
    database = create_engine(url, connect_args={"timeout": _PATIENCE_SECONDS})

    @event.listens_for(database, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = NORMAL")

    return database


def _create_file(path: Path) -> None:
    if path.exists():
        return
    from filelock import FileLock

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # SQLite does not wait for a rival when it switches to WAL, so switch before any can see it.
    with FileLock(f"{path}.lock", mode=0o600):
        if not path.exists():
            draft = path.with_name(f"{path.name}.new")
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            draft.replace(path)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if _revision(connection) not in {None, *known}:
        raise SetupError(
            "database-too-new",
            "The database was written by a newer release of vocabgen. Upgrade vocabgen, or set "
            "VOCABGEN_HOME or VOCABGEN_DATABASE_URL to use another database.",
        )
    command.upgrade(config, "head")
