"""Make a folder in the cache so that it appears whole or not at all."""

import os
import shutil
import sqlite3
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from vocabgen import folders
from vocabgen.errors import SetupError

# One request's threads may need a table at once, and are not "another vocabgen". Builds nest.
_building = threading.RLock()


def location(name: str, version: str) -> Path:
    """Where one version of a named folder is kept."""
    return folders.cache() / name / version


def ensure(name: str, version: str, build: Callable[[Path], None]) -> Path:
    """The folder for this version, which `build` fills first if it is missing.

    Nothing is written when the folder exists, so a finished cache may be read-only.
    """
    folder = location(name, version)
    try:
        if not folder.is_dir():
            with _building:
                _build_locked(folder, build)
    except (OSError, sqlite3.OperationalError) as error:
        raise SetupError(
            "cache-unwritable",
            f"Cannot write to {folders.cache()}: {getattr(error, 'strerror', None) or error}. "
            "Make room there, or set VOCABGEN_CACHE to another folder.",
        ) from error
    return folder


def _build_locked(folder: Path, build: Callable[[Path], None]) -> None:
    from filelock import FileLock, Timeout  # Slow to import, and seldom needed.

    shelf = folder.parent
    shelf.mkdir(parents=True, exist_ok=True)
    lock = FileLock(shelf / "lock")
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        sys.stderr.write(f"Waiting for another vocabgen to set up {shelf.name}\n")
        held = lock.acquire()
    with held:
        if folder.is_dir():
            return
        # Only the lock's holder works here, so anything found was left by a killed run.
        work = shelf / "unfinished"
        shutil.rmtree(work, ignore_errors=True)
        draft = work / "draft"
        draft.mkdir(parents=True)
        try:
            build(draft)
            _flush(draft)
            draft.rename(folder)
            _retire_others(folder, work)
        finally:
            shutil.rmtree(work, ignore_errors=True)


def _flush(folder: Path) -> None:
    """After a power cut, the rename must not be on disk without the contents."""
    for file in folder.rglob("*"):
        if file.is_file():
            with file.open("r+b") as stream:
                os.fsync(stream.fileno())


def _retire_others(folder: Path, work: Path) -> None:
    """Old versions are moved before they are deleted, so that none is ever seen half gone."""
    for old in list(folder.parent.iterdir()):
        if old.is_dir() and old not in (folder, work):
            try:
                old.rename(work / f"old-{old.name}")
            except PermissionError:
                continue  # Windows will not move files that a running server has open.
