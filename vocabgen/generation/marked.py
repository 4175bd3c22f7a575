"""Readings that need no guess: the starter passages' targets and the thesaurus's examples."""

from collections.abc import Iterator

from vocabgen.generation import keys
from vocabgen.generation.occurrences import Place, identify
from vocabgen.generation.readings import Fit, Reading, sense_name
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.generation.targets import Target
from vocabgen.items import Origin
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.entries import Meaning
from vocabgen.lexicon.levels import Levels
from vocabgen.passages import starter
from vocabgen.passages.document import Document

# Not estimated item by item; docs/quality.md has the share of marked keys that passed review.
MARKED_CONFIDENCE = 0.99
_EXAMPLE = Origin(source="vocabgen thesaurus", licence=starter.LICENCE, model_written=True)


def meaning_of(mark: starter.Mark) -> Meaning | None:
    """The thesaurus's sense that a mark names."""
    entry = thesaurus.entry(mark.lemma, mark.pos)
    for meaning in entry.meanings if entry else ():
        named = mark.number in meaning.numbers if mark.number else not meaning.numbers
        if named and any(key.lemma in mark.keys for key in meaning.keys):
            return meaning
    return None


def read_mark(
    place: Place, mark: starter.Mark, levels: Levels, sense: str | None = None
) -> Reading:
    """The reading that a starter passage's file gives."""
    occurrence = identify(place, [(mark.lemma, mark.pos)], marked=True)
    meaning = meaning_of(mark)
    fair = keys.fair_keys(mark.lemma, mark.pos, meaning, levels) if meaning else []
    usable = [key for key in mark.keys if occurrence.form(key) and key in (k.lemma for k in fair)]
    if not meaning or not usable:
        raise Refusal("no-key", f'No key that fits "{place.text}" is as easy as it is.')
    fits = tuple(Fit(key, MARKED_CONFIDENCE) for key in usable)
    return Reading(Slot(occurrence), meaning, sense or sense_name(occurrence, meaning), fits)


def starter_places(target: Target) -> Iterator[tuple[str, Place, starter.Mark]]:
    """Each starter passage that marks the target in its sense, with its pair's title."""
    for word in target.words:
        for pair in starter.pairs_with(*word):
            mark = next(mark for mark in pair.marks if (mark.lemma, mark.pos) == word)
            if (meaning := meaning_of(mark)) and target.allows(word, meaning):
                for document, spans in (pair.low, pair.high):
                    yield pair.title, Place(document, *spans[mark]), mark


def example_places(target: Target, levels: Levels) -> Iterator[tuple[Place, starter.Mark]]:
    """The thesaurus's example for each of the target's senses, marked with its first fair key."""
    for word in target.words:
        entry = thesaurus.entry(*word)
        for meaning in entry.meanings if entry else ():
            if not (meaning.keys and meaning.example and target.allows(word, meaning)):
                continue
            document = Document.from_text(meaning.example.text, _EXAMPLE, shelved=True)
            place = Place(
                document, *map(document.to_clean, (meaning.example.start, meaning.example.end))
            )
            try:
                usable = keys.usable_keys(identify(place, [word], marked=True), meaning, levels)
            except Refusal:
                continue
            yield place, starter.Mark(*word, next(iter(meaning.numbers), None), tuple(usable))
