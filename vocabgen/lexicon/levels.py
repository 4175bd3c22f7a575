"""Word levels, 1 to 8, by lemma and part of speech."""

import re
from collections.abc import Iterable
from functools import cache
from statistics import fmean
from typing import cast
from weakref import WeakValueDictionary

from vocabgen.folders import CORPORA
from vocabgen.items import MAX_LEVEL, POS_NAMES, Pos
from vocabgen.lexicon import vectors
from vocabgen.lexicon.entries import PREPOSITIONS
from vocabgen.lexicon.inflection import lemmas
from vocabgen.lexicon.spelling import american

Graded = tuple[str, Pos | None, float]

FUNCTION_WORDS = PREPOSITIONS | frozenset(
    "a an the and or but not no be so than that this it its one's oneself someone something "  # noqa: SIM905
    "down away back all some each other".split()
)
_FULL_LIST = 2_000
_AFFIXES = (
    (re.compile("^(?:re|un|in|im|ir|il|dis|non|mis)"), ""),
    (re.compile("(?:ful|less|ness|ly)$"), ""),
    (re.compile("i(?:ful|ness|ly)$"), "y"),
)
_PLAIN_KIN, _PLAIN_HALF = 0.3, 0.2


class Levels:
    """A graded list. A word that it lacks lies beyond its last level."""

    def __init__(self, rows: Iterable[Graded]) -> None:
        self._by_pos: dict[tuple[str, Pos | None], float] = {}
        self._easiest: dict[str, float] = {}
        for lemma, pos, given in rows:
            level = _plain(given)
            self._by_pos[lemma, pos] = min(level, self._by_pos.get((lemma, pos), level))
            self._easiest[lemma] = min(level, self._easiest.get(lemma, level))

    def level(self, lemma: str, pos: Pos | None = None) -> float:
        """A word's level, or the mean level of a phrase's content words.

        >>> default_levels().level("give up", "v")
        1
        """
        if " " in lemma and not self.lists(lemma, pos):
            words = [word for word in lemma.split() if word not in FUNCTION_WORDS]
            return _plain(fmean(map(self._part_level, words)) if words else 1)
        for listed in ((lemma, pos), (lemma, None)):
            if listed in self._by_pos:
                return self._by_pos[listed]
        if lemma in self._easiest:
            # A part of speech too rare to be listed is harder than the word's usual one.
            return min(self._easiest[lemma] + (0 if pos is None else 2), MAX_LEVEL)
        return MAX_LEVEL

    def no_harder(self, key: str, target: str, pos: Pos) -> bool:
        """Whether a key is fair for a target.

        A phrase is harder than its words (put up with), so its key may be of level 3.
        """
        if " " in target:
            return self._hardness(key, pos) <= max(self.level(target, pos), 3)
        return self._hardness(key, pos) <= min(self._hardness(target, pos), self._by_parts(target))

    def _by_parts(self, lemma: str) -> float:
        """The level of a compound that its halves explain (teamwork, well-dressed), or the last."""
        cuts = (n for n in range(3, len(lemma) - 2) if lemma[:n] in self._easiest)
        halves = ((lemma[:n], lemma[n:]) for n in cuts)
        plain = [
            (first, second.removeprefix("-"))
            for first, second in halves
            if second.startswith("-")
            or min(vectors.similarity(half, lemma) for half in (first, second)) > _PLAIN_HALF
        ]
        return min([MAX_LEVEL, *(max(map(self._part_level, pair)) + 2 for pair in plain)])

    def _hardness(self, lemma: str, pos: Pos) -> float:
        """A word that can be worked out from an easy one (restart, plentiful) is near its level."""
        level = self.level(lemma, pos)
        bases = (base for affix, ending in _AFFIXES if (base := affix.sub(ending, lemma)) != lemma)
        easy = (base for base in bases if self._easiest.get(base, MAX_LEVEL) + 2 < level)
        plain = (base for base in easy if vectors.similarity(base, lemma) > _PLAIN_KIN)
        return min([level, *(self._easiest[base] + 2 for base in plain)])

    def _part_level(self, word: str) -> float:
        # Inside a phrase a word may be inflected, as in "living thing".
        spellings = (word, *(lemma for lemma, _ in lemmas(word)))
        return min(self._easiest.get(spelling, MAX_LEVEL) for spelling in spellings)

    def lists(self, lemma: str, pos: Pos | None) -> bool:
        """Whether the list itself grades this word."""
        return (lemma, pos) in self._by_pos or (lemma, None) in self._by_pos

    def entries(self) -> list[tuple[str, Pos]]:
        """The graded words in list order, in every part of speech where none is given."""
        return [
            (lemma, each) for lemma, pos in self._by_pos for each in ([pos] if pos else POS_NAMES)
        ]


def _plain(level: float) -> float:
    return int(level) if level == int(level) else round(level, 2)


@cache
def default_levels() -> Levels:
    """Frequency blended with learner data, from corpora/levels.tsv."""
    lines = (CORPORA / "levels.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return Levels((lemma, cast(Pos, pos), int(level)) for lemma, pos, level in rows)


_in_use: WeakValueDictionary[tuple[Graded, ...], Levels] = WeakValueDictionary()


def graded_levels(rows: Iterable[Graded]) -> Levels:
    """A user's own graded list, in either spelling. Equal lists share their readings."""
    key = tuple((lemma, pos, level) for lemma, pos, level in rows)
    return _in_use.get(key) or _in_use.setdefault(key, _completed(key))


def _completed(rows: Iterable[Graded]) -> Levels:
    own = [(american(lemma), pos, level) for lemma, pos, level in rows]
    if len(own) >= _FULL_LIST:
        return Levels(own)
    # A short list does not say that every word outside it is hard.
    listed, default = {lemma for lemma, _, _ in own}, default_levels()
    rest = ((*word, default.level(*word)) for word in default.entries() if word[0] not in listed)
    return Levels([*own, *rest])
