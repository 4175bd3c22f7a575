"""A cleaned text, its sentences, and the way back to the text as it was sent."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from vocabgen.items import Origin
from vocabgen.passages import furniture
from vocabgen.passages.cleaning import clean
from vocabgen.passages.counting import count
from vocabgen.passages.edits import EditedText
from vocabgen.passages.sentences import has_end, split

_UNKNOWN = Origin()


class Sentence(NamedTuple):
    """A sentence's place in its document, and the counts that the formulas need."""

    start: int
    end: int
    paragraph: int
    prose: bool
    ended: bool
    words: int
    syllables: int
    hard_words: int


@dataclass(frozen=True, eq=False)
class Document:
    """A cleaned text with one paragraph to a line, or one chunk of a long one.

    A chunk has the `text_id` of the whole text, and starts at `offset` in it. What the models
    say of a `shelved` text, one from the library, may be kept on disk.
    """

    text: str
    text_id: str
    origin: Origin = _UNKNOWN
    offset: int = 0
    shelved: bool = False
    edits: EditedText | None = field(default=None, repr=False)
    memo: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def from_text(cls, raw: str, origin: Origin = _UNKNOWN, *, shelved: bool = False) -> Self:
        """Clean a text as it was typed or saved."""
        edits = clean(raw)
        return cls(edits.text, _digest(edits.text), origin, shelved=shelved, edits=edits)

    @classmethod
    def from_clean(cls, text: str, origin: Origin = _UNKNOWN) -> Self:
        """Take a text that has been cleaned before."""
        return cls(text, _digest(text), origin)

    @cached_property
    def sentences(self) -> Sequence[Sentence]:
        """Every sentence and piece of furniture, in order."""
        found: list[Sentence] = []
        offset = 0
        for number, paragraph in enumerate(self.text.split("\n")):
            if paragraph:
                found.extend(_sentences(paragraph, number, offset))
            offset += len(paragraph) + 1
        return found

    @cached_property
    def words(self) -> int:
        """The number of words, furniture included."""
        return sum(sentence.words for sentence in self.sentences)

    def sentence_at(self, offset: int) -> int:
        """The index of the sentence that holds an offset, or of the last one before it."""
        return max(0, bisect_right(self.sentences, offset, key=lambda found: found.start) - 1)

    def sentence_text(self, index: int) -> str:
        """One sentence's words."""
        sentence = self.sentences[index]
        return self.text[sentence.start : sentence.end]

    def to_clean(self, raw_offset: int) -> int:
        """Where a character of the text as it was sent stands in `text`."""
        return self.edits.forward(raw_offset) if self.edits else raw_offset

    def to_raw(self, clean_offset: int) -> int:
        """Where a character of `text` stood in the text as it was sent."""
        return self.edits.backward(clean_offset) if self.edits else clean_offset


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _sentences(paragraph: str, number: int, offset: int) -> Iterator[Sentence]:
    running = not furniture.is_furniture(paragraph)
    if running and (length := furniture.dateline_length(paragraph)):
        dateline = paragraph[:length].rstrip()
        yield Sentence(offset, offset + len(dateline), number, False, False, *count(dateline))
        paragraph, offset = paragraph[length:], offset + length
    for start, end in split(paragraph):
        text = paragraph[start:end]
        counts = count(text)
        prose = running and furniture.is_prose(text, counts[0])
        yield Sentence(offset + start, offset + end, number, prose, has_end(text), *counts)
