"""Count the words of a sentence, their syllables, and those that Dale-Chall finds hard."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from vocabgen import assets

# `well-known`, `didn't`, `p.m`, `3.30` and `30,000` are one word each.
_WORD = re.compile(r"[^\W_]+(?:(?:['.-]|(?<=\d)[,:](?=\d))[^\W_]+)*")
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT_E = re.compile(
    r"[aeiouy][^aeiouy]+(?<![^aeiouyl]l)(?<![^aeiouyr]r)"
    r"(?:e|(?<![td])ed|(?<![cgsxz])(?<![cs]h)es|e(?:ly|ment|ful|less|ness)s?)$"
)
_TWO_SOUNDS = re.compile(r"(?<![ct])ia|(?<![cgstx])io|iu|eo(?!u)|(?<![gq])u[ao]|[aeiouy]ing|isms?$")
_SIBILANTS = ("s", "x", "z", "ch", "sh", "ce", "ge", "se", "ze")
_HARD = 2**32
_ENDINGS = ("s", "es", "ed", "ing", "er", "est")


def count(sentence: str) -> tuple[int, int, int]:
    """The numbers of words, of syllables and of hard words."""
    words = _WORD.findall(sentence)
    hard, syllables = divmod(sum(map(_measure, words)), _HARD)
    return len(words), syllables, hard


def in_dictionary(word: str) -> bool:
    """Whether the pronouncing dictionary, which has most well-known names, has a word."""
    return word.lower() in _tables()[0]


@cache
def _tables() -> tuple[dict[str, int], frozenset[str]]:
    folder = assets.path("readability")
    easy = (folder / "easy_words.txt").read_text(encoding="utf-8").lower().split()
    return json.loads((folder / "syllables.json").read_bytes()), frozenset(easy)


@lru_cache(maxsize=2**17)
def _measure(word: str) -> int:
    """Its syllables, plus _HARD if it is hard: one sum then gives both totals."""
    plain = (
        unicodedata.normalize("NFKD", word.replace("é", "ay")).encode("ascii", "ignore").decode()
    )
    parts = plain.split("-")
    easy = _is_easy(plain.lower()) or all(_is_easy(part.lower()) for part in parts)
    return sum(map(_syllables, parts)) + (0 if easy else _HARD)


def _syllables(word: str) -> int:
    """From the pronouncing dictionary, or else guessed from the spelling. A number has one."""
    known, lower = _tables()[0], word.lower()
    if word.isupper() and word.isalpha() and len(word) <= 4 and lower not in known:
        return len(word) + 2 * word.count("W")
    if lower in known:
        return max(1, known[lower])
    if lower.endswith("'s"):
        return _syllables(word[:-2].replace("'", "")) + lower[:-2].endswith(_SIBILANTS)
    if "." in lower:
        return max(1, sum(_syllables(part) for part in word.split(".") if part.isalpha()))
    groups = len(_VOWELS.findall(lower)) + len(_TWO_SOUNDS.findall(lower))
    return max(1, groups - bool(_SILENT_E.search(lower[-12:])))


def _is_easy(word: str) -> bool:
    """Dale and Chall count numbers, and regular inflections of their words, as familiar."""
    easy = _tables()[1]
    word = word.removesuffix("'s")
    return word in easy or word[:1].isdigit() or any(stem in easy for stem in _stems(word))


def _stems(word: str) -> Iterator[str]:
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 2:
            continue
        yield stem
        if ending != "s":
            yield stem + "e"
            if stem[-1] == "i":
                yield stem[:-1] + "y"
            if stem[-1] == stem[-2]:
                yield stem[:-1]
