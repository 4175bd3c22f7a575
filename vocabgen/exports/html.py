"""A worksheet and its answer key, as one web page to print. It loads nothing and has no script."""

from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.templating import fill
from vocabgen.exports.worksheet import plan
from vocabgen.items import ItemSet


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """HTML in UTF-8, whose one style block is the same for every quiz."""
    return fill("worksheet.html", entries=plan(item_set, losses), options=options).encode()
