"""A user's graded list: JACET8000, CEFR, or any table of words and levels."""

import math
import re
from typing import NamedTuple

from vocabgen.errors import InputError
from vocabgen.items import MAX_LEVEL, Pos
from vocabgen.lexicon.spelling import american
from vocabgen.wordlists.columns import Column, describe, pos_column, word_columns
from vocabgen.wordlists.tables import Row, Table, read_parts, split_table
from vocabgen.wordlists.targets import CLOSED_CLASS, parse_target, plain, pos_of_label

CEFR_LEVELS = {"A1": 1, "A2": 2, "B1": 3, "B2": 5, "C1": 7, "C2": 8}
BAND_SIZE = 1000
# Lists of thousand-word bands stop at 25 or 34; a column that runs higher holds ranks.
HIGHEST_BAND = 40

_CEFR = re.compile(r"(?:pre-? ?)?([abc][12])(?:\.\d|[+-])?(?: ?[/-] ?[abc][12])?", re.IGNORECASE)
_NUMBER = re.compile(
    r"'?(?:(?:level|band|lv|l|k)\.? ?)?(\d{1,3}(?:[,. '’]\d{3})+|\d{1,9})(?:[.,]0{0,2})? ?k?",
    re.IGNORECASE,
)
_BLANKS = {"", "-", "–", "—", "na", "n/a", "#n/a", "null", "none"}
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_SPACED = re.compile(r"(?<!\S)(\d+\.?|[ABC][12]|n|v|adj|adv|noun|verb|adjective|adverb)(?!\S)")


class GradedWord(NamedTuple):
    """A canonical lemma and its level. With no part of speech, the level holds for them all."""

    lemma: str
    pos: Pos | None
    level: int


def read_graded(name: str, data: bytes) -> list[GradedWord]:
    """The rows of a graded list, in order. A word that is listed twice gets its lower level."""
    levels: dict[tuple[str, Pos | None], int] = {}
    faults = []
    for part in read_parts(name, data):
        table = _text_table(part) if isinstance(part, str) else part
        try:
            words = _graded_words(table, name)
        except InputError as fault:
            if fault.code != "no-levels":
                raise
            # A workbook's other sheets may be notes or a licence.
            faults.append(fault)
            continue
        for lemma, pos, level in words:
            levels[lemma, pos] = min(level, levels.get((lemma, pos), level))
    if not levels:
        raise faults[0] if faults else InputError("empty-list", f"{name} holds no graded words.")
    return [GradedWord(lemma, pos, level) for (lemma, pos), level in levels.items()]


def _text_table(text: str) -> Table:
    table = split_table(text)
    if 2 * sum(row.filled > 1 for row in table) > len(table):
        return table
    # Only spaces, dashes or colons separate the cells, so the levels and labels mark the cuts.
    spaced = re.sub(r"[:=()]|\s[-–—]\s|[ \t]+", " ", plain(text))
    rows = []
    for number, line in enumerate(spaced.splitlines(), 1):
        cells = _SPACED.split(line) if re.search(r"\d", line) else line.split()
        if cells := [cell.strip() for cell in cells if cell.strip()]:
            rows.append(Row(number, cells))
    return rows


def _number(cell: str) -> int | None:
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", cell):
        cell = f"{float(cell):.2f}"
    match = _NUMBER.fullmatch(cell)
    return int(re.sub(r"\D", "", match[1])) if match else None


def _is_grade(cell: str) -> bool:
    return _number(cell) is not None or bool(_CEFR.fullmatch(cell))


