"""The words that a design can use: those whose eight items differ in the factors alone."""

from collections.abc import Sequence, Set
from random import Random
from typing import NamedTuple, Self

from vocabgen.generation.checks import Draft, appears
from vocabgen.generation.interpreting import promise
from vocabgen.items import EIGHT_PROFILES, Item, Pos
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.kinship import share_root
from vocabgen.lexicon.levels import Levels
from vocabgen.lexicon.screening import unsuitable_word
from vocabgen.passages import starter
from vocabgen.pilots.brief import Brief
from vocabgen.pilots.layout import MAX_ITEMS

# About half of all words make the eight, so this many serve the largest design.
_MOST_CANDIDATES = 3 * MAX_ITEMS


def candidates(brief: Brief, levels: Levels) -> list[str]:
    """The words to try, in the seed's order."""
    if brief.words:
        words = sorted({word.strip() for word in brief.words} - {""})
    else:
        lowest, _, highest = brief.level.partition("-")
        only_starter = brief.collections == [starter.COLLECTION]
        words = [
            ".".join(word)
            for word in sorted(thesaurus.keyed())
            if int(lowest) <= levels.level(*word) <= int(highest or lowest)
            if starter.marks(*word) or not only_starter
            if promise(word, levels) and not unsuitable_word(word[0])
        ]
    Random(brief.seed).shuffle(words)
    return words[:_MOST_CANDIDATES]


def word_of(item: Item) -> str:
    """An item's target, as a request names it."""
    return f"{item.lemma}.{item.pos}"


def complete(items: Sequence[Item]) -> bool:
    """Whether one target's items are the eight profiles."""
    return sorted(item.profile for item in items) == sorted(map(str, EIGHT_PROFILES))


def unevenness(items: Sequence[Item]) -> str | None:
    """What else differs between one target's items, and would be confounded with a factor.

    The generator takes a harder key among hard distractors, and another passage if it must.
    """
    traits: dict[str, Set[object]] = {
        "sense": {item.sense for item in items},
        "key": {Draft.of(item).key for item in items},
        "passage's origin": {item.passage.model_written for item in items},
        **{
            f"passage at {name} RPD": {i.passage.text for i in items if i.profile[0] == letter}
            for letter, name in (("L", "low"), ("H", "high"))
        },
    }
    return next((name for name, values in traits.items() if len(values) > 1), None)


class Shown(NamedTuple):
    """All that any of a target's items shows, so that no clash depends on the profile drawn."""

    lemma: str
    pos: Pos
    keys: frozenset[str]
    options: frozenset[str]
    passages: frozenset[str]

    @classmethod
    def by(cls, items: Sequence[Item]) -> Self:
        drafts = [Draft.of(item) for item in items]
        return cls(
            items[0].lemma,
            items[0].pos,
            frozenset(draft.key for draft in drafts),
            frozenset(word for draft in drafts for word in draft.options(0)),
            frozenset(item.passage.text for item in items),
        )

    def clash(self, other: Self) -> str | None:
        """Why two targets must not be in one form, if they must not."""
        if not self.passages.isdisjoint(other.passages):
            return "they have the same passage"
        if not self.keys.isdisjoint(other.keys):
            return "they have the same key"
        if share_root(self.lemma, other.lemma):
            return "the targets look alike"
        for one, two in ((self, other), (other, self)):
            if one.lemma in two.options:
                return "one's target is an option of the other"
            if any(appears(one.lemma, one.pos, passage) for passage in two.passages):
                return "one's target is in the other's passage"
        return None
