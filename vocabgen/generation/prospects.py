"""Foresee what a reading will find, from all the evidence that needs no neural network."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from vocabgen.generation import keys, senses
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.lexicon import weights
from vocabgen.lexicon.entries import Entry
from vocabgen.lexicon.levels import Levels

# What the networks take from a key's log-odds on the whole, and how widely that varies.
# `benchmarks/prospects.py` checks the chances that come of these.
_USUAL_LOSS, _SPREAD = 1.1, 0.6


class Prospect(NamedTuple):
    """A meaning's best key, the chance of that meaning, and the log-odds foreseen for the key."""

    key: str
    sense_chance: float
    odds: float

    def chance(self, confidence: float) -> float:
        """The chance that a reading finds this meaning, and is this sure of the key."""
        margin = self.odds - log(confidence / (1 - confidence))
        return self.sense_chance * weights.logistic(margin / _SPREAD)


def prospects(slot: Slot, entry: Entry, levels: Levels) -> Iterator[Prospect]:
    """One for each meaning that has a key which the sentence's grammar allows."""
    chances = senses.probabilities(slot, entry, senses.plain_features)
    for meaning, chance in zip(entry.meanings, chances, strict=True):
        try:
            usable = keys.usable_keys(slot.occurrence, meaning, levels)
        except Refusal:
            continue
        odds = {
            key: weights.score("key", keys.plain_features(slot, entry, meaning, key, 1))
            for key in usable
        }
        if odds:
            best = max(odds, key=odds.__getitem__)
            yield Prospect(best, chance, odds[best] - _USUAL_LOSS)


def hope(slot: Slot, entry: Entry, levels: Levels, confidence: float) -> float:
    """The chance that a reading finds any key this sure."""
    return sum(prospect.chance(confidence) for prospect in prospects(slot, entry, levels))
