"""Flesch-Kincaid grade, Flesch reading ease and the Dale-Chall score."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from vocabgen.items import Readability
from vocabgen.passages.document import Document, Sentence

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Count = TypeVar("Count", float, "NDArray[np.float64]")


def readability(text: str) -> Readability:
    """Score a text. One with no sentence end has no scores."""
    return score(Document.from_text(text).sentences)


def score(sentences: Sequence[Sentence]) -> Readability:
    """Score a run of a document's sentences, from the counts that they carry."""
    counted = [sentence for sentence in sentences if sentence.words]
    if not any(sentence.ended for sentence in counted):
        return Readability(fk_grade=None, flesch_ease=None, dale_chall=None)
    words = sum(sentence.words for sentence in counted)
    syllables = sum(sentence.syllables for sentence in counted)
    hard_percent = 100 * sum(sentence.hard_words for sentence in counted) / words
    length = words / len(counted)
    dale_chall = 0.1579 * hard_percent + 0.0496 * length + (3.6365 if hard_percent > 5 else 0)
    return Readability(
        fk_grade=round(fk_grade(len(counted), words, syllables), 2),
        flesch_ease=round(206.835 - 1.015 * length - 84.6 * syllables / words, 2),
        dale_chall=round(dale_chall, 2),
    )


def fk_grade(sentences: int, words: Count, syllables: Count) -> Count:
    """The Flesch-Kincaid grade of one passage, or of an array of them, unrounded."""
    return 0.39 * words / sentences + 11.8 * syllables / words - 15.59
