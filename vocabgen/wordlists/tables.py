"""Files to rows of cells: delimited text, Excel workbooks and Word documents."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from vocabgen.errors import InputError, LimitError
from vocabgen.passages.readers.archive import unpack
from vocabgen.passages.readers.sizes import require_size
from vocabgen.wordlists.targets import plain

MAX_FILE_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 100

# The most that the programs themselves allow. Their libraries fill in any number that is stated.
_EXCEL_ROWS, _WORD_COLUMNS = 1_048_576, 63
_OTHER_FORMATS = (".xls", ".ods", ".numbers", ".doc", ".odt", ".rtf", ".pages", ".pdf", ".zip")
_TITLE_STYLES = ("Heading", "Title", "Subtitle")


class Limits(NamedTuple):
    """How much a caller will read."""

    file_bytes: int = MAX_FILE_BYTES
    unpacked_bytes: int = MAX_UNPACKED_BYTES
    rows: int = MAX_ROWS
    cells: int = 20_000_000


LIST_LIMITS = Limits()


class Row(NamedTuple):
    """A row that is not empty, and its number as the user's own program shows it."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


Table = list[Row]


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def read_parts(
    name: str, data: bytes, limits: Limits = LIST_LIMITS, aside: Collection[str] = ()
) -> list[str | Table]:
    """A file's stretches of text and its tables, in order.

    A sheet whose lower-case name is in `aside` is read only if no other sheet holds anything.
    """
    require_size(name, len(data), limits.file_bytes)
    if suffix(name) in _OTHER_FORMATS:
        raise InputError(
            "unknown-format",
            f"{name} is in a format that cannot be read. Save it as .xlsx, .docx, .csv or .txt.",
        )
    if suffix(name) not in (".xlsx", ".xlsm", ".docx"):
        # Imported here, like the Office libraries, to keep typed lists quick to start.
        from vocabgen.passages.readers.plain import text_of

        return [text_of(name, data)]
    word = suffix(name) == ".docx"
    kind = "a Word document" if word else "an Excel workbook"
    with unpack(name, data, kind, limits.unpacked_bytes):
        try:
            # openpyxl warns of each style or feature that it would not save again.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                return _document(data, limits) if word else _workbook(data, limits, aside)
        except (OSError, TypeError) as error:
            # openpyxl's ways of saying that a package holds no workbook, or a malformed one.
            raise ValueError(name) from error


def _workbook(data: bytes, limits: Limits, aside: Collection[str]) -> list[str | Table]:
    from openpyxl import load_workbook

    tables: dict[str, str | Table] = {}
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            # Some programs state a sheet's size wrongly, which would cut rows off.
            sheet.reset_dimensions()
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            texts = ((n, ["" if c is None else str(c) for c in row]) for n, row in rows)
            tables[sheet.title] = _table(islice(texts, _EXCEL_ROWS), limits)
            if next(rows, None):
                raise _too_large(_EXCEL_ROWS, "rows")
    wanted = [table for title, table in tables.items() if title.strip().lower() not in aside]
    return wanted if any(wanted) else list(tables.values())


def _document(data: bytes, limits: Limits) -> list[str | Table]:
    import docx
    from docx.text.paragraph import Paragraph

    document = docx.Document(io.BytesIO(data))
    body = document.element.body
    if len(body) > limits.rows:
        raise _too_large(limits.rows, "rows")
    if body.xpath(f".//w:gridSpan[not(@w:val <= {_WORD_COLUMNS})]"):
        raise _too_large(_WORD_COLUMNS, "columns")
    # A paragraph's own `style` searches all the styles each time.
    titles = {s.style_id for s in document.styles if (s.name or "").startswith(_TITLE_STYLES)}
    parts: list[str | Table] = []
    lines: list[str] = []
    for block in document.iter_inner_content():
        if not isinstance(block, Paragraph):
            rows = ([cell.text for cell in row.cells] for row in block.rows)
            parts += ["\n".join(lines), _table(enumerate(rows, 1), limits)]
            lines = []
        elif block._p.style not in titles:
            lines.append(block.text)
    return [*parts, "\n".join(lines)]


class _Tidied(dict[str, str]):
    """Cells repeat, so each text is tidied once and stored once."""

    def __missing__(self, cell: str) -> str:
        self[cell] = tidy = plain(cell).strip()
        return tidy


def _table(rows: Iterable[tuple[int, list[str]]], limits: Limits) -> Table:
    table, tidied, count = [], _Tidied().__getitem__, 0
    for number, raw in rows:
        if any(cells := list(map(tidied, raw))):
            table.append(Row(number, cells))
        if len(table) > limits.rows:
            raise _too_large(limits.rows, "rows")
        if (count := count + len(cells)) > limits.cells:
            raise _too_large(limits.cells, "cells")
    return table


def _too_large(limit: int, unit: str) -> LimitError:
    return LimitError("too-large", f"The table is over the limit of {limit:,} {unit}.")


def split_table(text: str, limits: Limits = LIST_LIMITS) -> Table:
    """Text as rows, split at whichever separator gives the most rows of one width."""
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)
    sample = text[:20_000]

    def agreeing_rows(separator: str) -> int:
        rows = split_at(sample, separator, limits)
        return max(Counter(len(row.cells) for row in rows if row.filled > 1).values(), default=0)

    return split_at(text, max("\t;,|", key=lambda s: (agreeing_rows(s), s in sample)), limits)


def split_at(text: str, separator: str, limits: Limits) -> Table:
    """Text as rows, for a caller that knows the separator."""
    if text.count(separator) > limits.cells:
        raise _too_large(limits.cells, "cells")
    lines = io.StringIO(text, newline=None)
    # With skipinitialspace, `a, "b"` is read as typed.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _table(enumerate(reader, 1), limits)
    except csv.Error:
        # Typed text need not pair its quotation marks, and a stray one must not swallow rows.
        typed = (
            (number, [cell.strip().strip('"') for cell in line.split(separator)])
            for number, line in enumerate(text.splitlines(), 1)
        )
        return _table(typed, limits)


def width(table: Table) -> int:
    """How many columns are looked at."""
    return min(MAX_COLUMNS, max((len(row.cells) for row in table), default=0))
