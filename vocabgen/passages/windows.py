"""Cut passages of whole sentences from a document, and rank them by how well they stand alone."""

from collections.abc import Iterator
from math import inf, prod
from typing import NamedTuple

from vocabgen.items import Context, Readability
from vocabgen.passages import clarity, cohesion
from vocabgen.passages.document import Document
from vocabgen.passages.flaws import flawed
from vocabgen.passages.memo import memoised
from vocabgen.passages.readability import score

ANY_GRADE = (-inf, inf)
FEWEST_WORDS, MOST_WORDS = 60, 180
MOST_SENTENCES: dict[Context, int] = {"passage": 40, "short": 3, "sentence": 1}
_BEST_WORDS: dict[Context, tuple[int, int]] = {
    "passage": (70, 130),
    "short": (25, 70),
    "sentence": (8, 35),
}
# One clear fault, or several slight ones, take a passage down to this.
_LEAST_CLARITY = 0.6
_LEAST_CHANCE = 0.47
# A tie that costs this much needs no model to find: "But she said so."
_PLAIN_TIE = 0.7

# The targets of one text share most of their candidate sentences.
_opening_costs = memoised(cohesion.opening_costs)
_closing_costs = memoised(cohesion.closing_costs)


class Window(NamedTuple):
    """A passage: `document.text[start:end]`."""

    start: int
    end: int
    readability: Readability
    quality: float
    stands_alone: bool

    def within(self, grades: tuple[float, float]) -> bool:
        """Whether its grade lies in a range. A passage with no grade lies only in ANY_GRADE."""
        grade = self.readability.fk_grade
        return grades == ANY_GRADE or (grade is not None and grades[0] <= grade <= grades[1])


def whole(document: Document) -> Window:
    """All of a text. Nothing was cut from it, so it stands as well as it ever did."""
    return Window(0, len(document.text), score(document.sentences), 1.0, True)


def windows(
    document: Document,
    sentence: int,
    context: Context = "passage",
    grades: tuple[float, float] = ANY_GRADE,
) -> list[Window]:
    """The passages that hold a sentence and lie within a range of grades, best first."""
    found = []
    for first, last in _spans(document, sentence, context):
        run = document.sentences[first : last + 1]
        scores = _scores(document, first, last)
        # Prose always has a sentence end, and so a grade.
        if scores.fk_grade is not None and grades[0] <= scores.fk_grade <= grades[1]:
            clear, alone = _clarity(document, first, last, context)
            quality = clear * _shape(document, first, last, sentence, context)
            found.append(Window(run[0].start, run[-1].end, scores, round(quality, 4), alone))
    return sorted(found, key=lambda window: (not window.stands_alone, -window.quality))


def _spans(document: Document, target: int, context: Context) -> Iterator[tuple[int, int]]:
    """The first and last sentence of each window. `reach.py` applies the same rule in bulk."""
    sentences = document.sentences
    most = MOST_SENTENCES[context]

    def fits(index: int, words: int) -> bool:
        if not 0 <= index < len(sentences):
            return False
        return sentences[index].prose and words + sentences[index].words <= MOST_WORDS

    for first in range(target, target - most, -1):
        if not fits(first, sum(sentence.words for sentence in sentences[first + 1 : target + 1])):
            return
        words = 0
        for last in range(first, first + most):
            if not fits(last, words):
                break
            words += sentences[last].words
            enough = words >= FEWEST_WORDS if context == "passage" else last > first
            can_grow = last - first + 1 < most and (fits(first - 1, words) or fits(last + 1, words))
            if last >= target and (enough or not can_grow):
                yield first, last


@memoised
def _scores(document: Document, first: int, last: int) -> Readability:
    return score(document.sentences[first : last + 1])


@memoised
def _clarity(document: Document, first: int, last: int, context: Context) -> tuple[float, bool]:
    """How likely a window is to be followed alone, and whether that is enough."""
    # A full passage may open as its text does, even with "It" or "They".
    own_start = context == "passage" and cohesion.opens_text(document, first)
    ties = [
        *(() if own_start else _opening_costs(document, first)),
        *_closing_costs(document, last),
    ]
    if flawed(document, first, last):
        ties.append(_PLAIN_TIE)
    if context != "passage" or max(ties, default=0) >= _PLAIN_TIE:
        # The model was fitted on full passages. For the rest, each tie that is cut has a set cost.
        left = prod(1 - cost for cost in (*ties, *clarity.cut_references(document, first, last)))
        return left * (_LEAST_CHANCE if context == "passage" else 1), left > _LEAST_CLARITY
    chance = clarity.chance(document, first, last)
    if (first, last + 1) == (0, len(document.sentences)):
        return chance, True
    return chance, chance >= _LEAST_CHANCE


def _shape(document: Document, first: int, last: int, target: int, context: Context) -> float:
    """How well a window's length suits it, and whether its target has context, from 0 to 1."""
    words = sum(sentence.words for sentence in document.sentences[first : last + 1])
    fewest, most = _BEST_WORDS[context]
    shape: float = min(1, words / fewest) * min(1, most / words) ** 0.4
    if context == "short" and not cohesion.opens_text(document, first):
        shape *= 0.7 if first == target else 0.8
    return shape * (0.97 if first < last == target else 1)
