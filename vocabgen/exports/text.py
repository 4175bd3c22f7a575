"""A quiz to read or print, followed by its answer key."""

import re
import textwrap
from string import ascii_uppercase

from vocabgen.exports.attribution import credit
from vocabgen.exports.controls import remove_controls
from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.items import POS_NAMES, Item, Reply

WIDTH = 80


def render(reply: Reply, options: Options, losses: list[Loss]) -> bytes:
    """Plain text in UTF-8. No items make an empty file."""
    if not reply.items:
        return b""
    numbered = list(enumerate(reply.items, 1))
    blocks = [
        *(_question(number, item) for number, item in numbered),
        "Answer key\n----------",
        *(_answer(number, item) for number, item in numbered),
        f"Seed: {reply.seed}",
    ]
    return remove_controls("\n\n".join(blocks) + "\n").encode()


def _question(number: int, item: Item) -> str:
    passage = item.passage
    marked = f"{passage.text[: passage.start]}**{item.target}**{passage.text[passage.end :]}"
    lines = re.sub(r"\n+", "\n\n", marked).split("\n")
    if attribution := credit(passage):
        lines.append(f"({attribution})")
    options = (f"{ascii_uppercase[place]}. {option}" for place, option in enumerate(item.options))
    return _under(number, [*lines, "", item.stem, *options])


def _answer(number: int, item: Item) -> str:
    return _under(
        number,
        [
            f"{ascii_uppercase[item.answer]}. {item.key}",
            item.feedback,
            f"{item.lemma}: {POS_NAMES[item.pos]}, level {item.level:g}; profile {item.profile}",
        ],
    )


def _under(number: int, paragraphs: list[str]) -> str:
    """Wrap paragraphs, hanging from the item's number."""
    label = f"{number}.".ljust(3) + " "
    # Words, hyphenated targets and links stay whole.
    wrapper = textwrap.TextWrapper(
        WIDTH - len(label), break_long_words=False, break_on_hyphens=False
    )
    body = "\n".join(map(wrapper.fill, paragraphs))
    return label + textwrap.indent(body, " " * len(label)).lstrip()
