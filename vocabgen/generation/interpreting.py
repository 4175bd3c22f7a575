"""From a place in a text to a reading, by the method that the request names."""

from dataclasses import replace

from vocabgen.generation import compounds, keys, paper, ranker
from vocabgen.generation.occurrences import Occurrence, Place, Word, identify
from vocabgen.generation.prospects import hope
from vocabgen.generation.readings import Reading
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.generation.targets import Target
from vocabgen.items import Method
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.levels import Levels

# A place is not worth the networks' time if its chance of a key that is sure enough is less.
LEAST_HOPE = 0.05


def read(
    place: Place,
    target: Target,
    levels: Levels,
    method: Method = "default",
    wanted: float | None = None,
) -> Reading:
    """Understand the target at one place, or refuse.

    Where other places may serve, `wanted` is the confidence needed: a hopeless one is not read.
    """
    occurrence = free_occurrence(place, target)
    if method == "paper":
        return paper.read(occurrence, target.sense)
    entry = thesaurus.entry(occurrence.lemma, occurrence.pos)
    if entry is None:
        return ranker.read(occurrence, levels, target.sense)
    if (entry.lemma, entry.pos) not in thesaurus.keyed():
        raise no_key(occurrence.lemma)
    # The hope is for the word's usual senses, and says little of one that is asked for.
    if wanted and not target.sense and hope(Slot(occurrence), entry, levels, wanted) < LEAST_HOPE:
        raise _not_sure_enough(occurrence.lemma)
    return keys.read(occurrence, entry, levels, target.sense)


def free_occurrence(place: Place, target: Target) -> Occurrence:
    """The target at a place, if it stands there as a word in its own right."""
    occurrence = identify(place, target.words)
    compounds.require_free(occurrence)
    return occurrence


def surer(reading: Reading) -> Reading:
    """Only the keys that are sure enough for a place that the engine itself chose."""
    sure = [key for key in reading.keys if (key.confidence or 1) >= keys.SURER_KEY]
    if not sure:
        raise _not_sure_enough(reading.occurrence.lemma)
    return replace(reading, keys=tuple(sure))


def _not_sure_enough(lemma: str) -> Refusal:
    return Refusal("no-key", f'No key for "{lemma}" is sure enough here.')


def promise(word: Word, levels: Levels) -> float:
    """The share of a word's uses that have a fair key: what is known before any parsing."""
    entry = thesaurus.entry(*word) if word in thesaurus.keyed() else None
    meanings = entry.meanings if entry else ()
    return sum(meaning.share for meaning in meanings if keys.fair_keys(*word, meaning, levels))


def require_key(target: Target, levels: Levels) -> None:
    """Refuse a target that has no fair key in any sentence, before any is looked for."""
    for word in target.words:
        entry = thesaurus.entry(*word)
        if entry is None and ranker.candidates(word):
            return
        for meaning in entry.meanings if entry else ():
            if target.allows(word, meaning) and keys.fair_keys(*word, meaning, levels):
                return
    raise no_key(target.lemma)


def no_key(lemma: str) -> Refusal:
    """The refusal for a word that no sentence can help."""
    return Refusal("no-key", f'No word as easy as "{lemma}" is sure to mean the same.')
