"""Find where words and phrases stand in a text, by their spelling alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from vocabgen.errors import InputError
from vocabgen.generation.occurrences import Place
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.levels import FUNCTION_WORDS
from vocabgen.passages.document import Document
from vocabgen.passages.sentences import vocabulary

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LONGEST_PHRASE = 6
# WordNet lists many of these as rare nouns: "he" for helium, "are" for a unit of area.
_GRAMMAR_WORDS = FUNCTION_WORDS | vocabulary(
    "am is are was were been being has have had do does did don doesn didn isn won will would can "
    "could may might must shall should he she we us me him his her they them who why there while "
    "these those if nor re ve ll"
)


class Concordance:
    """A document's words, by their lower-case form."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def _starts(self) -> dict[str, list[int]]:
        starts = defaultdict(list)
        for match in _WORD.finditer(self.document.text):
            starts[match[0].lower()].append(match.start())
        return starts

    def forms(self) -> Iterator[str]:
        """Each different word, and each of the thesaurus's phrases that may be there."""
        yield from self._starts
        phrases = thesaurus.phrases()
        yield from (form for form in phrases if all(w in self._starts for w in form.split()))

    def content_words(self) -> Iterator[tuple[str, int]]:
        """Each word that is neither a function word nor only ever a name, with its count."""
        text = self.document.text
        openings = {sentence.start for sentence in self.document.sentences}
        for form, starts in self._starts.items():
            plain = [start for start in starts if text[start].islower() or start in openings]
            if plain and len(form) > 1 and form not in _GRAMMAR_WORDS:
                yield form, len(plain)

    def places(self, form: str) -> list[Place]:
        """Where a word or phrase stands, in order."""
        text, found = self.document.text, []
        for start in self._starts.get(re.split("[ ']", form)[0], ()):
            end = start + len(form)
            if text[start:end].lower() == form and not text[end : end + 1].isalnum():
                found.append(Place(self.document, start, end))
        return found


def places_at(document: Document, sent: str, offset: int) -> list[Place]:
    """The known phrases at an offset of the text as sent, longest first, and then the word."""
    if offset >= len(sent):
        raise InputError("bad-offset", f"Offset {offset} is past the text's end, at {len(sent)}.")
    start = document.to_clean(offset)
    match = _WORD.match(document.text, start)
    shown = " ".join(sent[max(0, offset - 12) : offset + 12].split())
    if not sent[offset].isalnum():
        raise InputError("bad-offset", f'No word starts at offset {offset}, in "{shown}".')
    if document.to_raw(start) != offset or not document.text[start : start + 1].isalnum():
        if not sent[offset - 1 : offset].isalnum():
            raise InputError("bad-offset", f'Offset {offset} is in a footnote mark, in "{shown}".')
        raise InputError("bad-offset", f'Offset {offset} is inside a word, in "{shown}".')
    if document.text[start - 1 : start].isalnum():
        raise InputError("bad-offset", f'Offset {offset} is inside a word, in "{shown}".')
    if not match:
        return [Place(document, start, start + len(document.text[start : start + 40].split()[0]))]
    ends = [word.end() for word in _WORD.finditer(document.text, start, start + 80)]
    longer = (Place(document, start, end) for end in reversed(ends[1:_LONGEST_PHRASE]))
    phrases = [place for place in longer if place.text.lower() in thesaurus.phrases()]
    return [*phrases, Place(document, start, match.end())]
