"""A result file as a header and columns, whatever its format."""

import re
from collections import defaultdict

import numpy as np

from vocabgen.analysis.responses import Mask
from vocabgen.errors import InputError, LimitError
from vocabgen.pilots.importing.cells import Cells, whole
from vocabgen.pilots.importing.headings import role, words
from vocabgen.wordlists.tables import Limits, Table, read_parts, split_at

LIMITS = Limits(file_bytes=100_000_000, unpacked_bytes=100_000_000, rows=2_000_000)
MAX_ITEMS = 5_000

_OPENING_ROWS, _OPENING_CHARACTERS = 30, 200_000


def table_of(name: str, data: bytes) -> tuple[Table, list[str]]:
    """The file's largest table, and a statement if it has others."""
    parts = read_parts(name, data, LIMITS)
    tables = [part for part in parts if part and not isinstance(part, str)]
    if not tables:
        text = "\n".join(part for part in parts if isinstance(part, str))
        text = re.sub(r"\Asep=.(?=[\r\n])", "", text)
        tables = [split_at(text, _separator(text), LIMITS)]
    table = max(tables, key=lambda table: sum(len(row.cells) for row in table))
    if not table:
        raise InputError("empty-file", f"{name} is empty.")
    note = f"The file has {len(tables)} tables. Only the largest was read."
    return table, [note] * (len(tables) > 1)


def _separator(text: str) -> str:
    """The one that most opening lines have most of. Passages and decimals hold commas too."""
    opening = re.sub(r'"[^"]*("|\Z)', "", text[:_OPENING_CHARACTERS])
    lines = [line for line in opening.splitlines() if line.strip()][:_OPENING_ROWS]

    def regularity(separator: str) -> tuple[int, int]:
        counts = [count for line in lines if (count := line.count(separator))]
        return len(counts), max(map(counts.count, counts), default=0)

    return max("\t;,|", key=regularity)


class Grid:
    """The rows under the header, less those that have been left out."""

    def __init__(self, name: str, table: Table) -> None:
        start = _header_place(table)
        header, rows = list(map(whole, table[start].cells)), table[start + 1 :]
        if _holds_answers(header):
            header, rows = [f"Q{n}" for n in range(1, len(header) + 1)], table[start:]
        rows = [row for row in rows if row.cells != header]
        if not rows:
            raise InputError("no-students", f"{name} has no rows of answers under a header.")
        # A platform gives each item up to five columns.
        if len(header) > 6 * MAX_ITEMS or len(header) * len(rows) > LIMITS.cells:
            raise too_large(name)
        cells, width = [], len(header)
        for row in rows:
            if len(row.cells) == width:
                cells += row.cells
            elif any(row.cells[width:]):
                raise InputError(
                    "bad-row",
                    f"Row {row.number} of {name} has more cells than the header. Give every "
                    "column a heading, and put quotation marks round a cell that holds a comma.",
                )
            else:
                cells += map(row.cell, range(width))
        self.name = name
        self.header = header
        self.columns = [Cells.of(cells[place::width]) for place in range(width)]
        self.rows = np.array([row.number for row in rows])
        self.left_out: dict[str, list[int]] = defaultdict(list)

    def find(self, pattern: str) -> int | None:
        """The first column whose heading's `words` fit."""
        return next((n for n, h in enumerate(self.header) if re.fullmatch(pattern, words(h))), None)

    def column(self, pattern: str) -> Cells | None:
        place = self.find(pattern)
        return None if place is None else self.columns[place]

    def roles(self, places: range | list[int]) -> dict[str, Cells]:
        """The first of these columns to have each role."""
        found = [(role(self.header[place]), self.columns[place]) for place in reversed(places)]
        return {name: cells for name, cells in found if name and cells.counts()}

    def drop(self, rows: Mask, reason: str | None) -> None:
        """Leave rows out, and keep the reason for the reader unless there is none to give."""
        if rows.any():
            if reason:
                self.left_out[reason] += self.rows[rows].tolist()
            self.rows = self.rows[~rows]
            self.columns = [column.take(~rows) for column in self.columns]


def too_large(name: str) -> LimitError:
    return LimitError(
        "too-large",
        f"{name} is over the limit of {MAX_ITEMS:,} items or {LIMITS.cells:,} cells. Split it.",
    )


def _header_place(table: Table) -> int:
    """A title fills few cells. R leaves the first heading empty."""
    opening = table[:_OPENING_ROWS]
    fullest = max(row.filled for row in opening)
    return next(
        place
        for place, row in enumerate(opening)
        if row.filled + (not row.cells[0]) >= 0.7 * fullest
    )


def _holds_answers(cells: list[str]) -> bool:
    """Headings may be 1, 2, 3 or A, B, C, but those do not repeat."""
    filled = [cell for cell in cells if cell]
    return all(len(cell) == 1 or cell == "NA" for cell in filled) and (
        len(set(filled)) < len(filled) or "0" in filled[1:]
    )
