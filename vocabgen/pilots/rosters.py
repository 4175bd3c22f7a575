"""A class list, however it was saved or pasted: names, and perhaps codes and outside scores."""

import re
from collections import defaultdict
from typing import NamedTuple

from vocabgen.errors import InputError, LimitError
from vocabgen.pilots.codes import MAX_NAME, code_key, name_key, tidy
from vocabgen.pilots.roster_columns import NO_SCORE, NUMBER, Layout, find_layout
from vocabgen.wordlists.tables import Row, Table, read_parts, split_table
from vocabgen.wordlists.targets import plain

MAX_STUDENTS = 5_000
MAX_PASTED = 1_000_000

_BULLET = re.compile(r"^(?:[-*•·–]\s*|\d+[.)]\s+)(?=\D)")
_SUMMARY = re.compile(r"(?:class )?(?:total|average|mean|median|points possible)\b:?.*", re.I)


class Entry(NamedTuple):
    """One student of a class list."""

    name: str
    code: str | None = None
    outside_score: float | None = None


class Roster(NamedTuple):
    """The students read, and what the teacher should know of the reading."""

    entries: list[Entry]
    notes: list[str]


def read_roster(name: str, data: bytes) -> Roster:
    """The students in a text, CSV, Excel or Word file."""
    parts = read_parts(name, data)
    tables = [part for part in parts if part and not isinstance(part, str)]
    if not tables:
        return split_roster("\n".join(part for part in parts if isinstance(part, str)))
    headed = [table for table in tables if find_layout(table, guess=False)]
    roster = _from_table((headed or tables)[0])
    if len(tables) > 1:
        place = tables.index((headed or tables)[0]) + 1
        roster.notes.append(f"The file has {len(tables)} tables. Only number {place} was read.")
    return roster


def split_roster(text: str) -> Roster:
    """The students in pasted text: one a line, or all on one line with commas between."""
    if len(text) > MAX_PASTED:
        raise LimitError("too-large", f"The list is over the limit of {MAX_PASTED:,} characters.")
    table = split_table(plain(text))
    if len(table) == 1 and table[0].filled > 2 and not any(map(NUMBER.fullmatch, table[0].cells)):
        names = [cell for cell in table[0].cells if cell]
        if not find_layout(table, guess=False) and all(" " in n or n.isalpha() for n in names):
            table = [Row(1, [name]) for name in names]
    return _from_table(table)


def _from_table(table: Table) -> Roster:
    layout = find_layout(table)
    rows = [row for row in table[layout.first :] if row.cells != layout.header] if layout else []
    if len(rows) > MAX_STUDENTS:
        raise LimitError("too-large", f"A class is limited to {MAX_STUDENTS:,} students.")
    notes = list(layout.notes) if layout else []
    read = _entries(rows, layout, notes) if layout else []
    if not read:
        raise InputError("empty-roster", "The list holds no names. Put one student on each line.")
    return Roster(_without_repeats(read, notes), notes)


def _entries(rows: Table, layout: Layout, notes: list[str]) -> list[tuple[int, Entry]]:
    def cell(row: Row, column: int | None) -> str:
        return "" if column is None else tidy(row.cell(column))

    decimal_comma = any(re.search(r",(\d\d?|\d{4,})$", cell(row, layout.score)) for row in rows)
    read = []
    for row in rows:
        code = cell(row, layout.code).removeprefix("'")
        name = _BULLET.sub("", tidy(" ".join(row.cell(column) for column in layout.names)))
        if not name_key(name or code) or (not code and _SUMMARY.fullmatch(name)):
            notes.append(f"Row {row.number} names no student, and was left out.")
            continue
        if max(len(name), len(code)) > MAX_NAME:
            raise LimitError(
                "too-large", f"Row {row.number} has a name or code of over {MAX_NAME} characters."
            )
        if layout.header and any(row.cells[len(layout.header) :]):
            raise InputError(
                "bad-roster",
                f"Row {row.number} has more cells than the header. Put quotation marks round a "
                "name or score that holds a comma.",
            )
        score = _score(cell(row, layout.score), row.number, decimal_comma)
        read.append((row.number, Entry(name or code, code if code_key(code) else None, score)))
    return read


def _score(cell: str, row: int, decimal_comma: bool) -> float | None:
    if NO_SCORE.fullmatch(cell):
        return None
    digits = re.sub(r"[\s%']", "", cell).replace("−", "-")
    if "," in digits and "." in digits:
        digits = digits.replace(min(",.", key=digits.index), "")
    elif re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits) and not decimal_comma:
        raise InputError(
            "bad-score",
            f"The score {cell} in row {row} can be read in two ways. Write it as "
            f"{digits.replace(',', '')} or {digits.replace(',', '.')}.",
        )
    elif decimal_comma and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        digits = digits.replace(".", "")
    digits = digits.replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d{1,9}(\.\d*)?|\.\d+)([eE][-+]?0?\d)?", digits):
        raise InputError(
            "bad-score",
            f'The score "{cell[:40]}" in row {row} is not a number. Mend it, or leave it empty.',
        )
    return float(digits)


def _without_repeats(read: list[tuple[int, Entry]], notes: list[str]) -> list[Entry]:
    """Rows are one student unless their codes, or else their scores, tell them apart."""
    kept: dict[object, tuple[int, Entry]] = {}
    namesakes = defaultdict(list)
    coded = {name_key(entry.name) for _, entry in read if entry.code}
    scored = {name_key(entry.name) for _, entry in read if entry.outside_score is not None}
    for row, entry in read:
        name = name_key(entry.name)
        identity = code_key(entry.code) if entry.code else (name, entry.outside_score)
        first_row, first = kept.get(identity, (row, entry))
        scores = {first.outside_score, entry.outside_score} - {None}
        if name_key(first.name) != name or len(scores) > 1:
            raise InputError(
                "repeated-code",
                f"Rows {first_row} and {row} have the same code, {entry.code}, but differ. "
                "Give each student one row and a code of their own.",
            )
        if identity in kept or (entry[1:] == (None, None) and (name in coded or name in scored)):
            notes.append(
                f"{entry.name} in row {row} is a repeat, and was counted once. "
                "If they are two students, add an initial to one."
            )
            if scores:
                kept[identity] = first_row, first._replace(outside_score=scores.pop())
        else:
            kept[identity] = row, entry
            namesakes[name].append(entry.name)
    notes += [
        f"{len(names)} students are called {names[0]}. They will have to use their codes."
        for names in namesakes.values()
        if len(names) > 1
    ]
    return [entry for _, entry in kept.values()]
