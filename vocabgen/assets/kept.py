"""What the models said of library sentences and of the thesaurus, kept in the cache folder.

A result is filed under a hash of the whole input and of all that computed it, so none is ever out
of date: one that is no longer asked for just grows old and goes. No text is stored.
"""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVarTuple

import numpy as np
from numpy.typing import NDArray

from vocabgen import folders
from vocabgen.assets.parts import VERSIONS

# Raise this when a kept function would give other numbers for the same arguments.
VERSION = 1
MOST_BYTES = 300_000_000
_WEIGHED_EVERY = 100
_FIND = "SELECT value, dtype FROM result WHERE key = ?"

Array = NDArray[Any]
Arguments = TypeVarTuple("Arguments")

_lock = threading.Lock()


def result(compute: Callable[[*Arguments], Array], *arguments: *Arguments) -> Array:
    """A function's flat array, computed only if no process has kept it. `repr` tells inputs apart.

    A cache that is read-only, full, busy or damaged costs time, and changes no result.
    """
    call = (_makers(), compute.__module__, compute.__name__, arguments)
    key = hashlib.sha256(ascii(call).encode()).digest()[:16]
    with suppress(sqlite3.Error), _lock:
        if row := _database().execute(_FIND, [key]).fetchone():
            return np.frombuffer(row[0], row[1])
    value = compute(*arguments)
    with suppress(sqlite3.Error), _lock:
        _keep(_database(), key, value)
    return value


def _keep(database: sqlite3.Connection, key: bytes, value: Array) -> None:
    row = key, value.tobytes(), value.dtype.str
    newest = database.execute("INSERT INTO result VALUES (?, ?, ?)", row).lastrowid or 0
    if newest % _WEIGHED_EVERY:
        return
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    if (pages - free) * size > MOST_BYTES:
        (oldest,) = database.execute("SELECT min(rowid) FROM result").fetchone()
        going = max((newest - oldest) // 10, 2 * _WEIGHED_EVERY)
        database.execute("DELETE FROM result WHERE rowid < ?", [min(oldest + going, newest)])


@cache
def _makers() -> str:
    """The processor counts too: a cache may be copied to one that rounds differently."""
    libraries = [version(name) for name in ("vocabgen", "onnxruntime", "spacy", "tokenizers")]
    return repr((VERSION, VERSIONS, libraries, np.show_config("dicts")["SIMD Extensions"]))


def _database() -> sqlite3.Connection:
    return _connect(folders.cache() / "kept.sqlite", os.getpid())


# A forked process must not use its parent's connection.
@cache
def _connect(file: Path, _process: int) -> sqlite3.Connection:
    database = sqlite3.connect(file, timeout=0.2, isolation_level=None, check_same_thread=False)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    database.execute("CREATE TABLE IF NOT EXISTS result (key UNIQUE, value, dtype)")
    return database
