"""One row for each item, to open in a spreadsheet."""

from collections.abc import Iterable, Iterator

from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.questions import cleaned, pictures_of
from vocabgen.exports.table import table
from vocabgen.items import ItemSet
from vocabgen.reports.sheets import sheet, sheet_rows


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """RFC 4180, in UTF-8."""
    return b"".join(stream([item_set], options, losses))


def stream(parts: Iterable[ItemSet], options: Options, losses: list[Loss]) -> Iterator[bytes]:
    """The same, a part at a time. The first part sets the number of options."""
    for place, part in enumerate(parts):
        items = cleaned(part, losses)
        losses.extend(Loss.described(item) for item in items if pictures_of(item))
        header, *rows = table(items)
        yield sheet_rows(rows) if place else sheet(header, rows)
