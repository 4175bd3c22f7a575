"""Choose the keys that are right for a target's sense and fit its very sentence."""

import math
from collections.abc import Sequence

from vocabgen.generation import grammar, senses
from vocabgen.generation.occurrences import Occurrence
from vocabgen.generation.readings import Fit, Reading, sense_name
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.items import Pos
from vocabgen.lexicon import thesaurus, vectors, weights
from vocabgen.lexicon.entries import CLAUSES, PREPOSITIONS, Entry, Key, Meaning
from vocabgen.lexicon.kinship import look_alike
from vocabgen.lexicon.levels import Levels, default_levels

SURE_SENSE = 0.7
# Enough for a place that the user named. Where the engine has a choice, it wants more.
SURE_KEY, SURER_KEY = 0.75, 0.88


def read(occurrence: Occurrence, entry: Entry, levels: Levels, sense: str | None = None) -> Reading:
    """Decide the sense and weigh its keys. With `sense`, refuse a use in any other."""
    slot, word = Slot(occurrence), occurrence.place.text
    chances = senses.probabilities(slot, entry)
    meaning = entry.meanings[chances.index(max(chances))]
    if sense and sense not in thesaurus.synsets(entry.lemma, entry.pos, meaning):
        raise Refusal("unsure-sense", f'Here "{word}" seems to mean: {meaning.definition}.')
    found = evidence(slot, entry, chances, levels)
    fits = (Fit(key, weights.chance("key", features)) for key, features in found.items())
    sure = [fit for fit in fits if (fit.confidence or 0) >= SURE_KEY]
    if not sure:
        tried = " or ".join(f'"{key.lemma}"' for key in meaning.keys)
        reason = f'It is not sure that {tried} can stand for "{word}" in this sentence.'
        raise Refusal("no-key", f"{reason} Another sentence may do.")
    sure.sort(key=lambda fit: -(fit.confidence or 0))
    return Reading(slot, meaning, sense or sense_name(occurrence, meaning), tuple(sure))


def evidence(
    slot: Slot, entry: Entry, chances: list[float], levels: Levels
) -> dict[str, weights.Features]:
    """The features of each usable key of the likeliest meaning, if the sense is sure enough."""
    word, meaning = slot.occurrence.place.text, entry.meanings[chances.index(max(chances))]
    if not meaning.keys and max(chances) >= SURE_SENSE:
        raise Refusal("no-key", f'No easy word means "{word}" in this sense: {meaning.definition}.')
    support = {key.lemma: _support(key.lemma, entry, chances) for key in meaning.keys}
    if max(support.values(), default=0) < SURE_SENSE:
        raise Refusal("unsure-sense", f'The sentence does not settle which sense "{word}" has.')
    return {
        key: {
            **plain_features(slot, entry, meaning, key, support[key]),
            **_model_features(slot, key),
        }
        for key in usable_keys(slot.occurrence, meaning, levels)
        if support[key] >= SURE_SENSE
    }


def fair_keys(lemma: str, pos: Pos, meaning: Meaning, levels: Levels) -> list[Key]:
    """A meaning's keys that are no harder than the target, and do not look like it."""
    easy = (key for key in meaning.keys if levels.no_harder(key.lemma, lemma, pos))
    return [key for key in easy if not look_alike(key.lemma, lemma)]


def usable_keys(occurrence: Occurrence, meaning: Meaning, levels: Levels) -> list[str]:
    """The keys that are easy enough and that the sentence's grammar allows."""
    if not (fair := fair_keys(occurrence.lemma, occurrence.pos, meaning, levels)):
        listed = ", ".join(key.lemma for key in meaning.keys)
        raise Refusal(
            "no-key", f'The keys for "{occurrence.lemma}" ({listed}) are too hard or too like it.'
        )
    frames = grammar.frames_in(meaning, occurrence.frames)
    return [key.lemma for key in fair if key.suits(frames) and occurrence.admits(key.lemma)]


def _support(key: str, entry: Entry, chances: Sequence[float]) -> float:
    """The summed chance of the meanings that have this key."""
    pairs = zip(entry.meanings, chances, strict=True)
    return sum(chance for meaning, chance in pairs if any(k.lemma == key for k in meaning.keys))


def plain_features(
    slot: Slot, entry: Entry, meaning: Meaning, key: str, support: float
) -> weights.Features:
    """The evidence for one key, from the thesaurus and the parse: no neural network."""
    return {
        "bias": 1.0,
        "sense_doubt": math.log(1.02 - support),
        "several_senses": float(len(entry.meanings) > 1),
        "key_rank": [each.lemma for each in meaning.keys].index(key),
        "shared_doubt": 1 - sum(each.share for each in entry.meanings),
        **trial_features(*weights.trials(entry.lemma, entry.pos, key)),
        **_parse_features(slot.occurrence, meaning, key),
    }


def trial_features(fits: int, misfits: int) -> weights.Features:
    """What a key's trials in other sentences say of it."""
    return {"fits": math.log1p(fits), "misfits": math.log1p(misfits)}


def _parse_features(occurrence: Occurrence, meaning: Meaning, key: str) -> weights.Features:
    pos, frames = occurrence.pos, occurrence.frames
    following = grammar.following(occurrence.span[-1]) & (PREPOSITIONS | CLAUSES)
    return {
        "noun": float(pos == "n"),
        "verb": float(pos == "v"),
        "adverb": float(pos == "r"),
        "retagged": float(occurrence.retagged),
        "wrong_frame": float(pos == "v" and not grammar.takes(meaning, frames)),
        "listed_complement": float(bool(following & meaning.frames)),
        "other_complement": float(bool(following - meaning.frames)),
        "compound_head": float(any(child.dep_ == "compound" for child in occurrence.head.lefts)),
        "phrase_key": float(" " in key),
        "phrase_target": float(" " in occurrence.lemma),
        "cosine": vectors.similarity(occurrence.lemma, key),
        "target_level": default_levels().level(occurrence.lemma, pos),
    }


def _model_features(slot: Slot, key: str) -> weights.Features:
    target, form = slot.occurrence.place.text.lower(), slot.occurrence.form(key) or key
    key_fit, target_fit, likeness = slot.fit(form), slot.fit(target), slot.likeness(form)
    span, sentence = slot.encoding_with(form)
    return {
        "whole_key": float(key_fit is not None),
        "whole_target": float(target_fit is not None),
        "key_fit": key_fit or 0.0,
        "long_key_fit": slot.fluency(form) if key_fit is None else 0.0,
        "target_fit": target_fit or 0.0,
        # A word that its neighbours all but dictate is part of a fixed expression.
        "dictated": math.exp(target_fit) if target_fit is not None else 0.0,
        "worse_than_target": min(0, key_fit - target_fit) if key_fit and target_fit else 0.0,
        "likeness": likeness or 0.0,
        "same_span": float(span @ slot.encoding[0]),
        "same_sentence": math.log(1.002 - float(sentence @ slot.encoding[1])),
    }
