"""`generate --requests`: one request a line in, one reply a line out."""

import codecs
from collections.abc import Iterator
from functools import partial
from typing import IO, BinaryIO

import click
from pydantic_core import to_json

from vocabgen.cli.cores import WORTH_PROCESSES, spread
from vocabgen.cli.progress import progress
from vocabgen.cli.terminal import tell
from vocabgen.errors import InputError, SourceError
from vocabgen.exports.controls import escape_controls
from vocabgen.items import Request
from vocabgen.passages.readers.decoding import decode
from vocabgen.passages.readers.sizes import require_size
from vocabgen.services.generating import generate
from vocabgen.services.request_json import read_request

MAX_LINE_BYTES = 32_000_000


def answer_requests(name: str, out: BinaryIO) -> None:
    """Answer each line as it arrives, so that a script can wait for its reply."""
    with click.open_file(name, "rb") as file:
        lines = ((number, line) for number, line in enumerate(_lines(file), 1) if line.strip())
        # A file, unlike a pipe, is all there, so its requests can be answered side by side.
        whole = list(lines) if file.seekable() else None
        answers = map(_answer, lines) if whole is None else spread(_answer, whole, WORTH_PROCESSES)
        with progress(len(whole) if whole else None, "request") as bar:
            for answer, complaint in answers:
                bar.clear()
                if complaint:
                    tell(complaint)
                out.write(f"{escape_controls(answer)}\n".encode())
                out.flush()
                bar.update()


def _answer(numbered: tuple[int, str]) -> tuple[str, str | None]:
    """A line's reply, and what to tell a person if it is an error."""
    number, line = numbered
    try:
        request = Request.parse(read_request("The line", line.strip()))
        return generate(request).model_dump_json(), None
    except (InputError, SourceError) as error:
        return to_json(error.body()).decode(), f"Line {number}: {error.message}"


def _lines(file: IO[bytes]) -> Iterator[str]:
    lines = map(_whole, iter(partial(file.readline, MAX_LINE_BYTES + 1), b""))
    first = next(lines, b"")
    # PowerShell writes UTF-16, whose lines cannot be told apart as bytes.
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield from decode(first + b"".join(lines)).split("\n")
    else:
        yield decode(first)
        yield from map(decode, lines)


def _whole(line: bytes) -> bytes:
    require_size("A line of requests", len(line), MAX_LINE_BYTES)
    return line