def _level_column(columns: list[Column], name: str) -> Column | None:
    graded = [c for c in columns if 2 * sum(map(_is_grade, c.sample)) >= len(c.sample)]
    for role in ("level", "rank"):
        if named := [column for column in graded if column.role == role]:
            return named[0]
    unnamed = [column for column in graded if column.role is None]
    cefr = [column for column in unnamed if any(map(_CEFR.fullmatch, column.sample))]
    bands = [c for c in unnamed if max(_numbers(c)) <= HIGHEST_BAND and not _counts_rows(c)]
    rivals = cefr or bands or unnamed
    if len(rivals) > 1:
        raise InputError(
            "ambiguous-list",
            f"In {name}, columns {' and '.join(column.title for column in rivals[:4])} could each "
            'hold the levels. Head the right one "level" or "rank".',
        )
    if rivals and not (cefr or bands) and _looks_like_counts(rivals[0]):
        raise InputError(
            "ambiguous-list",
            f"In {name}, column {rivals[0].title} falls from row to row, as frequencies do. "
            'If it holds ranks, head it "rank".',
        )
    return rivals[0] if rivals else None


def _numbers(column: Column) -> list[int]:
    return [_number(cell) or 0 for cell in column.sample]


def _counts_rows(column: Column) -> bool:
    return _numbers(column) == list(range(1, len(column.sample) + 1))


def _looks_like_counts(column: Column) -> bool:
    numbers = _numbers(column)
    return len(set(numbers)) > 8 and numbers == sorted(numbers, reverse=True)


def _graded_words(table: Table, name: str) -> list[GradedWord]:
    columns, body = describe(table)
    grades = _level_column(columns, name)
    words = word_columns([column for column in columns if column is not grades])
    if grades is None or not words:
        raise InputError(
            "no-levels",
            f"{name} needs a column of English words and a column of levels (1 to 8), "
            "CEFR levels (A1 to C2) or ranks.",
        )
    # Where a list gives each word beside its family's headword, the word comes first.
    word_place, labels = words[0].place, pos_column(columns)
    # With no header to mark the start, whatever stands above the first level is a title.
    starts = (row.number for row in body if grades.heading or _is_grade(row.cell(grades.place)))
    first = next(starts, 0)
    rows = [
        row
        for row in body
        if row.number >= first
        and row.cell(grades.place).lower() not in _BLANKS
        and row.cell(word_place)
    ]
    numbers = [_number(row.cell(grades.place)) or 0 for row in rows]
    # "Total" is a word too, but as a word it has no number beyond the rest.
    closes = len(rows) > 1 and _TOTAL.fullmatch(rows[-1].cell(word_place))
    if closes and numbers[-1] > max(MAX_LEVEL, max(numbers[:-1]) + 1):
        del rows[-1], numbers[-1]
    ranked = _holds_ranks(grades, numbers)
    found = []
    for row in rows:
        level = _level(row, grades.place, ranked, name)
        label = row.cell(labels.place).lower() if labels else ""
        # The pronoun "mine" must not lend its level to the verb.
        if not CLOSED_CLASS.fullmatch(label.strip(".")):
            found += _variants(row.cell(word_place), pos_of_label(label), level)
    return found


def _holds_ranks(grades: Column, numbers: list[int]) -> bool:
    highest = max(numbers, default=0)
    if grades.role == "rank" or (not grades.role and highest > MAX_LEVEL and _counts_rows(grades)):
        return True
    # Levels are small and repeat. One slip among them must not turn them all into ranks.
    bands = [number for number in numbers if number <= HIGHEST_BAND]
    are_bands = 2 * len(bands) > len(numbers) and len(set(bands)) < len(bands)
    return highest > HIGHEST_BAND and not are_bands


def _level(row: Row, place: int, ranked: bool, name: str) -> int:
    cell = row.cell(place)
    if match := _CEFR.fullmatch(cell):
        return CEFR_LEVELS[match[1].upper()]
    number = _number(cell)
    if number is None or (number > HIGHEST_BAND and not ranked):
        raise InputError(
            "bad-level",
            f'Row {row.number} of {name} has the level "{cell[:30]}". Give a level from 1 to 8 '
            'or from A1 to C2. If the column holds ranks, head it "rank".',
        )
    return max(1, min(MAX_LEVEL, math.ceil(number / BAND_SIZE) if ranked else number))


def _variants(cell: str, pos: Pos | None, level: int) -> list[GradedWord]:
    target = parse_target(cell)
    texts = [text.strip() for text in target.text.split("/") if re.search("[a-z]", text)]
    return [GradedWord(american(text), pos or target.pos, level) for text in texts]
