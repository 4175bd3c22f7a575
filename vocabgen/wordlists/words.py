"""A word list, as clean targets for `Request.words`."""

import re

from vocabgen.errors import InputError, LimitError
from vocabgen.items import MAX_TARGETS, MAX_TEXT
from vocabgen.wordlists import lines
from vocabgen.wordlists.columns import Column, describe, is_english, pos_column, word_columns
from vocabgen.wordlists.tables import Table, read_parts, split_table, suffix
from vocabgen.wordlists.targets import TargetSpec, parse_target, plain, pos_of_label, unmarked

MAX_ENTRY_WORDS = 10

_NOTES = ("notes", "readme", "read me", "instructions", "about", "info", "licence", "license")
_OTHER_SCRIPT = re.compile(r"[^\x00-\u02ff\u1e00-\u206f].*")


def read_words(name: str, data: bytes) -> list[str]:
    """The targets in a text, CSV, Excel or Word file, in order and without repeats."""
    parts = read_parts(name, data, aside=_NOTES)
    tables = [part for part in parts if part and not isinstance(part, str)]
    targets: list[TargetSpec] = []
    for part in parts:
        if isinstance(part, str):
            # Around a Word table, running text is the worksheet's title and instructions.
            found = _from_text(part, typed=suffix(name) not in (".csv", ".tsv"))
            targets += [t for t in found if not tables or is_english(t.text)]
        elif part:
            targets += _from_table(part, typed=suffix(name) == ".docx") or []
    return _checked(targets, name)


def split_words(text: str) -> list[str]:
    """The targets in a typed or pasted list, in order and without repeats."""
    return _checked(_from_text(text, typed=True), "The list")


def _checked(targets: list[TargetSpec], name: str) -> list[str]:
    words = list(dict.fromkeys(str(t) for t in targets if re.search("[a-z]", t.text)))
    if not words:
        raise InputError("empty-list", f"{name} holds no English words.")
    if len(words) > MAX_TARGETS:
        raise LimitError("too-large", f"{name} is over the limit of {MAX_TARGETS:,} words.")
    for word in words:
        if len(word.split()) > MAX_ENTRY_WORDS or len(word) > 200:
            raise InputError(
                "not-a-list",
                f'{name} holds running text ("{word[:40]}…"). Put one word or phrase on each '
                "line, or give it as the text.",
            )
    return words


def _from_text(text: str, typed: bool) -> list[TargetSpec]:
    if len(text) > 2 * MAX_TEXT:
        raise LimitError("too-large", f"The list is over the limit of {2 * MAX_TEXT:,} characters.")
    # A comma in brackets, as in "(n, v)", separates nothing.
    text = re.sub(r"\([^()\n\"]{1,80}\)", lambda m: re.sub("[,;]", "/", m[0]), plain(text))
    table = split_table(text)
    glossed = sum(bool(lines.GLOSS.search(unmarked(row.cell(0)))) for row in table)
    if 2 * glossed < len(table) and (found := _from_table(table, typed, ragged=True)) is not None:
        return found
    return _from_lines(text.splitlines())


def _from_lines(typed_lines: list[str]) -> list[TargetSpec]:
    return [_target(entry) for entry in lines.entries(typed_lines)]


def _target(entry: str) -> TargetSpec:
    target = parse_target(entry)
    if _OTHER_SCRIPT.search(target.text):
        # A translation set beside the word, with no mark between them.
        target = parse_target(_OTHER_SCRIPT.sub("", target.text))._replace(pos=target.pos)
    return target


def _from_table(table: Table, typed: bool, ragged: bool = False) -> list[TargetSpec] | None:
    """The targets in a table's English column. With `ragged`, None if it is only lines of words."""
    columns, body = describe(table)
    rows = [row for row in body if row.filled > 1]
    headed = len(body) < len(table)
    if not headed and _only_words(columns, rows, body, typed):
        return None if ragged else _from_lines(_cells_as_lines(table))
    chosen = word_columns(columns)
    # Columns with one heading are a long list folded to fit the page.
    if len(chosen) > 1 and (chosen[0].role != "word" or len({c.heading for c in chosen}) > 1):
        raise InputError(
            "ambiguous-list",
            f"Columns {' and '.join(column.title for column in chosen[:4])} all hold English "
            'words. Head the column of targets "word", and no other; or put all the words in one.',
        )
    pos = pos_column(columns) if len(chosen) == 1 else None
    targets = []
    for row in body:
        above_table = not headed and row.number < rows[0].number
        for cell in filter(None, (row.cell(column.place) for column in chosen)):
            if lines.is_title(cell) or (above_table and not (cell.islower() and is_english(cell))):
                continue
            stated = pos_of_label(row.cell(pos.place)) if pos else None
            for target in map(_target, lines.in_cell(cell)):
                targets.append(target._replace(pos=target.pos or stated))
    return targets


def _only_words(columns: list[Column], rows: Table, body: Table, typed: bool) -> bool:
    """Whether a table with no header has no column of numbers, translations or the like."""
    if len(rows) == 1 and pos_column(columns) and len(rows[0].cells) > 2:
        return not any(cell.isdigit() for cell in rows[0].cells)
    if len(rows) < 2 or 2 * len(rows) <= len(body):
        return True
    full = [column for column in columns if 2 * len(column.sample) > min(len(rows), 100)]
    if any(column.english < 0.45 for column in full if len(column.sample) > 1):
        return False
    return typed or len({row.filled for row in rows}) > 1


def _cells_as_lines(table: Table) -> list[str]:
    return [line for row in table for line in "\t".join(row.cells).splitlines()]
