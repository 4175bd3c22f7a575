"""Rows as a CSV file that opens safely in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from vocabgen.exports.controls import remove_controls

CSV = "text/csv; charset=utf-8"


def sheet(header: Sequence[object], rows: Iterable[Iterable[object]]) -> bytes:
    """With the byte-order mark that Excel needs, and with text quoted and never a formula."""
    file = io.StringIO()
    # A bare header reads the same whether or not a program strips the mark before it.
    csv.writer(file).writerow(header)
    return file.getvalue().encode("utf-8-sig") + sheet_rows(rows)


def sheet_rows(rows: Iterable[Iterable[object]]) -> bytes:
    """Rows to follow those of a sheet."""
    file = io.StringIO()
    # Quoted, text stays in one cell where the locale splits at semicolons.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return file.getvalue().encode()


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = remove_controls(cell)
    # A spreadsheet runs such a cell as a formula, quoted or not; an apostrophe makes it text.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
