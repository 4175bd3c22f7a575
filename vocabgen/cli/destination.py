"""Where a result goes: standard output, or a file that is replaced only once it is whole."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from vocabgen.cli.terminal import tell
from vocabgen.errors import InputError
from vocabgen.exports.registry import FORMATS, Format

if TYPE_CHECKING:
    from vocabgen.exports.losses import Loss
    from vocabgen.exports.options import Options
    from vocabgen.exports.registry import Export

# Of the formats that share an ending, the one that the ending alone means.
USUAL = {".txt": "text", ".xlsx": "xlsx"}

_FLAGS = (
    click.option(
        "--format",
        "format_name",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="NAME",
        help=f"{', '.join(FORMATS)}. By default, what the ending of --out implies, or text.",
    ),
    click.option(
        "--out",
        type=click.Path(dir_okay=False, writable=True, allow_dash=True, path_type=Path),
        help="Write to this file.",
    ),
    click.option("--title", metavar="TEXT", help="The name of the quiz, category or deck."),
    click.option(
        "--part",
        type=click.Choice(["both", "worksheet", "key"], case_sensitive=False),
        help="What text, html and docx hold (both).",
    ),
    click.option("--h5p-version", metavar="N.N", help="Your site's H5P Question Set (1.20)."),
)


def export_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `format_name`, `out`, and the `title`, `part` and `h5p_version` of Options."""
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def export_options(**flags: Any) -> "Options":
    """The settings, from those flags that were given."""
    from vocabgen.cli.validating import given
    from vocabgen.exports.options import Options

    return given(Options, flags)


def choose_format(name: str | None, out: Path | None) -> Format:
    """The format named, or else the one that the file's ending implies."""
    chosen = FORMATS[name or "text"] if name or not (out and out.suffix) else _implied(out)
    if chosen.binary and (out is None or str(out) == "-") and sys.stdout.isatty():
        raise InputError(
            "bad-format",
            f"A terminal cannot show {chosen.name}. Give --out quiz{chosen.suffix} to save it.",
        )
    return chosen


def _implied(out: Path) -> Format:
    suffix = out.suffix.lower()
    fitting = [entry.name for entry in FORMATS.values() if entry.suffix == suffix]
    # A name such as quiz.gift, quiz.gift.txt or quiz.canvas.zip says which it is.
    if not fitting and suffix[1:] in FORMATS:
        return FORMATS[suffix[1:]]
    for name in (Path(out.stem).suffix.lower()[1:], USUAL.get(suffix)):
        if name in fitting:
            return FORMATS[name]
    if len(fitting) == 1:
        return FORMATS[fitting[0]]
    if fitting:
        raise InputError(
            "bad-format", f"Several formats end in {suffix}. Give --format {' or '.join(fitting)}."
        )
    endings = ", ".join(dict.fromkeys(entry.suffix for entry in FORMATS.values()))
    raise InputError(
        "bad-format", f"No format ends in {out.suffix}. Use one of {endings}, or give --format."
    )


def write_export(file: BinaryIO, export: "Export") -> None:
    """Write the file, and tell what it could not hold."""
    write_pieces(file, [export.content], export.losses)


def write_pieces(file: BinaryIO, pieces: Iterable[bytes], losses: "list[Loss]") -> None:
    """Write each piece as it comes, and then tell of the losses."""
    from vocabgen.exports.losses import summarise

    for piece in pieces:
        file.write(piece)
        file.flush()
    for line in summarise(losses):
        tell(f"Note: {line}")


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
