"""Candidate distractors for a teacher's key, in a sense for which none were vetted."""

from dataclasses import replace
from functools import cache

from vocabgen.generation.occurrences import Word
from vocabgen.items import Pos
from vocabgen.lexicon import thesaurus, vectors
from vocabgen.lexicon.entries import Key, Meaning
from vocabgen.lexicon.levels import default_levels

# These words were vetted against the key, but not against the target.
_NEAR_TARGET = 0.33
# And these against neither.
_NEAR_EITHER = 0.16
_MAIN_SENSE = 0.6
_PHRASES, _PHRASE_LEVEL = 16, 3


def for_key(meaning: Meaning, word: Word, key: str) -> Meaning:
    """The meaning with this key among its own, and with company for it."""
    if key not in meaning.synonyms:
        meaning = replace(meaning, keys=(Key(key), *meaning.keys))
    if not (meaning.easy or meaning.hard):
        meaning = _with_the_keys_own(meaning, word, key)
    if " " in key and sum(" " in other for other in (*meaning.easy, *meaning.hard)) < 2:
        meaning = replace(meaning, easy=(*meaning.easy, *_far_phrases(word, key)))
    return meaning


def _with_the_keys_own(meaning: Meaning, word: Word, key: str) -> Meaning:
    """Take those of the key's sense that names the target, or else of its main sense."""
    lemma, pos = word
    entry = thesaurus.entry(key, pos)
    senses = entry.meanings if entry else ()
    named = [sense for sense in senses if lemma in sense.synonyms]
    for sense in named or [sense for sense in senses if sense.share >= _MAIN_SENSE]:
        easy, hard = (
            tuple(other for other in words if vectors.similarity(lemma, other) < _NEAR_TARGET)
            for words in (sense.easy, sense.hard)
        )
        return replace(meaning, easy=easy, hard=hard, close=(*meaning.close, *sense.synonyms))
    return meaning


def _far_phrases(word: Word, key: str) -> list[str]:
    """A phrase among single words would stand out. These are as near as is safe."""
    phrases, matrix = _phrases(word[1])
    nearness = (matrix @ vectors.matrix([word[0], key]).T).max(axis=1)
    rows = [row for row in (-nearness).argsort(kind="stable") if nearness[row] <= _NEAR_EITHER]
    return [phrases[row] for row in rows[:_PHRASES]]


@cache
def _phrases(pos: Pos) -> tuple[list[str], vectors.Vector]:
    """The easy phrases that several senses name, and so stand on their own."""
    groups, levels = thesaurus.synonym_groups(pos), default_levels()
    common = sorted(word for word in groups if word.count(" ") == 1 and len(groups[word]) > 1)
    easy = [word for word in common if levels.level(word, pos) <= _PHRASE_LEVEL]
    return easy, vectors.matrix(easy)
