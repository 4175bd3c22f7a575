"""A reading is a target understood: its sense, and the keys that fit its sentence."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from vocabgen.generation.occurrences import Occurrence
from vocabgen.generation.slots import Slot
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.entries import Meaning


class Fit(NamedTuple):
    """A key, and the chance that it is right and fits. The paper's method estimates none."""

    lemma: str
    confidence: float | None


@dataclass(frozen=True, eq=False)
class Reading:
    """`keys` are best first. `sense` is the WordNet name that the item reports."""

    slot: Slot
    meaning: Meaning
    sense: str
    keys: tuple[Fit, ...]
    memo: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def occurrence(self) -> Occurrence:
        """The target."""
        return self.slot.occurrence

    @property
    def confidence(self) -> float:
        """The best key's."""
        return self.keys[0].confidence or 0.0


def sense_name(occurrence: Occurrence, meaning: Meaning) -> str:
    """A meaning's first WordNet synset, or `lemma.pos.new` if WordNet lacks it."""
    lemma, pos = occurrence.lemma, occurrence.pos
    new = f"{lemma.replace(' ', '_')}.{pos}.new"
    return next(iter(thesaurus.synsets(lemma, pos, meaning)), new)
