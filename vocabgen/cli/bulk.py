"""`generate --requests`: one request a line in, one reply a line out."""

import codecs
from collections.abc import Iterator
from typing import IO, BinaryIO

import click
from pydantic_core import from_json, to_json

from vocabgen.cli.cores import WORTH_PROCESSES, spread
from vocabgen.cli.progress import progress
from vocabgen.cli.terminal import tell
from vocabgen.errors import InputError, SourceError
from vocabgen.exports.controls import escape_controls
from vocabgen.items import Request
from vocabgen.passages.readers.decoding import decode
from vocabgen.services.generating import generate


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
        return generate(_parse(line)).model_dump_json(), None
    except (InputError, SourceError) as error:
        return to_json(error.body()).decode(), f"Line {number}: {error.message}"


def _lines(file: IO[bytes]) -> Iterator[str]:
    first = file.readline()
    # PowerShell writes UTF-16, whose lines cannot be told apart as bytes.
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield from decode(first + file.read()).split("\n")
    else:
        yield decode(first)
        yield from map(decode, file)


def _parse(line: str) -> Request:
    try:
        # Unlike the standard parser, this one refuses deep nesting and lone surrogates.
        fields = from_json(line.strip(), allow_inf_nan=False)
    except ValueError as error:
        raise InputError("bad-json", f"The line is not valid JSON: {error}.") from None
    return Request.parse(fields)
