"""From a lemma to its forms and back, for words and phrases.

Lemmas are canonical: lower case, American spelling, spaces between the words of a phrase.
"""

import re
from functools import cache, lru_cache
from itertools import product
from typing import Literal

from vocabgen.items import POS_NAMES, Pos
from vocabgen.lexicon import wordnet
from vocabgen.lexicon.form_tables import tables
from vocabgen.lexicon.paradigms import (
    SLOTS,
    compared,
    is_irregular,
    listed,
    possible_lemmas,
    word_forms,
)
from vocabgen.lexicon.spelling import Dialect, american, british, spellings
from vocabgen.lexicon.word_files import sections

CACHED = 100_000
BASE_TAGS: dict[Pos, tuple[str, ...]] = {
    "n": ("NN",),
    "v": ("VB", "VBP"),
    "a": ("JJ",),
    "r": ("RB",),
}
# Roughly how much of a lemma's use each form has, for ranking the readings of a form.
_TAG_SHARES = {"NN": 0.7, "NNS": 0.3, "VB": 0.25, "VBP": 0.1, "VBZ": 0.08, "VBD": 0.2, "VBN": 0.2}
_TAG_SHARES |= {"VBG": 0.15, "JJ": 1.0, "RB": 1.0, "JJR": 0.1, "JJS": 0.1, "RBR": 0.1, "RBS": 0.1}
_LONGEST_PHRASE = 9


@lru_cache(CACHED)
def inflect(lemma: str, pos: Pos, tag: str, dialect: Dialect = "american") -> str | None:
    """The form for a Penn tag, or None if there is no sound one: give up, VBD -> gave up."""
    form = _american_form(american(lemma), pos, tag) if lemma.strip() else None
    if form is None or dialect == "american":
        return form
    if tag == "VBN":
        form = re.sub(r"\bgotten\b", "got", form)
    return british(form, pos)


def _american_form(lemma: str, pos: Pos, tag: str) -> str | None:
    if tag not in (*BASE_TAGS[pos], *SLOTS[pos]):
        return None
    if pos == "n":
        kind = _number_kind(lemma)
        if kind == "plural":
            return lemma if tag == "NNS" else None
        if tag == "NNS" and kind in ("mass", "singular"):
            return None
    # Am, is or are; was or were: the tag does not say which.
    if pos == "v" and tag in ("VBP", "VBD") and "be" in _head_words(lemma, pos):
        return None
    if tag in BASE_TAGS[pos]:
        return lemma
    if pos in ("a", "r"):
        return compared(lemma, pos, tag)
    return next(iter(_forms_for(lemma, pos, tag)), None)


def _parts(lemma: str) -> list[str]:
    """The words at the even places, and the spaces and hyphens between them at the odd."""
    return re.split("([ -])", lemma)


def _heads(parts: list[str], pos: Pos) -> list[int]:
    """The places of the words that take the ending."""
    last = len(parts) - 1
    if pos == "n":
        # In "point of view" the head comes before the preposition; in "break-in" it is the whole.
        links = listed("particles") | {"that", "who"}
        inner = (place for place in range(2, last, 2) if parts[place] in links)
        return [
            next(
                (place - 2 for place in inner if " " not in parts or parts[place + 1] == " "), last
            )
        ]
    head = 0
    while head < last and (parts[head + 1] == "-" or _is_adverb(parts[head])):
        head += 2
    if parts[0] in listed("never inflected") or (head and parts[head] in listed("particles")):
        return []
    joined = head + 4 <= last and parts[head + 2] in ("and", "or")
    return [head, head + 4] if joined else [head]


def _is_adverb(word: str) -> bool:
    found = wordnet.parts_of_speech(word)
    return "r" in found and "v" not in found


def _head_words(lemma: str, pos: Pos) -> list[str]:
    parts = _parts(lemma)
    return [parts[place] for place in _heads(parts, pos)]


def _forms_for(lemma: str, pos: Pos, tag: str) -> list[str]:
    """Every form for a tag other than the base, the usual one first."""
    if pos in ("a", "r") or is_irregular(lemma, pos):
        return word_forms(lemma, pos, tag)
    parts = _parts(lemma)
    heads = _heads(parts, pos)
    if not heads:
        return []
    for place in heads[1:]:
        parts[place] = word_forms(parts[place], pos, tag)[0]
    before, after = "".join(parts[: heads[0]]), "".join(parts[heads[0] + 1 :])
    return [before + form + after for form in word_forms(parts[heads[0]], pos, tag)]


@cache
def _number_kinds() -> dict[str, str]:
    compiled = {"mass": tables().mass, "both": tables().both, "plural": tables().plural}
    lists = [*compiled.items(), *sections("nouns").items()]
    return {noun: kind for kind, nouns in lists for noun in nouns}


def _number_kind(lemma: str) -> str:
    """The heading of corpora/words/nouns.txt that a noun belongs under."""
    kinds = _number_kinds()
    if lemma in kinds or len(_parts(lemma)) == 1:
        return kinds.get(lemma, "count")
    if lemma.startswith(("a ", "an ", "the ")) or " and " in lemma:
        return "singular"
    (head,) = _head_words(lemma, "n")
    if head in listed("particles"):
        return "count"
    if head not in kinds and any(pos == "n" and word != head for word, pos in lemmas(head)[:1]):
        return "plural"
    return kinds.get(head, "count")


