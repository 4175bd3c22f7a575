"""What a reader will make of a distractor in its sentence: the chances of three fitted models."""

import math
from typing import NamedTuple

from vocabgen.generation import grammar
from vocabgen.generation.occurrences import Occurrence
from vocabgen.generation.readings import Reading
from vocabgen.lexicon import inflection, thesaurus, vectors, weights
from vocabgen.lexicon.entries import CLAUSES, PREPOSITIONS
from vocabgen.lexicon.frequency import zipf
from vocabgen.lexicon.kinship import shared_senses
from vocabgen.passages.memo import memoised


class Appeal(NamedTuple):
    """The chances that a word could be defended, that it tempts, and that it breaks the grammar."""

    defensible: float
    tempting: float
    ungrammatical: float


@memoised
def appeal(reading: Reading, key: str, word: str) -> Appeal:
    """Weigh one candidate distractor."""
    found = features(reading, key, word)
    if reading.occurrence.article not in (None, inflection.article(key)):
        # As in TOEFL, "huge" may answer "an enormous"; then no option is told apart by the article.
        found = {**found, "other_article": 0.0}
    return Appeal(*(weights.chance(model, found) for model in Appeal._fields))


def features(reading: Reading, key: str, word: str) -> weights.Features:
    """How near a word is to the sense, and how well it suits the sentence."""
    occurrence, meaning, slot = reading.occurrence, reading.meaning, reading.slot
    pos, form = occurrence.pos, occurrence.form(word) or word
    fit, likeness = slot.fit(form), slot.likeness(form)
    vector = vectors.matrix([word])[0]
    nearness = vectors.matrix(meaning.synonyms) @ vector
    key_fit = slot.fit(occurrence.form(key) or key)
    links = sum(shared_senses(word, other, pos) > 0 for other in meaning.synonyms)
    complement = grammar.following(occurrence.span[-1]) & (PREPOSITIONS | CLAUSES) & meaning.frames
    return {
        "bias": 1.0,
        "vetted": float(word in meaning.easy or word in meaning.hard),
        "phrase": float(" " in word),
        "whole_word": float(fit is not None),
        "fit": fit or 0.0,
        "fits_like_key": min(0, fit - key_fit) if fit and key_fit else 0.0,
        "likeness": likeness or 0.0,
        "frequency": zipf(form),
        "expected": float(vector @ slot.expected),
        "target_cosine": vectors.similarity(word, occurrence.lemma),
        "key_cosine": vectors.similarity(word, key),
        "nearest_synonym": float(nearness.max()),
        "all_synonyms": float(nearness.mean()),
        "synonym_links": math.log1p(links),
        "key_links": shared_senses(word, key, pos),
        "vague": math.log1p(len(thesaurus.synonym_groups(pos).get(word, ()))),
        "noun": float(pos == "n"),
        "verb": float(pos == "v"),
        "adverb": float(pos == "r"),
        "complement": float(bool(complement)),
        "no_object": float(pos == "v" and "obj" not in occurrence.frames),
        "other_article": float(occurrence.article not in (None, inflection.article(form))),
        **_frame_features(occurrence, word, complement),
    }


def _frame_features(occurrence: Occurrence, word: str, complement: set[str]) -> weights.Features:
    """What the word's own entry says of the pattern that it would have to take."""
    entry = thesaurus.entry(word, occurrence.pos)
    framed = [meaning for meaning in entry.meanings if meaning.frames] if entry else []
    takes = any(grammar.takes(meaning, occurrence.frames) for meaning in framed)
    shares = any(meaning.frames & complement for meaning in framed)
    return {
        "wrong_frame": float(occurrence.pos == "v" and bool(framed) and not takes),
        "right_frame": float(occurrence.pos == "v" and takes),
        "same_complement": float(shares),
    }
