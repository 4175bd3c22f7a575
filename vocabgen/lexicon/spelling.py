"""British and American spelling. The American form is the canonical lemma."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from vocabgen.items import Pos
from vocabgen.lexicon.endings import with_ending
from vocabgen.lexicon.word_files import sections

Dialect = Literal["american", "british"]

_WORD = re.compile(r"[^\W\d_]+")
_IZE = re.compile(r"([a-z]{2,}[b-df-hj-np-tvxyz])i([sz])(e[sd]?|ers?|ing(?:ly)?|abl[ey]|ation\w*)")
_PREFIX = re.compile("^(?:un|re|mis|dis|disen|en|im|over|non)")
# -ous, -ary, -ate and -ize drop the u on both sides: humorous, honorary, invigorate, vaporize.
_OUR_PREFIXES = ("", "dis", "un", "mis", "multi", "tri", "water", "be")
_OUR_SUFFIXES = (
    *("", "s", "ed", "ing", "ings", "able", "ably", "ful", "fully", "less", "ite", "ites"),
    *("itism", "er", "ers", "y", "ies", "al", "ally", "ism", "hood", "hoods", "ly", "some"),
)


class _Pair(NamedTuple):
    british: str
    american: str
    pos: Pos | None = None
    shared: bool = False  # The American form is a British word too: check, tire.
    regional: bool = True  # If not, `british` is only a rarer variant: judgement, dialog.


def _with_ending(word: str, ending: str) -> str:
    return with_ending(word, "s") if ending == "s" else word.removesuffix("e") + ending


def _listed_pairs(heading: str) -> Iterator[_Pair]:
    for entry in sections("spelling")[heading]:
        words, *marks = entry.split(":")
        first, second = words.split("/")
        pos: Pos | None = "n" if "noun" in marks else "v" if "verb" in marks else None
        pair = _Pair(first, second, pos, "shared" in marks, heading == "pairs")
        yield pair
        for ending in ("s", "ed", "ing") if "v" in marks else ("s",):
            yield pair._replace(
                british=_with_ending(first, ending), american=_with_ending(second, ending)
            )


def _family_pairs() -> Iterator[_Pair]:
    lists = sections("spelling")
    for prefix, stem, suffix in product(_OUR_PREFIXES, lists["our"], _OUR_SUFFIXES):
        yield _Pair(prefix + stem + suffix, f"{prefix}{stem[:-2]}r{suffix}")
    for word in lists["re"]:
        yield _Pair(word, word[:-2] + "er")
        for ending in ("s", "ed", "ing"):
            yield _Pair(_with_ending(word, ending), f"{word[:-2]}er{ending}")
    for stem, ending in product(lists["ll"], ("ed", "ing", "er", "ers")):
        yield _Pair(f"{stem}l{ending}", stem + ending)


@cache
def _pairs() -> dict[str, _Pair]:
    """Every pair, under both of its spellings."""
    pairs = [*_family_pairs(), *_listed_pairs("pairs"), *_listed_pairs("variants")]
    return {word: pair for pair in pairs for word in (pair.british, pair.american)}


@lru_cache(maxsize=50_000)
def _pair(word: str) -> _Pair | None:
    lists = sections("spelling")
    if word in lists["alike"]:
        return None
    if word in _pairs():
        return _pairs()[word]
    if match := _IZE.fullmatch(word):
        stem, letter, ending = match.groups()
        lemma = f"{stem}i{letter}e"
        if {lemma, _PREFIX.sub("", lemma)}.isdisjoint(lists[f"always -i{letter}e"]):
            return _Pair(f"{stem}is{ending}", f"{stem}iz{ending}")
    return None


def _respell(text: str, side: Dialect | None, pos: Pos | None) -> str:
    """With no `side`, give the form that is not canonical even where it is ambiguous or rare."""

    def respell_word(match: re.Match[str]) -> str:
        word = match[0]
        pair = _pair(word.lower())
        if pair is None:
            return word
        if side == "american" or (side and not pair.regional):
            spelt = pair.american
        elif side is None:
            spelt = pair.british if pos is None or pair.pos in (None, pos) else word.lower()
        elif pair.shared or pair.pos not in (None, pos):
            return word
        else:
            spelt = pair.british
        return spelt.upper() if word.isupper() else spelt.title() if word.istitle() else spelt

    return _WORD.sub(respell_word, text)


@lru_cache(maxsize=100_000)
def american(text: str) -> str:
    """A word or phrase in its canonical spelling: harbour -> harbor, tyre -> tire."""
    return _respell(text, "american", None)


@lru_cache(maxsize=100_000)
def british(text: str, pos: Pos | None = None) -> str:
    """A word or phrase in British spelling: harbor -> harbour.

    A form that is a British word too (check, tire, story) is left alone. So are practice and
    license, unless `pos` settles them.
    """
    # Only a phrase's first word can be its verb: "put into practice" keeps its c.
    first, space, rest = text.partition(" ")
    if pos == "v" and rest:
        return _respell(first, "british", "v") + space + _respell(rest, "british", "n")
    return _respell(text, "british", pos)


def spellings(text: str, pos: Pos | None = None) -> frozenset[str]:
    """Every way to spell a word or phrase, ambiguous ones too: tire (noun) -> tire, tyre."""
    if not any(map(_pair, _WORD.findall(text.lower()))):
        return frozenset({text})
    return frozenset({american(text), british(text, pos), _respell(text, None, pos)})


def same_word(first: str, second: str) -> bool:
    """Whether two words differ only in case, regional spelling, hyphens or spaces."""
    return not _closed_up(first).isdisjoint(_closed_up(second))


@lru_cache(maxsize=100_000)
def _closed_up(text: str) -> frozenset[str]:
    # Respelling is by whole words, so it is tried on the parts and on the closed compound.
    words = re.split(r"[\s_\-‐‑–]+", text.casefold())
    return frozenset({"".join(map(american, words)), american("".join(words))})


def dialect(text: str) -> Dialect:
    """The spelling that most of a text's telling words have; American if there are none."""
    lead = 0.0
    # Capitalised words are passed over, as names keep their spelling abroad: Pearl Harbor.
    for word in re.findall(r"\b[a-z]{4,}\b", text):
        pair = _pair(word)
        if pair is None or not pair.regional:
            continue
        if word == pair.british:
            lead += 1
        elif not (pair.shared or pair.pos):
            # Oxford spelling has -ize too, so it says less.
            lead -= 0.4 if "iz" in word else 1
    return "british" if lead > 0 else "american"
