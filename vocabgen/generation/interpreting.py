"""From a place in a text to a reading, by the method that the request names."""

from dataclasses import replace

from vocabgen.generation import compounds, keys, paper, ranker
from vocabgen.generation.occurrences import Place, Word, identify
from vocabgen.generation.readings import Reading
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.targets import Target
from vocabgen.items import Method
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.levels import Levels


def read(place: Place, target: Target, levels: Levels, method: Method = "default") -> Reading:
    """Understand the target at one place, or refuse."""
    occurrence = identify(place, target.words)
    compounds.require_free(occurrence)
    if method == "paper":
        return paper.read(occurrence, target.sense)
    entry = thesaurus.entry(occurrence.lemma, occurrence.pos)
    if entry is None:
        return ranker.read(occurrence, levels, target.sense)
    if (entry.lemma, entry.pos) not in thesaurus.keyed():
        raise no_key(occurrence.lemma)
    return keys.read(occurrence, entry, levels, target.sense)


def surer(reading: Reading) -> Reading:
    """Only the keys that are sure enough for a place that the engine itself chose."""
    sure = [key for key in reading.keys if (key.confidence or 1) >= keys.SURER_KEY]
    if not sure:
        raise Refusal("no-key", f'No key for "{reading.occurrence.lemma}" is sure enough here.')
    return replace(reading, keys=tuple(sure))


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
