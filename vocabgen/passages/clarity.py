"""The evidence on whether a passage can be printed alone. A fitted model weighs it."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from vocabgen.lexicon import weights
from vocabgen.lexicon.frequency import zipf
from vocabgen.passages import cohesion
from vocabgen.passages.document import Document, Sentence
from vocabgen.passages.memo import memoised
from vocabgen.passages.references import NAME, references

_WORD = re.compile(r"[^\W\d_]{3,}")
# Each is counted in every sentence of a passage.
_BLEMISHES = {
    "citation": r"\((?:[^()]*[, ])?(?:19|20)\d\d[a-z]?[);,:]|\bet al\b|\[\d|\b(?:e\.g|i\.e|cf)\.",
    "bracket": r"[(\[]",
    "symbol": r"[=±<>_/*+×χ]|\b[a-z]+[A-Z][a-z]",
    "number": r"\d[\d,.]*",
    "glitch": r"\w- (?!and|or|to)|\w [,.;:] |\b(\w+) \1\b|[a-z][.,][A-Za-z]{2}|\.\.",
    "label": r"^[^.,\"]{3,40}: ",
    "run_in_heading": rf"^{NAME}[^.\"]{{0,60}}[a-z\d] (?:The|An?|In|It|When|If|I|We|This) [a-z]",
    "quotation": r'"',
    "speaker": r"\b(?:I|[Mm]y|me)\b",
    "we": r"\b(?:[Ww]e|[Oo]ur)\b",
    "you": r"\b[Yy]ou",
    "third_person": r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|him)\b",
    "demonstrative": r"\b(?:[Tt]h(?:is|ese|ose)|[Ss]uch(?! as))\b",
    "question": r"\?",
}
# Each is looked for in the first sentence.
_OPENINGS = {
    "indefinite": r"^\W*An? ",
    "definite": r"^\W*The [a-z]",
    "full_name": rf"^\W*{NAME} {NAME}",
    "apposition": rf"{NAME}, (?:an?|the|who|from|of) ",
    "dated": r"^(?:In|On|Since|By|From) (?:the )?(?:\d|early|late|[A-Z])",
    "clause": r"^(?:When|If|While|As|Although|For)\b",
    "general": r"^(?:[A-Z][a-z]+ )?[A-Za-z][a-z]+s (?:are|have|can|who|in|of|from|often)\b",
}
_BLEMISH_PATTERNS = {name: re.compile(pattern) for name, pattern in _BLEMISHES.items()}
_OPENING_PATTERNS = {name: re.compile(pattern) for name, pattern in _OPENINGS.items()}
_DEFINITE = re.compile(
    r"\b(?:[Tt]h(?:e|is|at|ese|ose)|[Tt]heir|[Ii]ts) (?=([a-z-]{3,})(?: ([a-z-]{3,}))?\b(?! of\b))"
)
_INITIALS = re.compile(r"\b[A-Z][a-z]?[A-Z\d]+\b")
_COMMON, _KNOWN_INITIALS, _RARE = 5.3, 4.0, 2.3
# What `references` charges for a person who is never introduced.
_STRANGER = 0.55
# Among the passages that the model likes, those with such a person are sound this much less often.
_STRANGER_ODDS = 0.85
_TOPIC_WORDS = 5


class _Facts(NamedTuple):
    """What one sentence adds to any passage that holds it."""

    stems: frozenset[str]
    names: frozenset[str]
    definites: tuple[tuple[str, ...], ...]
    blemishes: dict[str, int]


def chance(document: Document, first: int, last: int) -> float:
    """The chance that a teacher could print these sentences alone, as they are."""
    found = features(document, first, last)
    return weights.chance("passage", found) * (_STRANGER_ODDS if found["stranger"] else 1)


def features(document: Document, first: int, last: int) -> weights.Features:
    """How a run of sentences opens, what it takes for granted, and what spoils it."""
    run = document.sentences[first : last + 1]
    facts = [_facts(document, index) for index in range(first, last + 1)]
    words, topic = sum(sentence.words for sentence in run), _topic(document)
    stems = frozenset().union(*(each.stems for each in facts))
    after = document.sentences[last + 1 : last + 2]
    text, cut = document.text[run[0].start : run[-1].end], cut_references(document, first, last)
    return {
        "bias": 1.0,
        **_opening(document, first),
        **_unexplained(document, first, facts),
        **{name: math.log1p(sum(f.blemishes[name] for f in facts)) for name in facts[0].blemishes},
        "cut_references": sum(cut),
        "worst_reference": max(cut, default=0),
        "stranger": float(max(cut, default=0) >= _STRANGER),
        "initials": math.log1p(len(_unexplained_initials(text))),
        "paragraphs": math.log1p(text.count("\n")),
        "loose_paragraph": _loosest_join(run, facts),
        "topic": sum(weight for stem, weight in topic.items() if stem in stems),
        "topic_first": sum(weight for stem, weight in topic.items() if stem in facts[0].stems),
        "hard_words": sum(sentence.hard_words for sentence in run) / words,
        "sentence_length": math.log(words / len(run)),
        "words": math.log(words),
        "ends_paragraph": float(not after or after[0].paragraph != run[-1].paragraph),
        "loose_end": sum(cohesion.closing_costs(document, last)),
    }


def cut_references(document: Document, first: int, last: int) -> list[float]:
    """The cost of each thing that the passage mentions and that was introduced before it."""
    start = document.sentences[first].start
    left_out: dict[int, float] = {}
    for index in range(first, last + 1):
        for introduced, cost, opening_cost in _references(document, index):
            if introduced < start:
                paid = opening_cost if index == first else cost
                left_out[introduced] = max(paid, left_out.get(introduced, 0))
    return list(left_out.values())


# The targets of one text share most of their candidate sentences.
_references = memoised(references)


@memoised
def _opening(document: Document, first: int) -> weights.Features:
    text, sentence = document.sentence_text(first), document.sentences[first]
    opens, costs = cohesion.opens_text(document, first), cohesion.opening_costs(document, first)
    previous = document.sentences[max(0, first - 1)]
    return {
        "opens_text": float(opens),
        "opens_paragraph": float(not first or previous.paragraph != sentence.paragraph),
        "after_heading": float(not opens and not previous.prose),
        "depth": math.log1p(min(first, 30)),
        "strongest_tie": max(costs, default=0),
        "ties": sum(costs),
        "first_words": math.log(sentence.words),
        "first_references": sum(cut := cut_references(document, first, first)),
        "first_stranger": float(max(cut, default=0) >= _STRANGER),
        **{name: float(bool(pattern.search(text))) for name, pattern in _OPENING_PATTERNS.items()},
    }


def _unexplained_initials(text: str) -> set[str]:
    found = set(_INITIALS.findall(text))
    return {word for word in found if zipf(word) < _KNOWN_INITIALS and f"({word})" not in text}


def _loosest_join(run: Sequence[Sentence], facts: list[_Facts]) -> float:
    """1 if some paragraph shares no telling word with those before it."""
    seen: set[str] = set()
    for _, group in groupby(zip(run, facts, strict=True), key=lambda pair: pair[0].paragraph):
        stems = set[str]().union(*(each.stems for _, each in group))
        if seen and seen.isdisjoint(stems):
            return 1.0
        seen |= stems
    return 0.0


def _unexplained(document: Document, first: int, facts: list[_Facts]) -> weights.Features:
    """Count the names and `the` phrases that the text has met before, and the passage has not."""
    earlier = [_words(document, index) for index in range(max(0, first - 30), first)]
    known = frozenset().union(*(stems for stems, _ in earlier))
    named = frozenset().union(*(names for _, names in earlier))
    seen: set[str] = set()
    old, new = [], []
    for each in facts:
        unseen = [phrase for phrase in each.definites if seen.isdisjoint(phrase)]
        old.append(sum(not known.isdisjoint(phrase) for phrase in unseen))
        new.append(len(unseen) - old[-1])
        seen |= each.stems
    return {
        "old_definites_first": old[0],
        "old_definites": math.log1p(sum(old[1:])),
        "new_definites_first": new[0],
        "new_definites": math.log1p(sum(new[1:])),
        "old_names": math.log1p(len(named & frozenset().union(*(each.names for each in facts)))),
        "old_words_first": len(facts[0].stems & known) / (len(facts[0].stems) or 1),
        "pronouns_first": float(facts[0].blemishes["third_person"] > 0),
    }


@memoised
def _facts(document: Document, index: int) -> _Facts:
    text = document.sentence_text(index)
    words = _WORD.findall(text)
    blemishes = {name: len(p.findall(text)) for name, p in _BLEMISH_PATTERNS.items()}
    blemishes["rare_word"] = sum(word.islower() and zipf(word) < _RARE for word in words)
    phrases = (tuple(_stem(w) for w in pair if _telling(w)) for pair in _DEFINITE.findall(text))
    return _Facts(*_words(document, index), tuple(filter(None, phrases)), blemishes)


@memoised
def _words(document: Document, index: int) -> tuple[frozenset[str], frozenset[str]]:
    """A sentence's telling stems and its names: all that matters of one before the passage."""
    words = _WORD.findall(document.sentence_text(index))
    names = frozenset(word for word in words[1:] if word.istitle() and zipf(word) < 4)
    return frozenset(_stem(word) for word in words if _telling(word)), names


@memoised
def _topic(document: Document) -> dict[str, float]:
    """The words that the text's opening part is most about, with weights that sum to 1."""
    merit: Counter[str] = Counter()
    for word, count in Counter(_WORD.findall(document.text[:6000].lower())).items():
        if _telling(word):
            merit[_stem(word)] += round(10 * count * (6 - max(zipf(word), 3)))
    best = dict(merit.most_common(_TOPIC_WORDS))
    return {stem: value / sum(best.values()) for stem, value in best.items()}


def _telling(word: str) -> bool:
    return bool(word) and zipf(word) < _COMMON


def _stem(word: str) -> str:
    return word.lower().removesuffix("s")[:6]
