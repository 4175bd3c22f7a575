"""The plan of a printed quiz, in which items on one text share it.

Items keep their order, since answer sheets and result files go by number.
"""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from vocabgen.exports.attribution import credit
from vocabgen.exports.losses import Loss
from vocabgen.exports.markup import Run, paragraphs
from vocabgen.exports.overlaps import Stretch, join
from vocabgen.exports.questions import Choice, choices, cleaned
from vocabgen.items import Item, ItemSet, Passage, Question

# The longest option, in characters, that fits a line of four and a line of two.
_QUARTER, _HALF = 16, 38


class Text(NamedTuple):
    """A passage as printed. Only one that items share has a name."""

    paragraphs: list[list[Run]]
    credit: str
    name: str = ""
    questions: str = ""


class Entry(NamedTuple):
    """A numbered item, with any text printed before it, or the name of one further back."""

    number: int
    item: Question
    text: Text | None
    see: str

    @property
    def key(self) -> Choice:
        """The right option."""
        return choices(self.item)[self.item.answer]

    @property
    def rows(self) -> list[tuple[int, list[Choice]]]:
        """The options in rows, each with its number of columns. Words and pictures do not mix."""
        rows = []
        for _, alike in groupby(choices(self.item), lambda choice: choice.picture is None):
            options = list(alike)
            longest = max(0 if choice.picture else len(choice.text) for choice in options)
            across = 4 if longest <= _QUARTER else 2 if longest <= _HALF else 1
            rows += [(across, options[at : at + across]) for at in range(0, len(options), across)]
        return rows


class _Member(NamedTuple):
    number: int
    item: Question
    passage: Passage


def plan(item_set: ItemSet, losses: list[Loss]) -> list[Entry]:
    """The entries of a worksheet. A shared text comes before its first question."""
    items = cleaned(item_set, losses)
    texts: dict[int, Text] = {}
    shared = 0
    for stretch, members in _stretches(items):
        text = Text(_marked(stretch, members), credit(members[0].passage))
        if len(members) > 1:
            shared += 1
            text = text._replace(name=f"Text {shared}", questions=_ranges(members))
            _note_keys_shown(stretch, members, losses)
        texts |= {member.number: text for member in members}
    entries, printed, last = [], set(), None
    for number, item in enumerate(items, 1):
        own = texts.get(number)
        if own and own.name in printed:
            entries.append(Entry(number, item, None, "" if own is last else own.name))
            last = last if own is last else None
        else:
            entries.append(Entry(number, item, own, ""))
            printed |= {own.name} if own and own.name else set()
            last = own
    return entries


def _stretches(items: list[Question]) -> list[tuple[Stretch, list[_Member]]]:
    """Each text to print and the items on it, in the order of their first items."""
    sources = defaultdict(list)
    for number, item in enumerate(items, 1):
        if passage := item.passage:
            source = item.text_id if isinstance(item, Item) else passage.text
            sources[source, credit(passage)].append(_Member(number, item, passage))
    sharing = defaultdict(list)
    for members in sources.values():
        stretches = join(member.passage.text for member in members)
        for member in members:
            sharing[stretches[member.passage.text]].append(member)
    return sorted(sharing.items(), key=lambda pair: pair[1][0].number)


def _marked(stretch: Stretch, members: list[_Member]) -> list[list[Run]]:
    """The text with every target highlighted and, if it is shared, numbered."""
    spans = defaultdict(list)
    for number, _, passage in members:
        if passage.start < passage.end:
            offset = stretch.offset(passage.text)
            spans[offset + passage.start, offset + passage.end].append(number)
    runs: list[Run] = []
    done = 0
    for (start, end), numbers in sorted(spans.items()):
        label = ",".join(map(str, numbers)) if len(members) > 1 else ""
        if end <= done:
            # A target inside another shares its highlight.
            runs[-1] = runs[-1]._replace(label=f"{runs[-1].label},{label}")
            continue
        start = max(start, done)
        runs += [Run(stretch.text[done:start]), Run(stretch.text[start:end], True, label)]
        done = end
    return paragraphs([*runs, Run(stretch.text[done:])])


def _ranges(members: list[_Member]) -> str:
    """Their numbers, as in `1–3, 7`."""
    numbers = enumerate(member.number for member in members)
    runs = [[n for _, n in run] for _, run in groupby(numbers, lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs)


def _note_keys_shown(stretch: Stretch, members: list[_Member], losses: list[Loss]) -> None:
    """An item's own passage was chosen to hide its key, but the text round it was not."""
    whole = _roots(stretch.text)
    for number, item, passage in members:
        key = _roots(item.key)
        if key.strip() and key in whole and key not in _roots(passage.text):
            message = (
                f'The text for question {number} contains its answer, "{item.key}", in a part '
                "printed for another question. Choose another key, or drop one of them."
            )
            losses.append(Loss.of(item, "key-shown", message))


def _roots(text: str) -> str:
    return " ".join(["", *map(_root, re.findall(r"\w+", text.casefold())), ""])


@lru_cache(maxsize=50_000)
def _root(word: str) -> str:
    """The same for a word's regular forms: carry, carries, carried; stop, stopped."""
    stem = re.sub(r"(?<=\w\w)(?:ing|ed|es|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w\w)(?:[eiy]|(\w)\1)$", lambda match: match[1] or "", stem)
