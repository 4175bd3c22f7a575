"""Decide which of an entry's meanings a word has in its sentence."""

import math
from collections.abc import Callable
from dataclasses import astuple
from functools import lru_cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vocabgen.assets import kept
from vocabgen.generation import grammar
from vocabgen.generation.slots import Slot
from vocabgen.items import Pos
from vocabgen.lexicon import encoder, masked, thesaurus, vectors, weights, wordnet
from vocabgen.lexicon.entries import CLAUSES, PREPOSITIONS, Entry, Example, Meaning
from vocabgen.lexicon.frequency import zipf
from vocabgen.lexicon.kinship import synset_words
from vocabgen.passages.memo import memoised

Matrix = NDArray[np.float32]

_LEAST_SHARE = 0.01
# Unlisted senses that are rarer than this are found too seldom to repay the search.
_RIVAL_SHARE = 0.055
_TAGGED_EXAMPLES = 2
_NO_SUBSTITUTE = -13.0
_UNLISTED_SENSES = 3
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB")


class Evidence(NamedTuple):
    """What is known of a meaning before any sentence is seen."""

    spans: Matrix
    state: Matrix
    gloss: Matrix
    substitutes: tuple[str, ...]
    centre: Matrix


def probabilities(
    slot: Slot, entry: Entry, weighed: Callable[[Slot, Meaning], weights.Features] | None = None
) -> list[float]:
    """The chance of each of the entry's meanings. What they leave of 1 is for unlisted senses."""
    rivals, weighed = contenders(entry), weighed or features
    if len(rivals) == 1:
        return [1.0]
    scores = np.array([weights.score("sense", weighed(slot, rival)) for rival in rivals])
    chances = np.exp(scores - scores.max())
    return [float(chance) for chance in (chances / chances.sum())[: len(entry.meanings)]]


def contenders(entry: Entry) -> tuple[Meaning, ...]:
    """The entry's meanings, and one more for the WordNet senses that it leaves out."""
    listed = {number for meaning in entry.meanings for number in meaning.numbers}
    senses = enumerate(thesaurus.wordnet_senses(entry.lemma, entry.pos), 1)
    rest = tuple(number for number, sense in senses if number not in listed and not sense.proper)
    share = 1 - sum(meaning.share for meaning in entry.meanings)
    if not rest or share < _RIVAL_SHARE:
        return entry.meanings
    return (*entry.meanings, Meaning(rest, share, ""))


def features(slot: Slot, meaning: Meaning, held_out: str | None = None) -> weights.Features:
    """How well a meaning suits a sentence. Training holds out the sentence's own SemCor file."""
    occurrence = slot.occurrence
    evidence = _evidence(occurrence.lemma, occurrence.pos, meaning, held_out)
    span, sentence = slot.encoding
    forms = [form for word in evidence.substitutes if (form := occurrence.form(word))]
    fits, likenesses = (_lifts(forms, score) for score in (slot.fit, slot.likeness))
    return {
        **plain_features(slot, meaning),
        "nearest_example": float((evidence.spans @ span).max()),
        "example_state": float(evidence.state @ slot.state),
        "gloss": float(evidence.gloss @ sentence),
        "substitutes_fit": fmean(fits or [_NO_SUBSTITUTE]),
        "substitutes_like": fmean(sorted([*likenesses, _NO_SUBSTITUTE, _NO_SUBSTITUTE])[-2:]),
        "fillers": float(evidence.centre @ slot.expected),
    }


@memoised
def plain_features(slot: Slot, meaning: Meaning) -> weights.Features:
    """Those that need no neural network."""
    occurrence = slot.occurrence
    cues = _cues(occurrence.lemma, occurrence.pos, meaning)
    partners, neighbors = (cues @ words.T for words in _context(slot))
    complements = meaning.frames & occurrence.frames & (PREPOSITIONS | CLAUSES)
    wrong_frame = occurrence.pos == "v" and not grammar.takes(meaning, occurrence.frames)
    return {
        "share": math.log(max(meaning.share, _LEAST_SHARE)),
        "unlisted": float(meaning.example is None),
        "no_key": float(not meaning.keys),
        "cue_partner": float(partners.max(initial=0)),
        "cue_neighbors": float(np.sort(neighbors.max(axis=0))[-3:].sum()),
        "wrong_frame": float(wrong_frame),
        "complement": float(bool(complements)),
    }


