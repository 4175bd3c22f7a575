"""Files to rows of cells: delimited text, Excel workbooks and Word documents."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from vocabgen.errors import InputError, LimitError
from vocabgen.passages.readers.archive import unpack
from vocabgen.wordlists.targets import plain

MAX_FILE_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 100

_OTHER_FORMATS = (".xls", ".ods", ".numbers", ".doc", ".odt", ".rtf", ".pages", ".pdf", ".zip")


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


def read_parts(name: str, data: bytes) -> list[str | Table]:
    """A file's stretches of text and its tables, in order."""
    if len(data) > MAX_FILE_BYTES:
        raise LimitError("too-large", f"{name} is over the limit of {MAX_FILE_BYTES / 1e6:g} MB.")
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
    with unpack(name, data, "a Word document" if word else "an Excel workbook") as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise LimitError(
                "too-large", f"{name} unpacks to over the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB."
            )
        try:
            return _document(data) if word else _workbook(data)
        except (OSError, TypeError) as error:
            # openpyxl's ways of saying that a package holds no workbook, or a malformed one.
            raise ValueError(name) from error


def _workbook(data: bytes) -> list[str | Table]:
    from openpyxl import load_workbook

    tables: list[str | Table] = []
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            # Some programs state a sheet's size wrongly, which would cut rows off.
            sheet.reset_dimensions()
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            tables.append(
                _table((n, ["" if c is None else str(c) for c in row]) for n, row in rows)
            )
    return tables


def _document(data: bytes) -> list[str | Table]:
    import docx
    from docx.text.paragraph import Paragraph

    parts: list[str | Table] = []
    lines: list[str] = []
    for block in docx.Document(io.BytesIO(data)).iter_inner_content():
        if not isinstance(block, Paragraph):
            rows = ([cell.text for cell in row.cells] for row in block.rows)
            parts += ["\n".join(lines), _table(enumerate(rows, 1))]
            lines = []
        elif not (block.style and block.style.name.startswith(("Heading", "Title", "Subtitle"))):
            lines.append(block.text)
    return [*parts, "\n".join(lines)]


def _table(rows: Iterable[tuple[int, list[str]]]) -> Table:
    table = []
    for number, cells in rows:
        row = Row(number, [plain(cell).strip() for cell in cells])
        if row.filled:
            table.append(row)
        if len(table) > MAX_ROWS:
            raise LimitError("too-large", f"The list is over the limit of {MAX_ROWS:,} rows.")
    return table


def split_table(text: str) -> Table:
    """Text as rows, split at whichever separator gives the most rows of one width."""
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)
    sample = text[:20_000]

    def agreeing_rows(separator: str) -> int:
        widths = Counter(len(row.cells) for row in _split(sample, separator) if row.filled > 1)
        return max(widths.values(), default=0)

    return _split(text, max("\t;,|", key=lambda s: (agreeing_rows(s), s in sample)))


def _split(text: str, separator: str) -> Table:
    lines = io.StringIO(text, newline=None)
    # With skipinitialspace, `a, "b"` is read as typed.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _table((reader.line_num, cells) for cells in reader)
    except csv.Error:
        # Typed text need not pair its quotation marks, and a stray one must not swallow rows.
        return _table(
            (number, [cell.strip().strip('"') for cell in line.split(separator)])
            for number, line in enumerate(text.splitlines(), 1)
        )


def width(table: Table) -> int:
    """How many columns are looked at."""
    return min(MAX_COLUMNS, max((len(row.cells) for row in table), default=0))
