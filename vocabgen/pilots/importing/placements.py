"""Our items as students met them, on paper or on a platform, and how to know one by its words."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from vocabgen.exports.questions import BLANK_STEM, choices, for_platform
from vocabgen.items import AnyItem, Item, ItemSet, Question
from vocabgen.pilots.importing.cells import Cells, number
from vocabgen.pilots.importing.choosing import Reading
from vocabgen.pilots.importing.sheet import Slot
from vocabgen.wordlists.targets import plain

_DRESS = str.maketrans("–—−", "---", "*_\\\"'[]")
_LABEL = re.compile(r"\(?[A-Za-z][.)]\s+")
_WORD = re.compile(r"[^\W_]+")
# A question with this many words besides its stem has a passage in it.
_PASSAGE_WORDS = 25


@lru_cache(maxsize=20_000)
def loose(text: str) -> str:
    """As little as platforms keep: Moodle makes bold upper case, and Canvas joins paragraphs."""
    text = "".join(plain(text).casefold().translate(_DRESS).split()).removesuffix(".")
    return text if math.isnan(value := number(text)) else repr(value)


class Given(NamedTuple):
    """A version of an item, whose option `order[n]` was shown in place n."""

    item: AnyItem
    version: int
    order: Sequence[int]


class Handout:
    """A quiz in one order: as it was exported, or as it would be now."""

    def __init__(
        self, quiz: int | None, title: str, letter: str | None, printed: bool, given: list[Given]
    ) -> None:
        # Its place among the quizzes that the teacher chose; None for all of them together.
        self.quiz = quiz
        self.title, self.letter, self.printed = title, letter, printed
        shown = ItemSet(items=[each.item.reordered(each.order) for each in given])
        self.placements = [
            Placement(self, position, *each, exported)
            for position, (each, exported) in enumerate(
                zip(given, for_platform(shown, []), strict=True), 1
            )
        ]


@dataclass(eq=False)
class Placement:
    """One question of a handout. `exported` has the stem and options that a platform was sent."""

    handout: Handout
    position: int
    item: AnyItem
    version: int
    order: Sequence[int]
    exported: Question

    @cached_property
    def _exact(self) -> dict[str, int]:
        options = (" ".join(plain(text).split()) for text in self.exported.options)
        return dict(zip(options, self.order, strict=True))

    @cached_property
    def spellings(self) -> dict[str, int]:
        """The option that each `loose` text stands for, where it stands for only one."""
        places = defaultdict(set)
        for place, choice in zip(self.order, choices(self.exported), strict=True):
            for text in (choice.text, choice.caption, choice.picture and choice.picture.alt):
                if text and loose(text):
                    places[loose(text)].add(place)
        return {text: min(found) for text, found in places.items() if len(found) == 1}

    def option(self, answer: str) -> int | None:
        """The place in the item of the option with these words. Case may be what is tested."""
        if (place := self._exact.get(" ".join(answer.split()))) is not None:
            return place
        return self.spellings.get(
            loose(answer), self.spellings.get(loose(_LABEL.sub("", answer, 1)))
        )

    def fits_passage(self, slot: Slot) -> bool | None:
        """Whether the passage in the file's question is this item's; None if it has none."""
        if not self.item.passage or len(slot.text) < len(self.item.stem) + 10:
            return None
        theirs, ours = _words(slot.text), _words(self.item.passage.text)
        if len(ours & theirs) >= 0.7 * len(ours):
            return True
        rest = theirs - _words(" ".join([self.item.stem, *self.item.options]))
        return False if len(rest) >= min(_PASSAGE_WORDS, max(6, len(ours) / 2)) else None


@lru_cache(maxsize=5_000)
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(plain(text).casefold()))


class Match(NamedTuple):
    """A question of the file, the item that it is, and how that is known."""

    slot: Slot
    placement: Placement
    reading: Reading
    how: str


class Miss(NamedTuple):
    """A question of the file that is none of our items, as far as can be told."""

    slot: Slot
    why: str


class Catalogue:
    """Every placement, by the names and words that a file may give it."""

    def __init__(self, handouts: Sequence[Handout]) -> None:
        self.handouts = handouts
        self._names: dict[str, list[Placement]] = defaultdict(list)
        self._stems: dict[str, list[Placement]] = defaultdict(list)
        self._options: dict[str, list[Placement]] = defaultdict(list)
        for placement in (each for handout in handouts for each in handout.placements):
            item = placement.item
            names = [item.id, item.target, item.lemma] if isinstance(item, Item) else [item.id]
            for name in {name.casefold() for name in names}:
                self._names[name].append(placement)
            self._stems[loose(item.stem or BLANK_STEM).rstrip(".:?")].append(placement)
            for text in placement.spellings:
                self._options[text].append(placement)

    def vouches(self, heading: str, answers: Cells) -> bool:
        """Whether a column is an item, though its heading be a word such as `class` or `total`."""
        found = self._names.get(heading.casefold(), [])
        return any(
            each.item.id == heading or any(each.option(a) is not None for a in answers.texts[:50])
            for each in found
        )

    def named(self, slot: Slot) -> tuple[list[Placement], str]:
        """Those that a slot's heading or text points to, and by what."""
        heading = slot.heading.casefold()
        if found := self._names.get(heading):
            return found, "item id" if found[0].item.id.casefold() == heading else "target word"
        text = loose(slot.text)
        stems = [stem for stem in self._stems if stem and stem in text and _ends(stem, text)]
        found = [each for stem in stems for each in self._stems[stem]]
        return [each for each in found if each.fits_passage(slot) is not False], "question text"

    def offering(self, slot: Slot) -> list[Placement]:
        """Those that have the slot's commonest answer among their options."""
        counts = slot.answers.counts()
        answer = max(counts, key=counts.__getitem__, default="")
        return self._options.get(loose(answer)) or self._options.get(
            loose(_LABEL.sub("", answer, 1)), []
        )


def _ends(stem: str, text: str) -> bool:
    """Whether the stem ends where it does in the text: "Add 2" is not "Add 25"."""
    return any(not after[:1].isalnum() for after in text.split(stem)[1:])
