"""A quiz to read or print, followed by its answer key."""

import textwrap
from collections.abc import Iterable, Iterator

from vocabgen.exports.attribution import credit
from vocabgen.exports.controls import remove_controls
from vocabgen.exports.losses import Loss
from vocabgen.exports.markup import described, passage_lines
from vocabgen.exports.options import DEFAULT_TITLE, Options
from vocabgen.exports.questions import Choice, choices, cleaned, pictures_of
from vocabgen.items import POS_NAMES, Item, ItemSet, Question, Reply

WIDTH = 80


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """Plain text in UTF-8. No items make an empty file."""
    return b"".join(stream([item_set], options, losses))


def stream(parts: Iterable[ItemSet], options: Options, losses: list[Loss]) -> Iterator[bytes]:
    """The same, a block at a time."""
    for place, block in enumerate(_blocks(parts, options, losses)):
        yield remove_controls("\n" * (place > 0) + block + "\n").encode()


def _blocks(parts: Iterable[ItemSet], options: Options, losses: list[Loss]) -> Iterator[str]:
    answers: list[str] = []
    for part in parts:
        for item in cleaned(part, losses):
            if not answers and options.title != DEFAULT_TITLE:
                yield options.title
            if pictures_of(item):
                losses.append(Loss.described(item))
            answers.append(_answer(len(answers) + 1, item))
            if options.part != "key":
                yield _question(len(answers), item)
    if answers and options.part != "worksheet":
        yield "Answer key\n----------"
        yield from answers
        if isinstance(part, Reply):
            yield f"Seed: {part.seed}"


def _question(number: int, item: Question) -> str:
    lines = [line for paragraph in passage_lines(item.passage, "**") for line in (paragraph, "")]
    if item.passage and credit(item.passage) and len(lines) > 2:
        del lines[-3]  # The credit follows its passage with no gap.
    picture = [described(item.picture)] if item.picture else []
    return _under(number, [*lines, *item.stem.split("\n"), *picture, *map(_option, choices(item))])


def _option(choice: Choice) -> str:
    return f"{choice.letter}. {described(choice.picture) if choice.picture else choice.text}"


def _answer(number: int, item: Question) -> str:
    lines = [_option(choices(item)[item.answer]), *item.feedback.splitlines()]
    if isinstance(item, Item):
        word = f"{item.lemma}: {POS_NAMES[item.pos]}, level {item.level:g}"
        lines.append(f"{word}; profile {item.profile}")
    return _under(number, lines)


def _under(number: int, paragraphs: list[str]) -> str:
    """Wrap paragraphs, hanging from the item's number."""
    label = f"{number}.".ljust(3) + " "
    indent, width = " " * len(label), WIDTH - len(label)
    lines = [line and indent + line for text in paragraphs for line in _wrapped(text, width)]
    return label + "\n".join(lines).lstrip()


def _wrapped(text: str, width: int) -> list[str]:
    # Most lines are short options, and textwrap is slow.
    if len(text) <= width and text.isprintable():
        return [text.rstrip()]
    # Words, hyphenated targets and links stay whole.
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False) or [""]
