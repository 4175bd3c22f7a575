"""The items and all that comes with them, as the HTTP API sends it."""

from vocabgen.exports.controls import escape_controls
from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.items import ItemSet


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """Indented JSON in UTF-8."""
    return f"{escape_controls(item_set.model_dump_json(indent=2))}\n".encode()
