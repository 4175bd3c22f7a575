"""Which columns of a class list hold the name, the code and the outside score."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vocabgen.errors import InputError
from vocabgen.wordlists.tables import MAX_COLUMNS, Row, Table, width

NUMBER = re.compile(r"[-+−]?\d[\d.,' ]*%?")
NO_SCORE = re.compile(r"[-–—?.]*|#?n/?a|none|null|nan|absent|missing", re.I)

_TITLE_ROWS = 15
_EXAMS = "toeic|toefl|ielts|eiken|outside|proficiency|placement"
# A heading takes the first role that it fits. Of rival columns, the earlier role wins.
HEADINGS = {
    "counter": r"no|nr|n|#|row",
    "given": r"(first|given|fore) ?names?|first|vorname|prénom|名",
    "family": r"(last|family|sur) ?names?|last|nachname|apellidos?|姓",
    "name": r"((students?|student's|pupil|learner|full|display) ?)?names?|nom|nombre|nome|naam"
    r"|氏名|名前|姓名|이름|성명",
    "code": r"((roster|student|access|login) ?)?code|código|コード",
    "id": r"((student|pupil|user|sis|sis user|school|roll) ?)?(id|number|no)( number)?"
    r"|matrikelnummer|学籍番号|学生番号|学号|학번",
    "student": r"students?|pupils?|learners?|participants?",
    "exam": rf".*\b({_EXAMS})\b(?!.*\b(date|level|band name)\b).*",
    "score": r"([a-z]+ )?(score|points|punkte|puntuación|nota|note|mark|result)|得点|点数|スコア",
}


class Layout(NamedTuple):
    """Where the students start in a table, and which columns say what."""

    first: int
    names: Sequence[int]
    code: int | None
    score: int | None
    header: Sequence[str] = ()
    notes: Sequence[str] = ()


def find_layout(table: Table, guess: bool = True) -> Layout | None:
    """By the header; or, with none, by what the cells look like."""
    rows = table[:_TITLE_ROWS]
    headed = [(_roles(table, place), place) for place in range(len(rows))]
    # A title such as "Students" can stand above the real header, which names more.
    for found, place in sorted(headed, key=lambda each: -len(each[0])):
        if layout := _from_header(found, rows[place], place + 1):
            return layout
    return _from_cells(table) if guess and table else None


def _roles(table: Table, place: int) -> dict[str, int]:
    found: dict[str, int] = {}
    near = table[max(0, place - 1) : place + 2]
    for column, cell in enumerate(table[place].cells[:MAX_COLUMNS]):
        heading = " ".join(re.sub(r"\(.*?\)|[_.:*-]", " ", cell[:100].lower()).split())
        role = next((r for r, words in HEADINGS.items() if re.fullmatch(words, heading)), None)
        # "Student" in row after row is a value, not a heading.
        if role and sum(row.cell(column) == cell for row in near) == 1:
            found.setdefault(role, column)
    return found


def _from_header(found: dict[str, int], row: Row, first: int) -> Layout | None:
    def first_of(*roles: str) -> int | None:
        return next((found[role] for role in roles if role in found), None)

    parts = sorted(found[role] for role in ("given", "family") if role in found)
    whole = first_of("name", "student")
    # Beside a column of given or family names, "Name" holds the other half.
    names = parts if len(parts) == 2 or whole is None else sorted([*parts, whole])
    code, score = first_of("code", "id"), first_of("exam", "score")
    if not names and code is None:
        return None
    used = {*names, code, score, found.get("counter")}
    unread = [cell for column, cell in enumerate(row.cells) if cell and column not in used]
    notes = [f"These columns were not read: {', '.join(unread[:12])}."] if unread else []
    return Layout(first, names, code, score, row.cells, notes)


def _from_cells(table: Table) -> Layout:
    first = next((place for place, row in enumerate(table[:_TITLE_ROWS]) if row.filled > 1), 0)
    # Lone cells above a table that is otherwise full are its title.
    if len(table) - first < 2 or any(row.filled == 1 for row in table[first:]):
        first = 0
    kinds: dict[str, list[int]] = {"name": [], "code": [], "score": [], "other": []}
    for column in range(width(table)):
        cells = [row.cell(column) for row in table[first:]]
        if filled := [cell for cell in cells if not NO_SCORE.fullmatch(cell)]:
            kinds[_kind(filled, column)].append(column)
    if len(kinds["code"]) > 1 or len(kinds["score"]) > 1 or len(kinds["name"]) > 3:
        raise InputError(
            "bad-roster",
            "It is not clear what each column holds. Add a first row that names them, "
            "such as: name, code, score.",
        )
    code, score = (next(iter(kinds[kind]), None) for kind in ("code", "score"))
    notes = [f"Row {row.number} was taken for a title." for row in table[:first]]
    notes += [
        f"The list has no header, so column {column + 1} was read as the {role}."
        for role, column in (("code", code), ("outside score", score))
        if column is not None and kinds["name"]
    ]
    if code is not None and not kinds["name"]:
        # What alone names a student is known to the others, so it makes no code.
        return Layout(first, [code], None, score, notes=notes)
    return Layout(first, kinds["name"], code, score, notes=notes)


def _kind(cells: list[str], column: int) -> str:
    counts = len(cells) > 1 and all(c.rstrip(".") == str(n) for n, c in enumerate(cells, 1))
    if counts if column == 0 else all("@" in cell for cell in cells):
        return "other"
    if 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > len(cells):
        long = all(re.fullmatch(r"\d{5,}|0\d+", cell) for cell in cells)
        return "code" if long or column == 0 else "score"
    coded = sum(bool(re.fullmatch(r"[\w-]*\d[\w-]*", cell)) for cell in cells)
    return "code" if 2 * coded > len(cells) else "name"
