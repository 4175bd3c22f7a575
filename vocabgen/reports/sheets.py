"""Rows as a CSV file that opens safely in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from vocabgen.exports.controls import remove_controls

CSV = "text/csv; charset=utf-8"


def sheet(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """With the byte-order mark that Excel needs, and with text quoted and never a formula."""
    file = io.StringIO()
    csv.writer(file).writerow(header)
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = remove_controls(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
