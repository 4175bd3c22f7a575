"""One row for each item, to open in a spreadsheet."""

import csv
import io

from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.questions import cleaned, pictures_of
from vocabgen.exports.table import Cell, table
from vocabgen.items import ItemSet


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """RFC 4180, after the byte-order mark without which Excel misreads UTF-8."""
    items = cleaned(item_set, losses)
    losses.extend(Loss.described(item) for item in items if pictures_of(item))
    header, *rows = table(items)
    file = io.StringIO()
    # A bare header reads the same whether or not a program strips the mark before it.
    csv.writer(file).writerow(header)
    # Quoted, text stays in one cell where the locale splits at semicolons.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    # A spreadsheet runs such a cell as a formula, quoted or not; an apostrophe makes it text.
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell
