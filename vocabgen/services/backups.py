"""Back everything up, and restore it. The token and the session key stay out."""

import math
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pydantic import Field
from sqlalchemy import Connection

from vocabgen import folders
from vocabgen.errors import InputError
from vocabgen.items import Model
from vocabgen.passages.readers.archive import MAX_UNPACKED_BYTES
from vocabgen.services.settings import OPERATOR_ONLY
from vocabgen.store import settings, snapshots
from vocabgen.store.database import reshaping

SUFFIX = ".vocabgen.gz"


class Restored(Model):
    """What a restore did."""

    rows: int
    safety_copy: str = Field(description="A backup of what was there before, on the server.")


def back_up(file: IO[bytes]) -> int:
    """Write the database as it is at one moment. Returns the number of rows."""
    with snapshots.steady() as connection:
        return snapshots.dump(connection, file)


def restore(name: str, file: IO[bytes], operator: bool = False) -> Restored:
    """Replace everything, or nothing. Only the command line may say that it is `operator`."""
    snapshot = snapshots.Snapshot(name, file, math.inf if operator else MAX_UNPACKED_BYTES)
    with reshaping() as connection, _safety_copy(connection) as copy:
        kept = {each: settings.read(connection, each) for each in OPERATOR_ONLY if not operator}
        rows = snapshot.load(connection)
        for setting, value in kept.items():
            settings.write(connection, setting, value)
    return Restored(rows=rows, safety_copy=str(copy))


def require_replaceable(name: str, file: IO[bytes]) -> None:
    """Refuse to write a backup over anything but an empty file or another backup."""
    if file.read(1):
        file.seek(0)
        try:
            snapshots.Snapshot(name, file)
        except InputError:
            raise InputError(
                "bad-file", f"{name} exists and is no backup. Give another name."
            ) from None


def dated(stem: str) -> str:
    """The start of a backup's name."""
    return f"{stem}-{time.strftime('%Y-%m-%d-%H%M%S')}"


@contextmanager
def _safety_copy(connection: Connection) -> Iterator[Path]:
    """A restore that fails changes nothing, so it leaves no copy, least of all half of one."""
    folder = folders.home().absolute() / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # mkstemp makes a file that only its owner can read.
    descriptor, name = tempfile.mkstemp(SUFFIX, f"{dated('before-restore')}-", folder)
    try:
        with os.fdopen(descriptor, "wb") as file:
            snapshots.dump(connection, file)
            file.flush()
            os.fsync(descriptor)
        yield Path(name)
    except BaseException:
        Path(name).unlink()
        raise
