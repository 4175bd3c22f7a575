"""Open the database, and bring it up to date."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, OperationalError

from vocabgen import folders
from vocabgen.errors import InputError, SetupError
from vocabgen.store.tables import REVISION

_WRITER_LOCK = int.from_bytes(b"vocabgen")
_PATIENCE_SECONDS = 120
_POLL_SECONDS = 0.001
# One for each of the server's threads.
POOL_SIZE = 12

_prompt_turn = threading.Lock()


def engine() -> Engine:
    """The database at VOCABGEN_DATABASE_URL, or else the SQLite file in the user's folder."""
    default = URL.create("sqlite", database=str(folders.database_file()))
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
def reshaping(database: Engine | None = None) -> Iterator[Connection]:
    """`writing`, for migrations. SQLite does not check foreign keys in it."""
    database = database or engine()
    with ExitStack() as stack:
        if database.dialect.name == "sqlite":
            # It alters a table by dropping it for a copy, and the drop would cascade.
            database = _connect(database.url, "foreign_keys = OFF")
            stack.callback(database.dispose)
        yield stack.enter_context(writing(database))


@contextmanager
def writing_promptly() -> Iterator[Connection]:
    """A short transaction that someone is waiting on, and that is on the disk when it ends.

    On PostgreSQL it overlaps other writers, so select `with_for_update` what must stay true.
    """
    if engine().dialect.name != "sqlite":
        with reading() as connection, connection.begin():
            yield connection
        return
    # Threads queue here, and each is woken the moment that the last has done.
    with _prompt_turn, reading(_prompt_engine(engine())) as connection, connection.begin():
        _take_write_lock(connection)
        yield connection


def _take_write_lock(connection: Connection) -> None:
    # SQLite's own waiting sleeps up to 100 ms at a time, and misses the gaps in a bulk job.
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return
        except OperationalError as error:
            busy = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not busy or time.monotonic() > give_up:
                raise
        time.sleep(_POLL_SECONDS)


@cache
def _prompt_engine(usual: Engine) -> Engine:
    """A pool of its own, which writers that wait for their lock cannot use up."""
    return _connect(usual.url, "synchronous = FULL", "busy_timeout = 0")


@contextmanager
def _explained(url: URL) -> Iterator[None]:
    """Put faults of the disk, the file or the server in plain words, but not our own bugs."""
    try:
        yield
    except DataError as error:
        # PostgreSQL refuses values that SQLite takes.
        raise InputError(
            "bad-value", "A text holds a null character, or a number is too large. Change it."
        ) from error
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
        with reshaping(database) as connection:
            _migrate(connection)
    return database


def _connect(url: URL, *pragmas: str) -> Engine:
    if url.get_backend_name() == "postgresql":
        return create_engine(
            url,
            pool_size=POOL_SIZE,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"connect_timeout": url.query.get("connect_timeout", 10)},
        )
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ArgumentError("give a PostgreSQL server or an SQLite file")
    _create_file(path := Path(str(url.database)).absolute())
    # Parameters are hidden because a logged error must not name a student.
    database = create_engine(
        url, pool_size=POOL_SIZE, hide_parameters=True, connect_args={"timeout": _PATIENCE_SECONDS}
    )

    @event.listens_for(database, "do_connect")
    def locate(_dialect: object, _record: object, file: list[str], flags: dict[str, bool]) -> None:
        # In WAL mode even a reader makes files beside the database, unless it is `immutable`.
        if not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists():
            file[0], flags["uri"] = f"{path.as_uri()}?immutable=1", True

    @event.listens_for(database, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL", *pragmas):
            connection.execute(f"PRAGMA {pragma}")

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
    from vocabgen.store import migrations

    if (revision := _revision(connection)) and not migrations.is_known(revision):
        raise SetupError(
            "database-too-new",
            "The database was written by a newer release of vocabgen. Upgrade vocabgen, or set "
            "VOCABGEN_HOME or VOCABGEN_DATABASE_URL to use another database.",
        )
    migrations.upgrade(connection)
