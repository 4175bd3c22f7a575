"""A key file: `item,key`, and perhaps each item's number of options."""

import re
from typing import NamedTuple

from vocabgen.errors import InputError
from vocabgen.items import MAX_OPTIONS
from vocabgen.pilots.importing.cells import whole
from vocabgen.pilots.importing.grid import table_of
from vocabgen.pilots.importing.headings import KEY, words
from vocabgen.pilots.importing.long import ITEM
from vocabgen.pilots.importing.wording import quoted
from vocabgen.wordlists.tables import Row, Table

_KEY = r"keys?|answers?|correct|(correct|right) (answer|option|response)|answer key|solution"
_OPTIONS = r"(n|no|num|number)? ?(of )?(options|choices|alternatives)"


class Key(NamedTuple):
    """What a key file says of one item."""

    item: str
    answer: str
    options: int | None = None


def item_key(name: str) -> str:
    """The same for an item's name however it is typed."""
    return " ".join(name.casefold().split())


def read_keys(name: str, data: bytes) -> dict[str, Key]:
    """The keys, by `item_key`."""
    keys: dict[str, Key] = {}
    for key in _entries(name, table_of(name, data)[0]):
        if keys.setdefault(item_key(key.item), key).answer.lower() != key.answer.lower():
            raise InputError("bad-key", f"{name} gives {quoted(key.item)} two keys. Keep one.")
    return keys


def _entries(name: str, table: Table) -> list[Key]:
    for start, header in enumerate(table[:15]):
        item, answer, options = (_find(header, words) for words in (ITEM, _KEY, _OPTIONS))
        if item is not None and answer is not None:
            return [
                Key(whole(row.cell(item)), whole(row.cell(answer)), _count(name, row, options))
                for row in table[start + 1 :]
                if row.cell(item) and row.cell(answer) and row.cells != header.cells
            ]
    rows = [list(map(whole, row.cells)) for row in table if row.filled > 1]
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2:
        # The items across the top, as in the responses, and the keys under them.
        return [Key(*pair) for pair in zip(*rows, strict=True) if not KEY.fullmatch(pair[1])]
    if rows and all(all(row[:2]) and not any(row[2:]) for row in rows):
        return [Key(row[0], row[1]) for row in rows]
    raise InputError("bad-key", f"{name} is not a key file. Give it two columns, `item` and `key`.")


def _find(row: Row, pattern: str) -> int | None:
    return next((n for n, c in enumerate(row.cells) if re.fullmatch(pattern, words(c))), None)


def _count(name: str, row: Row, column: int | None) -> int | None:
    if column is None or not (cell := whole(row.cell(column))):
        return None
    if not re.fullmatch("[0-9]{1,2}", cell) or not 2 <= int(cell) <= MAX_OPTIONS:
        raise InputError(
            "bad-key",
            f"Row {row.number} of {name} gives {quoted(cell)} options. "
            f"Give a number from 2 to {MAX_OPTIONS}.",
        )
    return int(cell)
