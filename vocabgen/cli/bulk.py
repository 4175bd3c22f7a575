"""`generate --requests`: one request a line in, one reply a line out."""

import codecs
from collections.abc import Iterator
from typing import IO, BinaryIO

import click
from pydantic_core import from_json, to_json

from vocabgen.cli.terminal import tell
from vocabgen.errors import InputError, SourceError
from vocabgen.exports.controls import escape_controls
from vocabgen.items import Request
from vocabgen.passages.readers.decoding import decode
from vocabgen.services.generating import generate


def answer_requests(name: str, out: BinaryIO) -> None:
    """Answer each line as it arrives, so that a script can wait for its reply."""
    with click.open_file(name, "rb") as file:
        for number, line in enumerate(_lines(file), 1):
            if not line.strip():
                continue
            try:
                answer = generate(_parse(line)).model_dump_json()
            except (InputError, SourceError) as error:
                tell(f"Line {number}: {error.message}")
                answer = to_json(error.body()).decode()
            out.write(f"{escape_controls(answer)}\n".encode())
            out.flush()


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
