"""Keys for words that the thesaurus lacks: candidates from WordNet, ranked by a fitted model."""

import math
from collections import defaultdict
from functools import lru_cache

from vocabgen.generation.occurrences import Occurrence, Word
from vocabgen.generation.readings import Fit, Reading
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.lexicon import encoder, thesaurus, vectors, weights, wordnet
from vocabgen.lexicon.entries import Key, Meaning
from vocabgen.lexicon.frequency import zipf
from vocabgen.lexicon.kinship import look_alike, synset_words
from vocabgen.lexicon.levels import Levels, default_levels
from vocabgen.lexicon.screening import unsuitable_word

SURE = 0.8
_CANDIDATES = 8
_RELATIONS: tuple[wordnet.Relation, ...] = ("similar", "hypernym")
# A borrowed distractor was vetted for a synonym of the target, not for the target itself.
_BORROWED_COSINE = 0.33

Links = dict[str, float]


def read(occurrence: Occurrence, levels: Levels, sense: str | None = None) -> Reading:
    """The best candidate as the only key, if it clears the bar."""
    slot, word = Slot(occurrence), (occurrence.lemma, occurrence.pos)
    fits = [
        Fit(key, weights.chance("ranker", features(slot, key)))
        for key in candidates(word)
        if levels.no_harder(key, *word) and occurrence.admits(key)
        if sense is None or key in _words_of(sense)
    ]
    best = max(fits, key=lambda fit: fit.confidence or 0, default=None)
    if best is None or (best.confidence or 0) < SURE:
        raise Refusal(
            "no-key", f'No word is sure to mean what "{occurrence.place.text}" does here.'
        )
    synset = _sense(slot, best.lemma, sense)
    return Reading(slot, _meaning(word, best.lemma, synset.definition), synset.name, (best,))


@lru_cache(5_000)
def candidates(word: Word) -> dict[str, Links]:
    """The likeliest keys among the graded words, each with its ties to the target."""
    lemma, pos = word
    links: defaultdict[str, Links] = defaultdict(lambda: defaultdict(float))
    for name, share in _shares(word).items():
        synset = wordnet.synset(name)
        gloss = synset.definition.replace(";", " ").replace(",", " ").split() if synset else []
        ties = {"synonym": synset_words(name), "gloss": set(gloss)}
        ties |= {kind: synset_words(*wordnet.related(name, kind)) for kind in _RELATIONS}
        for kind, others in ties.items():
            for other in others:
                links[other][kind] += share
        for other in ties["synonym"]:
            links[other]["mutual"] += share * _shares((other, pos)).get(name, 0)
    for headword, meaning in thesaurus.meanings_naming(lemma, pos):
        for other in (headword, *(key.lemma for key in meaning.keys)):
            links[other]["thesaurus"] = min(2, links[other]["thesaurus"] + 1)
    graded = [
        other
        for other in sorted(links)
        if default_levels().lists(other, pos) and other not in wordnet.antonyms(lemma, pos)
        if not look_alike(other, lemma) and not unsuitable_word(other)
    ]
    graded.sort(
        key=lambda other: -sum(links[other].values()) - 2 * vectors.similarity(lemma, other)
    )
    return {other: dict(links[other]) for other in graded[:_CANDIDATES] if _shares(word)}


def features(slot: Slot, key: str) -> weights.Features:
    """The evidence for a candidate, from its ties to the target and from the two models."""
    occurrence = slot.occurrence
    word = (occurrence.lemma, occurrence.pos)
    links, form = candidates(word).get(key, {}), occurrence.form(key) or key
    fit, likeness = slot.fit(form), slot.likeness(form)
    kinds = ("synonym", "mutual", "gloss", "thesaurus", *_RELATIONS)
    return {
        "bias": 1.0,
        **{kind: links.get(kind, 0.0) for kind in kinds},
        "cosine": vectors.similarity(occurrence.lemma, key),
        "senses": math.log(len(_shares(word)) or 1),
        "key_frequency": zipf(key),
        "whole_key": float(fit is not None),
        "fit": fit or 0.0,
        "likeness": likeness or 0.0,
        "same_span": float(slot.encoding_with(form)[0] @ slot.encoding[0]),
        "noun": float(occurrence.pos == "n"),
        "verb": float(occurrence.pos == "v"),
    }


@lru_cache(20_000)
def _shares(word: Word) -> dict[str, float]:
    """How much of a word's use each of its senses has, by WordNet's counts and order."""
    senses = [sense for sense in thesaurus.wordnet_senses(*word) if not sense.proper]
    counts = {sense.synset: sense.count + 1 / rank for rank, sense in enumerate(senses, 1)}
    return {name: count / sum(counts.values()) for name, count in counts.items()}


def _words_of(name: str) -> set[str]:
    return synset_words(name, *wordnet.related(name, *_RELATIONS))


def _sense(slot: Slot, key: str, given: str | None) -> wordnet.Synset:
    """The sense given, or the likeliest of those that the key belongs to."""
    shares = _shares((slot.occurrence.lemma, slot.occurrence.pos))

    def merit(synset: wordnet.Synset) -> tuple[bool, float]:
        nearness = float(encoder.embed(synset.definition) @ slot.encoding_with(key)[0])
        return key in _words_of(synset.name), shares.get(synset.name, 0) + 2 * nearness

    return max(filter(None, map(wordnet.synset, [given] if given else shares)), key=merit)


def _meaning(word: Word, key: str, definition: str) -> Meaning:
    """A sense with the distractors of the entries that have this key and name this word."""
    lemma, pos = word
    kin = [
        meaning
        for headword, meaning in thesaurus.meanings_naming(lemma, pos)
        if key == headword or key in meaning.synonyms
    ][:2]
    close = {*candidates(word), *(other for name in _shares(word) for other in _words_of(name))}
    close.update(other for meaning in kin for other in meaning.synonyms)

    def borrowed(words: list[str]) -> tuple[str, ...]:
        far = (other for other in words if vectors.similarity(lemma, other) < _BORROWED_COSINE)
        return tuple(dict.fromkeys(other for other in far if other not in close))[:8]

    return Meaning(
        numbers=(),
        share=1,
        definition=definition.split(";")[0],
        keys=(Key(key),),
        close=tuple(sorted(close - {key})),
        easy=borrowed([other for meaning in kin for other in meaning.easy]),
        hard=borrowed([other for meaning in kin for other in meaning.hard]),
    )