def _lifts(forms: list[str], score: Callable[[str], float | None]) -> list[float]:
    """The model's scores for the forms that it knows, less most of what frequency explains."""
    scores = ((form, score(form)) for form in forms)
    return [value - 1.6 * (zipf(form) - 4.5) for form, value in scores if value is not None]


@memoised
def _context(slot: Slot) -> tuple[Matrix, Matrix]:
    """Vectors of the words that the target is joined to, and of all those around it."""
    span, head = slot.occurrence.span, slot.occurrence.head
    joined = [head.head, *head.children, *span[-1].children]
    for token in tuple(joined):
        if token.dep_ in ("prep", "agent") or (token.is_stop and token.tag_.startswith("VB")):
            joined += [*token.children, token.head]
    words = [
        token
        for token in span.doc
        if token.tag_.startswith(_CONTENT_TAGS) and not span.start <= token.i < span.end
        if not token.is_stop
    ]
    partners = (token.lower_ for token in words if token in joined)
    return vectors.matrix(partners), vectors.matrix(token.lower_ for token in words)


@lru_cache(4_000)
def _evidence(lemma: str, pos: Pos, meaning: Meaning, held_out: str | None) -> Evidence:
    names = thesaurus.synsets(lemma, pos, meaning)
    definition = _definition(lemma, pos, meaning)
    tagged = [
        _trimmed(example)
        for name in names
        for example in wordnet.tagged_examples(name, lemma)[:_TAGGED_EXAMPLES]
        if example.file != held_out
    ]
    examples = [*filter(None, [meaning.example]), *tagged[:_TAGGED_EXAMPLES]]
    examples = examples or [Example(f"{lemma}: {definition}", 0, len(lemma))]
    substitutes = tuple(sorted({*meaning.synonyms, *synset_words(*names)} - {lemma}))
    flat = kept.result(_encoded, examples, " ".join([definition, *meaning.cues]))
    encodings, state = np.split(flat, [(1 + len(examples)) * encoder.WIDTH])
    return Evidence(
        spans=encodings[encoder.WIDTH :].reshape(len(examples), -1),
        state=state,
        gloss=encodings[: encoder.WIDTH],
        substitutes=substitutes,
        centre=_unit(vectors.matrix(substitutes or [lemma]).mean(axis=0)),
    )


@lru_cache(4_000)
def _cues(lemma: str, pos: Pos, meaning: Meaning) -> Matrix:
    defining = [word for word in _definition(lemma, pos, meaning).split() if len(word) > 4]
    return vectors.matrix(meaning.cues or defining or [lemma])


def _definition(lemma: str, pos: Pos, meaning: Meaning) -> str:
    synsets = filter(None, map(wordnet.synset, thesaurus.synsets(lemma, pos, meaning)))
    return meaning.definition or "; ".join(s.definition for s in islice(synsets, _UNLISTED_SENSES))


def _encoded(examples: list[Example], gloss: str) -> Matrix:
    """The encoder's vectors for a gloss and each example, then the masked model's for the first."""
    spans = [encoder.embed_span(*astuple(example))[0] for example in examples]
    text, start, end = astuple(examples[0])
    state = masked.predict(text[:start], text[end:], word=text[start:end]).hidden
    return np.concatenate([encoder.embed(gloss), *spans, state])


def _trimmed(example: wordnet.TaggedExample) -> Example:
    """SemCor's sentences are long, and the far words cost more than they tell."""
    left = " ".join(example.sentence[: example.start].split(" ")[-9:])
    right = " ".join(example.sentence[example.end :].split(" ")[:9])
    word = example.sentence[example.start : example.end]
    return Example(left + word + right, len(left), len(left + word))


def _unit(vector: Matrix) -> Matrix:
    unit: Matrix = vector / (np.linalg.norm(vector) or 1)
    return unit
