"""The files that go beside the responses: a design, students' groups, and calibrations."""

import csv
import io
import re
from collections.abc import Sequence
from math import isnan

from pydantic import ValidationError

from vocabgen.errors import InputError, LimitError
from vocabgen.passages.readers.decoding import decode
from vocabgen.passages.readers.sizes import require_size
from vocabgen.pilots.importing.cells import number
from vocabgen.pilots.importing.grid import LIMITS, MAX_ITEMS, Grid, table_of
from vocabgen.pilots.importing.headings import SUMMARY, role, words
from vocabgen.pilots.importing.keys import item_key
from vocabgen.pilots.importing.wording import listed, quoted
from vocabgen.pilots.item_analysis.case import Design
from vocabgen.pilots.item_analysis.records import ItemAnalysis

MAX_FEATURES, LARGEST = 50, 1e9
_NOTES = re.compile(r"(note|comment|remark)s?$", re.IGNORECASE)
_PARAMETERS = {"a": "a|slope|discrimination", "b": "b|difficulty", "c": "c|guessing"}


def read_design(name: str, data: bytes, items: Sequence[str]) -> Design:
    """A row for each item: its name, and then a number for each feature."""
    grid = _grid(name, data)
    named = _item_place(grid)
    features = [n for n, h in enumerate(grid.header) if n != named and h and not _NOTES.match(h)]
    places = {grid.header[place]: place for place in features}
    if len(places) > MAX_FEATURES:
        raise LimitError("too-large", f"A design has at most {MAX_FEATURES} features.")
    if not places or len(places) < len(features):
        raise InputError(
            "bad-design", f"{name} needs a column of items, and a named column for each feature."
        )
    rows = {item_key(item): row for item, row in _numbers(grid, named, places).items()}
    # A sitting's items have only ids for names, so their numbers will do.
    numbered = not any(item_key(item) in rows for item in items)
    keys = [str(n) if numbered else item_key(item) for n, item in enumerate(items, 1)]
    if not rows.keys() & set(keys):
        raise InputError(
            "bad-design", f"{name} names none of the items, such as {quoted(items[0])}."
        )
    return {item: rows[key] for item, key in zip(items, keys, strict=True) if key in rows}


def read_groups(name: str, data: bytes, heading: str | None, students: int) -> list[str | None]:
    """A row for each student, in the order of the responses."""
    grid = _grid(name, data)
    only = heading is None and len(grid.header) == 1
    groups = grid.columns[0 if only else _place(grid, heading or "group")].tolist()
    if len(groups) != students:
        raise InputError(
            "bad-groups",
            f"{name} has {len(groups):,} rows, but {students:,} students have answers. Give one "
            "row each, or put the column in the responses.",
        )
    return [None if group in ("", "NA") else group for group in groups]


def with_groups_as_classes(name: str, data: bytes, heading: str) -> bytes:
    """The responses as CSV, with one column headed `class`, so that each student carries it."""
    table = table_of(name, data)[0]
    grid = Grid(name, table)
    chosen = _place(grid, heading)
    header = ["notes" if role(cell) == "class" else cell for cell in grid.header]
    header[chosen] = "class"
    lines = io.StringIO()
    writer = csv.writer(lines)
    # The empty rows keep the numbers by which the reader names rows.
    writer.writerows([[]] * (grid.rows[0] - 2) + [header])
    last = grid.rows[0] - 1
    for row, *cells in zip(grid.rows, *(column.tolist() for column in grid.columns), strict=True):
        writer.writerows([[]] * (row - last - 1) + [cells])
        last = row
    return lines.getvalue().encode()


def read_calibration(name: str, data: bytes) -> Design:
    """A table of `item,a,b,c`, or the JSON of an analysis that holds a model."""
    if name.lower().endswith(".json"):
        return _from_analysis(name, data)
    grid = _grid(name, data)
    places = {p: n for p, pattern in _PARAMETERS.items() if (n := grid.find(pattern)) is not None}
    if "b" not in places:
        raise InputError("bad-parameters", f"{name} needs the columns item, b and perhaps a and c.")
    grid.drop(grid.columns[places["b"]].where(lambda cell: cell in ("", "NA")), None)
    rows = _numbers(grid, _item_place(grid), places)
    for item, row in rows.items():
        if not (0 < abs(row.get("a", 1)) <= 100 and 0 <= row.get("c", 0) < 1):
            raise InputError(
                "bad-parameters",
                f"In {name}, {quoted(item)} needs an a that is not 0 and at most 100 in size, and "
                "a c from 0 to under 1.",
            )
    return rows


def _from_analysis(name: str, data: bytes) -> Design:
    require_size(name, len(data), LIMITS.file_bytes)
    try:
        sections = ItemAnalysis.model_validate_json(decode(data)).sections
        (model,) = (sections[m] for m in ("1pl", "2pl", "3pl") if m in sections)
        rows = model.tables["parameters"].rows
        # An item with a note has no estimates, or none that converged.
        return {
            str(row["item"]): {p: float(row[p] or 0) for p in _PARAMETERS if p in row}
            for row in rows
            if not row["note"]
        }
    except (ValidationError, ValueError, KeyError):
        raise InputError(
            "bad-parameters",
            f"{name} is not the JSON of an analysis with just one of 1pl, 2pl and 3pl. Make it "
            "with `vocabgen analyze --with 2pl --format json`.",
        ) from None


def _grid(name: str, data: bytes) -> Grid:
    return Grid(name, table_of(name, data)[0])


def _item_place(grid: Grid) -> int:
    return grid.find(r"items?( id| name)?|question") or 0


def _place(grid: Grid, heading: str) -> int:
    headings = [words(cell) for cell in grid.header]
    if words(heading) not in headings:
        known = listed([quoted(cell) for cell in grid.header])
        raise InputError(
            "bad-groups", f"{grid.name} has no column {quoted(heading)}. It has {known}."
        )
    return headings.index(words(heading))


def _numbers(grid: Grid, named: int, places: dict[str, int]) -> dict[str, dict[str, float]]:
    if len(grid.rows) > MAX_ITEMS:
        raise LimitError("too-large", f"{grid.name} is over the limit of {MAX_ITEMS:,} items.")
    table: dict[str, dict[str, float]] = {}
    for row, item in enumerate(grid.columns[named].tolist()):
        cells = {heading: grid.columns[place][row] for heading, place in places.items()}
        # A footnote, or a row of totals.
        if not any(cells.values()) or (row == len(grid.rows) - 1 and SUMMARY.fullmatch(item)):
            continue
        if not item or item in table:
            raise InputError(
                "bad-row",
                f"Row {grid.rows[row]} of {grid.name} needs an item's name, which no other row "
                f"has, under {quoted(grid.header[named])}.",
            )
        table[item] = {heading: number(cell.replace("−", "-")) for heading, cell in cells.items()}
        for heading, value in table[item].items():
            if isnan(value) or abs(value) > LARGEST:
                raise InputError(
                    "bad-row",
                    f"Row {grid.rows[row]} of {grid.name} has {quoted(cells[heading])} under "
                    f"{quoted(heading)}. Give a number, of at most a billion.",
                )
    return table
