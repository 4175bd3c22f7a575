"""The huey queue. A task only wakes a worker: the database says which batch it is to make."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from huey import Huey, RedisHuey, SqliteHuey

from vocabgen import folders
from vocabgen.errors import SetupError
from vocabgen.services.jobs.batch import make_next
from vocabgen.store import jobs as stored
from vocabgen.store.database import reading

# A worker that ends a task is woken by the next, so a long queue would gain nothing.
_MOST_QUEUED = 200


class Queue(NamedTuple):
    """A huey and its one task."""

    huey: Huey
    wake_worker: Any
    faults: tuple[type[Exception], ...]


def redis_url() -> str | None:
    """The Redis server that several machines share, if there is one."""
    return os.environ.get("VOCABGEN_REDIS_URL") or None


@contextmanager
def opened() -> Iterator[Queue]:
    """The queue on Redis, or else in the user's folder, with its failures in plain words."""
    try:
        queue = _open(redis_url(), str(folders.home().absolute()))
    except ImportError:
        raise SetupError("queue", "Redis needs the extra `server` installed.") from None
    except (ValueError, OSError, sqlite3.Error) as error:
        raise SetupError("queue", f"Cannot open the queue of jobs: {error}") from None
    try:
        yield queue
    except queue.faults as error:
        raise SetupError("queue", f"Cannot reach the queue of jobs: {error}") from None


@cache
def _open(url: str | None, home: str) -> Queue:
    faults: tuple[type[Exception], ...]
    if url:
        from redis import ConnectionPool, RedisError

        pool = ConnectionPool.from_url(url, socket_timeout=5, socket_connect_timeout=5)
        huey, faults = RedisHuey("vocabgen", results=False, connection_pool=pool), (RedisError,)
    else:
        folders.home().mkdir(mode=0o700, parents=True, exist_ok=True)
        (file := folders.home() / "queue.db").touch(mode=0o600)
        huey = SqliteHuey("vocabgen", results=False, filename=str(file), fsync=False, timeout=60)
        faults = (sqlite3.Error,)
    return Queue(huey, huey.task()(make_next), faults)


def reachable() -> int:
    """How many tasks are queued, or a SetupError."""
    with opened() as queue:
        return int(queue.huey.pending_count())


def top_up() -> None:
    """Queue a task for each waiting batch that lacks one, as when its worker died."""
    with reading() as connection:
        waiting = min(stored.waiting(connection), _MOST_QUEUED)
    with opened() as queue:
        for _ in range(waiting - queue.huey.pending_count()):
            queue.wake_worker()