def countable(lemma: str) -> bool:
    """Whether a noun takes "a" and a plural in ordinary use."""
    return _number_kind(american(lemma)) in ("count", "both")


def mass(lemma: str) -> bool:
    """Whether a noun is commonly used in the singular with no article."""
    return _number_kind(american(lemma)) in ("mass", "both")


@lru_cache(CACHED)
def _tagged_forms(lemma: str, pos: Pos) -> dict[str, frozenset[str]]:
    """Every form that may be met in a text, which is more than `inflect` would write."""
    pairs = [(lemma, tag) for tag in BASE_TAGS[pos]]
    if pos == "n" and _number_kind(lemma) == "plural":
        pairs = [(lemma, "NNS")]
    for tag in SLOTS[pos]:
        found = _forms_for(lemma, pos, tag)
        if pos in ("a", "r") and (written := compared(lemma, pos, tag)):
            found = [*found, written]
        if pos == "n":
            found = [form for form in found if form == lemma or form not in listed("not plurals")]
        pairs += [(form, tag) for form in found]
    if pos == "v" and _parts(lemma)[0] == "be":
        pairs = [pair for pair in pairs if pair != (lemma, "VBP")]
        pairs += [(form + lemma[2:], "VBP") for form in ("am", "are")]
    tagged: dict[str, frozenset[str]] = {}
    for form, tag in pairs:
        for spelt in spellings(form, pos):
            tagged[spelt] = tagged.get(spelt, frozenset()) | {tag}
    return tagged


@lru_cache(CACHED)
def forms(lemma: str, pos: Pos) -> frozenset[str]:
    """All of a lemma's surface forms, in lower case and in both spellings."""
    return frozenset(_tagged_forms(american(_normal(lemma)), pos))


def tags(form: str, lemma: str, pos: Pos) -> frozenset[str]:
    """The Penn tags that a form of a lemma can have; none if it is not one of its forms."""
    return _tagged_forms(american(_normal(lemma)), pos).get(_normal(form), frozenset())


def _normal(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").replace("’", "'").split())


@lru_cache(CACHED)
def lemmas(form: str, pos: Pos | None = None) -> tuple[tuple[str, Pos], ...]:
    """The lemmas that a word or phrase can be a form of, likeliest first.

    A lemma is one of WordNet's, or any verb with its particles: WordNet lacks `put up with`.
    """
    if pos:
        return tuple(reading for reading in lemmas(form) if reading[1] == pos)
    form = _normal(form)
    weights = {
        (lemma, part): use * sum(_TAG_SHARES[tag] for tag in found)
        for lemma in _candidates(form)
        for part in _possible_parts(lemma)
        if (use := _use(lemma, part)) and (found := tags(form, lemma, part))
        # A letter or symbol has no plural worth finding: "ms" is not from "m".
        if part != "n" or len(lemma) > 2 or lemma in (form, "ad", "ox")
    }
    return tuple(sorted(weights, key=lambda reading: (-weights[reading], reading)))


def _candidates(form: str) -> set[str]:
    canonical = american(form)
    parts = _parts(canonical)
    if not form or len(parts) > 2 * _LONGEST_PHRASE:
        return set()
    found = {
        "".join((*parts[:place], word, *parts[place + 1 :]))
        for place in range(0, len(parts), 2)
        for word in possible_lemmas(parts[place])
    }
    if len(parts) > 4 and parts[2] in ("and", "or"):
        pairs = product(possible_lemmas(parts[0]), possible_lemmas(parts[4]))
        found |= {"".join((first, *parts[1:4], second, *parts[5:])) for first, second in pairs}
    found |= possible_lemmas(canonical) | {re.sub("^(more|most) ", "", canonical)}
    return set(map(american, found))


def _possible_parts(lemma: str) -> list[Pos]:
    """Most candidates are no word at all. A phrase may be a verb that WordNet lacks."""
    known = {pos for spelt in spellings(lemma) for pos in wordnet.parts_of_speech(spelt)}
    return [pos for pos in POS_NAMES if pos in known or (pos == "v" and " " in lemma)]


def _use(lemma: str, pos: Pos) -> float:
    """How often WordNet's taggers met a lemma, plus a little for each sense; 0 for no lemma."""
    use = max(
        sum(0.05 if sense.proper else sense.count + 0.5 for sense in wordnet.senses(spelt, pos))
        for spelt in spellings(lemma, pos)
    )
    verb, *rest = lemma.split(" ")
    if not use and pos == "v" and 0 < len(rest) <= 2 and listed("particles").issuperset(rest):
        return _use(verb, "v") / 10_000
    return use


def article(word: str) -> Literal["a", "an"]:
    """The indefinite article that goes before a word, by its sound: an hour, a European."""
    start = word.lower().strip().replace(" ", "-") + "-"
    lists = sections("forms")
    if start.startswith(lists["an"]):
        return "an"
    return "an" if start[0] in "aeiouéè" and not start.startswith(lists["a"]) else "a"
