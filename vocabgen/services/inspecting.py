"""Describe a text: its readability, its words by level, and which of them can be tested."""

from collections import Counter, defaultdict

from pydantic import Field

from vocabgen.generation.assembly import written
from vocabgen.generation.from_text import TextItems
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.scanning import Concordance
from vocabgen.generation.testable import Use, testable
from vocabgen.items import MAX_LEVEL, MAX_TARGETS, Model, Pos, Readability, Request
from vocabgen.lexicon import inflection
from vocabgen.lexicon.levels import Levels
from vocabgen.passages.readability import score
from vocabgen.services.generating import NO_GRADE, document_of, levels_named


class LevelWords(Model):
    """A text's nouns, verbs, adjectives and adverbs at one level, commonest first."""

    level: int
    tokens: int
    lemmas: list[str]


class Testable(Model):
    """A word that `generate` should make an item for, when asked for it by `at`.

    Most are foreseen without the neural networks, so a few are then refused or get another key.
    """

    word: str
    lemma: str
    pos: Pos
    level: int | float
    at: int
    key: str
    confidence: float


class Inspection(Model):
    """What a teacher wants to know of a text before making items from it."""

    readability: Readability
    rpd: str = Field(description="L, H, or X between the default bounds.")
    words: int
    sentences: int
    levels: list[LevelWords]
    testable: list[Testable]
    warnings: list[str]


def inspect(text: str, word_list: str | None = None) -> Inspection:
    """Measure a text, and find the words of it that can be tested."""
    fields = {"text": text, "word_list": word_list, "count": MAX_TARGETS, "level": f"1-{MAX_LEVEL}"}
    request = Request.parse(fields)
    document, quiz = document_of(text), Quiz(request, levels_named(word_list), seed=0)
    work = TextItems(document, quiz)
    scores = score(document.sentences)
    return Inspection(
        readability=scores,
        rpd=request.bounds.letter("rpd", scores.fk_grade),
        words=document.words,
        sentences=sum(sentence.words > 0 for sentence in document.sentences),
        levels=_by_level(work.text.concordance, quiz.levels),
        testable=[_listed(use, quiz.levels) for use in testable(work.text, work.candidates())],
        warnings=[NO_GRADE] if scores.fk_grade is None else [],
    )


def _listed(use: Use, levels: Levels) -> Testable:
    occurrence, key = use
    return Testable(
        word=occurrence.place.text,
        lemma=occurrence.lemma,
        pos=occurrence.pos,
        level=levels.level(occurrence.lemma, occurrence.pos),
        at=occurrence.place.document.to_raw(occurrence.place.start),
        key=written(occurrence, key.lemma),
        confidence=round(key.confidence or 0, 3),
    )


def _by_level(concordance: Concordance, levels: Levels) -> list[LevelWords]:
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for form, tokens in concordance.content_words():
        graded = [(round(levels.level(*word)), word[0]) for word in inflection.lemmas(form)]
        if graded:
            # Untagged, a form counts as its easiest reading.
            level, lemma = min(graded, key=lambda reading: reading[0])
            counts[level][lemma] += tokens
    return [
        LevelWords(level=level, tokens=found.total(), lemmas=[w for w, _ in found.most_common()])
        for level in range(1, MAX_LEVEL + 1)
        for found in [counts[level]]
    ]
