"""Where a result goes: standard output, or a file that is replaced only once it is whole."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from vocabgen.errors import InputError
from vocabgen.exports.registry import FORMATS, Format


def choose_format(name: str | None, out: Path | None) -> Format:
    """The format named, or else the one that the file's ending implies."""
    if name or out is None or not out.suffix:
        return FORMATS[name or "text"]
    for entry in FORMATS.values():
        if entry.suffix == out.suffix.lower():
            return entry
    endings = ", ".join(entry.suffix for entry in FORMATS.values())
    raise InputError(
        "bad-format", f"No format ends in {out.suffix}. Use one of {endings}, or give --format."
    )


@contextmanager
def destination(out: Path | None, inputs: Iterable[str]) -> Iterator[BinaryIO]:
    """Open the place for a result. Enter this before the work, so that a bad path fails early."""
    if out is None or str(out) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif out.exists() and not out.is_file():
        # A device or a pipe is written to, never replaced.
        with out.open("wb") as file:
            yield file
    else:
        _refuse_unusable(out, inputs)
        with _replacing(out.resolve()) as file:
            yield file


def _refuse_unusable(out: Path, inputs: Iterable[str]) -> None:
    folder = out.resolve().parent
    if not folder.is_dir():
        raise InputError("bad-file", f"Cannot write {out}: there is no folder {out.parent}.")
    if not os.access(folder, os.W_OK):
        raise InputError("bad-file", f"Cannot write {out}: its folder is read-only.")
    if out.exists() and any(Path(name).exists() and out.samefile(name) for name in inputs):
        raise InputError("bad-file", f"{out} is also an input. Give --out another name.")


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    # A draft in a folder of its own gets the user's usual permissions, unlike a temporary file.
    with TemporaryDirectory(prefix=".vocabgen-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            yield file
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
