"""Results to standard output and messages to standard error, in UTF-8 whatever the locale."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

import click

from vocabgen.exports.controls import escape_controls, remove_controls

text_or_json = click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
)


def show(text: str) -> None:
    """Print a result."""
    _write(sys.stdout, text)


def tell(message: str) -> None:
    """Print a message."""
    _write(sys.stderr, message)


def show_json(value: object) -> None:
    """Print records, or lists and mappings of them, as JSON."""
    from pydantic_core import to_jsonable_python

    show(escape_controls(json.dumps(to_jsonable_python(value), indent=2, ensure_ascii=False)))


def show_table(rows: Iterable[Sequence[object]]) -> None:
    """Print rows in aligned columns, each row on one line."""
    table = [["" if cell is None else " ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    show("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table))


def _write(stream: TextIO, text: str) -> None:
    stream.flush()
    stream.buffer.write(f"{remove_controls(text)}\n".encode())
    stream.buffer.flush()
