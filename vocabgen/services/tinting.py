"""A text in pieces, with its testable words picked out. This gives way to making its items."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from vocabgen.errors import ConflictError
from vocabgen.generation.assembly import written
from vocabgen.generation.from_text import TextItems
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.targets import Target
from vocabgen.generation.testable import Use, testable
from vocabgen.items import MAX_LEVEL, Pos, Readability, Request
from vocabgen.lexicon.levels import Levels
from vocabgen.passages.readability import score
from vocabgen.services.generating import document_of, levels_named

# The texts that this process is making items from. Only speed depends on it.
_in_use: list[str | None] = []


class Word(NamedTuple):
    """A testable word. `at` counts code points of the text as it was sent."""

    at: int
    pos: Pos
    level: float
    key: str


class Tinted(NamedTuple):
    """The cleaned text as runs, each a word to test or the stretch between two."""

    words: int
    readability: Readability
    rpd: str
    runs: list[tuple[str, Word | None]]


@contextmanager
def giving_way(text: str | None) -> Iterator[None]:
    """Stop the tinting of a text whose items are being made: its page no longer waits for it."""
    _in_use.append(text)
    try:
        yield
    finally:
        _in_use.remove(text)


def tint(text: str, word_list: str | None = None) -> Tinted:
    """The words that `inspect` lists as testable, each in its place."""
    request = Request.parse({"text": text, "level": f"1-{MAX_LEVEL}"})
    document, levels = document_of(text), levels_named(word_list)
    work = TextItems(document, Quiz(request, levels, seed=0))
    uses = testable(work.text, _while_wanted(text, work.candidates()))
    scores = score(document.sentences)
    rpd = request.bounds.letter("rpd", scores.fk_grade)
    return Tinted(document.words, scores, rpd, list(_runs(document.text, uses, levels)))


def _while_wanted(text: str, targets: Iterable[Target]) -> Iterator[Target]:
    for target in targets:
        if text in _in_use:
            raise ConflictError("busy", "Questions are being made from this text. Try again.")
        yield target


def _runs(text: str, uses: Iterable[Use], levels: Levels) -> Iterator[tuple[str, Word | None]]:
    done = 0
    for occurrence, key in uses:
        document, start, end = occurrence.place
        # One place may be listed for two parts of speech, or lie within a phrase.
        if start >= done:
            level = levels.level(occurrence.lemma, occurrence.pos)
            answer = written(occurrence, key.lemma)
            yield text[done:start], None
            yield text[start:end], Word(document.to_raw(start), occurrence.pos, level, answer)
            done = end
    yield text[done:], None
