"""The forms of single words: our corrections, then the compiled tables, then the rules."""

import re
from collections import defaultdict
from functools import cache

from vocabgen.items import Pos
from vocabgen.lexicon import wordnet
from vocabgen.lexicon.endings import stems, with_ending
from vocabgen.lexicon.form_tables import ENDINGS, TAGS, syllables, tables
from vocabgen.lexicon.word_files import sections

SLOTS: dict[Pos, tuple[str, ...]] = {**TAGS, "r": ("RBR", "RBS")}
_DEGREE_WORDS = {"JJR": "more", "JJS": "most", "RBR": "more", "RBS": "most"}


@cache
def listed(heading: str) -> frozenset[str]:
    """The words under a heading of corpora/words/forms.txt."""
    return frozenset(sections("forms")[heading])


@cache
def _irregular(pos: Pos) -> dict[str, list[str]]:
    heading = {"n": "plurals", "v": "verbs", "a": "comparatives", "r": "adverb comparatives"}[pos]
    entries = [*getattr(tables(), heading, ()), *sections("forms")[heading]]
    return {lemma: slots for lemma, *slots in (entry.split("/") for entry in entries)}


@cache
def _irregular_lemmas() -> dict[str, set[str]]:
    lemmas = defaultdict(set)
    for pos in SLOTS:
        for lemma, slots in _irregular(pos).items():
            for form in "|".join(slots).split("|"):
                lemmas[form].add(lemma)
    return lemmas


def possible_lemmas(form: str) -> set[str]:
    """Every string of which a word might be a form. Most of them are not words."""
    return {form, *stems(form), *_irregular_lemmas().get(form, ())}


def is_irregular(word: str, pos: Pos) -> bool:
    return word in _irregular(pos)


def word_forms(word: str, pos: Pos, tag: str) -> list[str]:
    """A word's forms for a tag other than the base: the one to write, then others that occur."""
    slots, place = _irregular(pos).get(word, []), SLOTS[pos].index(tag)
    if place < len(slots):
        return slots[place].split("|")
    return [] if tag in _DEGREE_WORDS else [with_ending(word, ENDINGS[tag])]


def compared(word: str, pos: Pos, tag: str) -> str | None:
    """The comparative or superlative to write, if the word has one."""
    if word in listed("not compared" if pos == "a" else "adverbs not compared"):
        return None
    if pos == "a" and word in listed("more"):
        return f"{_DEGREE_WORDS[tag]} {word}"
    if forms := word_forms(word, pos, tag):
        return forms[0]
    gradable = _takes_more(word) if pos == "a" else _adverb_takes_more(word)
    return f"{_DEGREE_WORDS[tag]} {word}" if gradable else None


def _takes_more(adjective: str) -> bool:
    if syllables(adjective) < 2 or re.match(r"(well|ill|non|half)-|.* ", adjective):
        return False
    return not _classifies(adjective)


def _classifies(adjective: str) -> bool:
    """Whether an adjective mainly says what kind of thing something is: solar, dental, French."""
    senses = wordnet.senses(adjective, "a")
    main = wordnet.synset(senses[0].synset) if senses else None
    return main is not None and (main.lexname == "adj.pert" or senses[0].proper)


def _adverb_takes_more(adverb: str) -> bool:
    if not re.fullmatch(r"[a-z-]+ly", adverb):
        return False
    adjectives = (adverb, adverb[:-2], adverb[:-1] + "e", adverb[:-2] + "e", adverb[:-4])
    return not any(
        word in listed("not compared") or (word not in listed("more") and _classifies(word))
        for word in adjectives
    )
