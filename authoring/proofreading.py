"""What a program can check in a thesaurus entry."""

import re
from collections.abc import Iterator

from vocabgen.items import POS_NAMES
from vocabgen.lexicon import inflection, thesaurus, vectors
from vocabgen.lexicon.entries import EASY_LEVEL, Entry, Meaning
from vocabgen.lexicon.kinship import share_root
from vocabgen.lexicon.levels import default_levels
from vocabgen.lexicon.screening import unsuitable_word
from vocabgen.lexicon.spelling import american

MOST_KEYS = 3
FEWEST_DISTRACTORS = 4


def faults(entry: Entry) -> Iterator[str]:
    """Everything that is wrong with an entry's form."""
    numbers = [number for meaning in entry.meanings for number in meaning.numbers]
    known = len(thesaurus.wordnet_senses(entry.lemma, entry.pos))
    if not entry.meanings:
        yield "it has no sense"
    if len(set(numbers)) < len(numbers) or not all(1 <= number <= known for number in numbers):
        yield f"sense numbers must differ, and WordNet has {known}"
    if round(sum(meaning.share for meaning in entry.meanings), 2) > 1:
        yield "the shares add up to over 100%"
    for number, meaning in enumerate(entry.meanings, 1):
        found = [*_example_faults(entry, meaning)]
        if meaning.keys:
            found += [*_key_faults(entry, meaning), *_distractor_faults(entry, meaning)]
        yield from (f"sense {number}: {fault}" for fault in found)


def option_fault(word: str, entry: Entry) -> str | None:
    """Why a word cannot be one of an entry's options, if it cannot."""
    if word != american(word.lower()):
        return f"`{word}` should be spelt `{american(word.lower())}`"
    if unsuitable_word(word):
        return f"`{word}` is screened out as unsuitable"
    if share_root(word, entry.lemma):
        return f"`{word}` looks like the headword"
    is_lemma = " " in word or (word, entry.pos) in inflection.lemmas(word)
    if not is_lemma or vectors.vector(word) is None:
        return f"`{word}` is not the dictionary form of a known {POS_NAMES[entry.pos]}"
    return None


def distractor_fault(word: str, entry: Entry) -> str | None:
    """Why a word cannot be one of an entry's distractors, if it cannot."""
    # A word that suits another sense could be defended wherever the sense is in doubt.
    if any(word in meaning.synonyms for meaning in entry.meanings):
        return f"`{word}` is a key or close word of this entry"
    return option_fault(word, entry)


def _example_faults(entry: Entry, meaning: Meaning) -> Iterator[str]:
    if not (example := meaning.example):
        return
    word = example.text[example.start : example.end]
    if not inflection.tags(word, entry.lemma, entry.pos):
        yield f"`{word}` in the example is not a form of the headword"
    rest = f"{example.text[: example.start]} {example.text[example.end :]}".lower()
    for key in meaning.keys:
        forms = "|".join(map(re.escape, inflection.forms(key.lemma, entry.pos)))
        if re.search(rf"\b({forms})\b", rest):
            yield f"the example holds the key `{key.lemma}`"


def _key_faults(entry: Entry, meaning: Meaning) -> Iterator[str]:
    if len(meaning.keys) > MOST_KEYS:
        yield f"it has more than {MOST_KEYS} keys"
    if entry.pos == "v" and not meaning.frames:
        yield "a verb needs `frames`"
    if len(entry.meanings) > 1 and not meaning.cues:
        yield "one of several senses needs `cues`"
    yield from filter(None, (option_fault(key.lemma, entry) for key in meaning.keys))


def _distractor_faults(entry: Entry, meaning: Meaning) -> Iterator[str]:
    for name, words in (("easy", meaning.easy), ("hard", meaning.hard)):
        if len(set(words)) < FEWEST_DISTRACTORS:
            yield f"`{name}` has {len(set(words))} words and needs {FEWEST_DISTRACTORS}"
        for word in words:
            if fault := distractor_fault(word, entry):
                yield fault
            elif (default_levels().level(word, entry.pos) <= EASY_LEVEL) != (name == "easy"):
                yield f"`{word}` is not {name}"
