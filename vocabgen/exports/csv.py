"""One row for each item, to open in a spreadsheet."""

import csv
import io
from collections.abc import Callable
from operator import attrgetter
from string import ascii_uppercase

from vocabgen.exports.attribution import credit
from vocabgen.exports.controls import remove_controls
from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.items import Item, Measures, Reply

COLUMNS: dict[str, Callable[[Item], object]] = {
    "item": attrgetter("id"),
    **{name: attrgetter(name) for name in ("target", "lemma", "pos", "sense", "level")},
    "passage": attrgetter("passage.text"),
    "stem": attrgetter("stem"),
    "option_a": lambda item: item.options[0],
    "option_b": lambda item: item.options[1],
    "option_c": lambda item: item.options[2],
    "option_d": lambda item: item.options[3],
    "answer": lambda item: ascii_uppercase[item.answer],
    **{name: attrgetter(name) for name in ("key", "definition", "feedback", "profile")},
    **{name: attrgetter(f"measures.{name}") for name in Measures.model_fields},
    "confidence": attrgetter("confidence"),
    "attribution": lambda item: credit(item.passage),
}


def render(reply: Reply, options: Options, losses: list[Loss]) -> bytes:
    """RFC 4180, after the byte-order mark without which Excel misreads UTF-8."""
    table = io.StringIO()
    # Quoted, text stays in one cell where the locale splits at semicolons.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    # A bare header reads the same whether or not a program strips the mark before it.
    csv.writer(table).writerow(COLUMNS)
    writer.writerows([_cell(read(item)) for read in COLUMNS.values()] for item in reply.items)
    return table.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = remove_controls(value)
    # A spreadsheet runs such a cell as a formula, quoted or not; an apostrophe makes it text.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
