"""The adaptive test: estimate a student's ability, choose their next item, and know when to stop.

It needs only NumPy, and is quick enough to run inside the transaction that saves an answer.
"""

import math
import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from vocabgen.analysis.ability import eap
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.responses import Ints, Mask
from vocabgen.analysis.uncertain import uncertain_rasch
from vocabgen.generation.difficulty import ZERO_LEVEL
from vocabgen.items import MAX_LEVEL, Item, Model, Word
from vocabgen.pilots.results import Column
from vocabgen.store.attempts import Step

KIND = "adaptive"
MAX_LENGTH, MAX_POOL = 100, 2_000
# Wide, so that a student far from the starting level is not held near it.
PRIOR_SD = 1.5
# The next item is any of this many best, so that like answers do not bring like items.
_RIVALS, _NEARLY_AS_GOOD = 5, 0.95


class Design(Model):
    """Where an adaptive test's items come from, and when it stops."""

    source: Literal["generated", "bank"] = Field(
        "generated", description="Made from the library as needed, or the bank's approved items."
    )
    tag: Word | None = Field(None, description="Only the bank's items with this tag.")
    level: int = Field(ZERO_LEVEL, ge=1, le=MAX_LEVEL, description="The word level to start at.")
    error: float = Field(0.4, ge=0.1, le=1, description="Stop at this standard error, in logits.")
    shortest: int = Field(10, ge=1, le=MAX_LENGTH, description="The fewest items for a student.")
    longest: int = Field(40, ge=1, le=MAX_LENGTH, description="The most items for a student.")
    exposure: float = Field(
        0.3, ge=0.05, le=1, description="The largest share of students who get any one item."
    )

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.shortest > self.longest:
            raise ValueError("the fewest questions cannot be more than the most")
        if self.tag and self.source != "bank":
            raise ValueError("a tag chooses among the bank's items, so needs the bank as source")
        return self


class Settings(Design):
    """A design, with the scale as it stood when the sitting was opened."""

    per_level: float

    def logits(self, level: float) -> float:
        """The difficulty of a typical item on a word of this level."""
        return (level - ZERO_LEVEL) * self.per_level

    def word_level(self, logits: float) -> float:
        """The level whose typical items are got right half the time. It may lie beyond 1 to 8."""
        return ZERO_LEVEL + logits / self.per_level

    def most_uses(self, students: int) -> int:
        """How many of the students who have started may be given one item."""
        return math.ceil(round(self.exposure * students, 9))


class Estimate(NamedTuple):
    """An ability and its standard error, in logits."""

    logits: float
    error: float


@dataclass(frozen=True)
class Pool:
    """The items to choose from. Equal words have equal numbers."""

    items: ItemParameters
    targets: Ints
    keys: Ints

    @classmethod
    def of(cls, columns: Sequence[Column]) -> Self:
        """The pool of an adaptive sitting's columns."""
        words, known = [], []
        for column in columns:
            assert isinstance(column.item, Item) and column.difficulty
            words.append((column.item.lemma.casefold(), column.item.key.casefold()))
            known.append(column.difficulty[:2])
        numbers = np.unique(words, return_inverse=True)[1].reshape(-1, 2)
        return cls(uncertain_rasch(*np.array(known).T), *numbers.T)

    def unasked(self, given: Sequence[int]) -> Mask:
        """The items on words that a student has not been asked about."""
        return ~np.isin(self.targets, self.targets[list(given)])

    def eligible(self, given: Sequence[int], spent: Collection[int]) -> Mask:
        """Those that are not overexposed, and share no target or key with an earlier item."""
        met = np.r_[self.targets[list(given)], self.keys[list(given)]]
        allowed: Mask = ~(np.isin(self.targets, met) | np.isin(self.keys, met))
        allowed[list(spent)] = False
        return allowed


def estimate(settings: Settings, pool: Pool, steps: Sequence[Step]) -> Estimate:
    """The posterior mean and SD, from the items answered."""
    answered = [step for step in steps if step.score is not None and not step.dropped]
    scores = np.array([step.score for step in answered], dtype=float)
    items = pool.items.take([step.column for step in answered])
    found = eap(scores, items, (settings.logits(settings.level), PRIOR_SD))
    return Estimate(float(found.estimate[0]), float(found.se[0]))


def next_item(
    settings: Settings,
    pool: Pool,
    steps: Sequence[Step],
    spent: Collection[int],
    rng: random.Random,
) -> int | None:
    """The item to give, or None to stop. `spent` are those that enough students have had."""
    now, given = estimate(settings, pool, steps), [step.column for step in steps]
    precise = len(steps) >= settings.shortest and now.error <= settings.error
    if precise or len(steps) >= settings.longest:
        return None
    allowed = pool.eligible(given, spent)
    if not allowed.any():
        # A small bank is better overexposed than a test cut short. No target is ever repeated.
        allowed = pool.unasked(given)
        if np.delete(allowed, list(spent)).any():
            allowed[list(spent)] = False
    if not len(left := np.flatnonzero(allowed)):
        return None
    information = pool.items.take(left).information(now.logits)
    best = np.argsort(-information)[:_RIVALS]
    rivals = best[information[best] >= _NEARLY_AS_GOOD * information.max()]
    return int(rng.choice(left[rivals].tolist()))
