"""What is unsuitable for a class of 14-year-olds. The lists are in corpora/words/screening.txt."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from vocabgen.lexicon import wordnet
from vocabgen.lexicon.endings import with_ending
from vocabgen.lexicon.inflection import lemmas
from vocabgen.lexicon.spelling import american, spellings
from vocabgen.lexicon.word_files import sections

_WORD = re.compile(r"[^\W\d_]+")
# Swearing with letters starred out: f***, sh*t.
_MASKED = re.compile(r"\b(?:f|s|sh|c|b)\*{2,}|\b(?:f\*ck|sh\*t|c\*nt|b\*tch)")


class _Terms:
    """The entries under some headings, to be found among a text's words."""

    def __init__(self, *headings: str) -> None:
        entries = [entry for heading in headings for entry in sections("screening")[heading]]
        self._beginnings = tuple(_spaced(entry) for entry in entries if entry.endswith("*"))
        self._entry_of = {
            form: entry
            for entry in entries
            if not entry.endswith("*")
            for form in _with_endings(_spaced(entry))
        }
        phrases = [term.split() for term in (*self._entry_of, *self._beginnings) if " " in term]
        self._openers = {words[0] for words in phrases}
        self._longest = max(map(len, phrases), default=1)
        self._initials = {beginning[:3] for beginning in self._beginnings}

    def spans(self, words: list[str]) -> Iterator[tuple[int, int, str]]:
        """Where each entry starts and ends among the words, and which it is."""
        for start, word in enumerate(words):
            for end in range(
                start + 1, start + 1 + (self._longest if word in self._openers else 1)
            ):
                term = " ".join(words[start:end])
                if term in self._entry_of:
                    yield start, end, self._entry_of[term]
                elif term[:3] in self._initials and term.startswith(self._beginnings):
                    yield start, end, term

    def found_in(self, words: list[str]) -> set[str]:
        return {entry for _, _, entry in self.spans(words)}


def _spaced(text: str) -> str:
    return " ".join(_WORD.findall(text.lower()))


def _with_endings(term: str) -> Iterable[str]:
    # Short words get only the plural, or "spic" would bar "spiced".
    endings = ("s", "ed", "ing") if len(term) > 4 or term.endswith("e") else ("s",)
    return (term, *(with_ending(term, ending) for ending in endings))


@cache
def _terms(*headings: str) -> _Terms:
    return _Terms(*headings)


def unsuitable_passage(text: str) -> bool:
    """Whether a text touches on sex, abuse, suicide, graphic violence or drugs, or swears."""
    return bool(unsuitable_terms(text))


def unsuitable_terms(text: str) -> set[str]:
    """The entries that bar a text."""
    text = text.lower()
    words = _WORD.findall(text)
    for start, end, _ in list(_terms("harmless").spans(words)):
        words[start:end] = [""] * len(words[start:end])
    risky = _terms("risky").found_in(words)
    barred = _terms("never").found_in(words) | set(_MASKED.findall(text))
    return barred | risky if len(risky) > 1 else barred


@lru_cache(100_000)
def unsuitable_word(lemma: str) -> bool:
    """Whether a word or phrase, in any inflection or spelling, must not be an option."""
    text = american(" ".join(lemma.lower().replace("_", " ").split()))
    if text in sections("screening")["allowed"]:
        return False
    words = _WORD.findall(text)
    terms = _terms("never", "options")
    if terms.found_in(words):
        return True
    return any(map(_bars, {text, *words}))


def _bars(form: str) -> bool:
    """Whether the likeliest lemma of a form is listed, or has an offensive main sense."""
    readings = lemmas(form)
    if not readings or readings[0][0] in sections("screening")["allowed"]:
        return False
    lemma, pos = readings[0]
    if _terms("never", "options").found_in(_WORD.findall(lemma)):
        return True
    senses = [
        senses[0] for spelt in spellings(lemma, pos) if (senses := wordnet.senses(spelt, pos))
    ]
    return any((main := wordnet.synset(sense.synset)) and main.offensive for sense in senses)
