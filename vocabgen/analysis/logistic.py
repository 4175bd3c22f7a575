"""Items of the one-, two- and three-parameter logistic models. This module needs only NumPy."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from vocabgen.analysis.responses import Floats, Ints, Mask


def logistic(logit: Floats) -> Floats:
    # SciPy has this, but importing it takes longer than all the rest of an adaptive test's step.
    chance: Floats = 1 / (1 + np.exp(np.minimum(-logit, 700)))
    return chance


def normal_grid(points: int = 121, reach: float = 6.0) -> tuple[Floats, Floats]:
    """Evenly spaced abilities from -reach to reach, and normal weights that sum to 1."""
    nodes = np.linspace(-reach, reach, points)
    density = np.exp(-(nodes**2) / 2)
    return nodes, density / density.sum()


def search_grid(points: int) -> Floats:
    """Abilities from -60 to 60, closest near 0: a flat item's difficulty may be far beyond 6."""
    return 2 * np.sinh(np.linspace(-4.1, 4.1, points))


@dataclass(frozen=True)
class ItemParameters:
    """P(right) = guessing + (1 - guessing) logistic(discrimination (ability - difficulty)).

    There is no factor of 1.7. Methods give one row for each ability and one column for each item.
    """

    discrimination: Floats
    difficulty: Floats
    guessing: Floats
    # Abilities on this scale are taken to be normal, with mean 0 and this SD.
    ability_sd: float = field(default=1.0, kw_only=True)

    @staticmethod
    def rasch(difficulty: ArrayLike) -> "ItemParameters":
        values = np.asarray(difficulty, dtype=float)
        return ItemParameters(np.ones_like(values), values, np.zeros_like(values))

    @property
    def known(self) -> Mask:
        """The items that have parameters. Abilities and test curves leave the others out."""
        return np.isfinite(self.discrimination + self.difficulty + self.guessing)

    def take(self, items: Ints | Mask | list[int]) -> "ItemParameters":
        columns = self.discrimination[items], self.difficulty[items], self.guessing[items]
        return ItemParameters(*columns, ability_sd=self.ability_sd)

    def logit(self, ability: ArrayLike) -> Floats:
        distance: Floats = np.asarray(ability, float)[..., None] - self.difficulty
        return self.discrimination * distance

    def probability(self, ability: ArrayLike) -> Floats:
        return self.guessing + (1 - self.guessing) * logistic(self.logit(ability))

    def log_probabilities(self, ability: ArrayLike) -> tuple[Floats, Floats]:
        """The logs of the chances of a right and of a wrong answer, exact far into the tails."""
        wrong = np.log1p(-self.guessing) - np.logaddexp(0, self.logit(ability))
        return np.log(self.probability(ability)), wrong

    def information(self, ability: ArrayLike) -> Floats:
        logit = self.logit(ability)
        knows, wrong = logistic(logit), (1 - self.guessing) * logistic(-logit)
        return self.discrimination**2 * knows * wrong * (knows / self.probability(ability))
