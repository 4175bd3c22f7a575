"""The chance that a pilot finds an effect, counting the variance between items."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator
from scipy import special
from scipy.optimize import brentq

from vocabgen.analysis.anova import FACTORS, SIGNS
from vocabgen.analysis.comparisons import ALPHA, noncentral_f
from vocabgen.analysis.responses import Floats
from vocabgen.records import Model

WANTED_POWER = 0.8

Effect = Annotated[float, Field(ge=-0.9, le=0.9, description="High less low, in share correct.")]
Deviation = Annotated[float, Field(ge=0, le=0.4)]


class Scenario(Model):
    """What is assumed of items and students, on the share-correct scale.

    The mean and effects are those of Susanti et al. (2017). Their p values imply a standard
    deviation of 0.229 between items, sampling error aside. Their design cannot say how much of
    that belongs to the target word, so half of the variance is assumed to.
    """

    mean: float = Field(0.515, gt=0, lt=1, description="The mean share correct.")
    rpd: Effect = -0.017
    sim: Effect = -0.078
    dwd: Effect = -0.119
    target_sd: Deviation = Field(0.162, description="Between target words.")
    item_sd: Deviation = Field(0.162, description="Between one target's items, beyond profile.")
    student_sd: Deviation = Field(0.12, description="Between students.")
    outside_correlation: float = Field(
        0.6, ge=-1, le=1, description="Of ability with the outside score."
    )

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not 0.01 <= self.shares.min() <= self.shares.max() <= 0.99:
            raise ValueError("the mean and effects put a profile's share outside 0.01 to 0.99")
        if self.answer_variance < 0.4 * self.mean * (1 - self.mean):
            raise ValueError("the standard deviations are too large for shares with that mean")
        return self

    @property
    def effects(self) -> Floats:
        return np.array([self.rpd, self.sim, self.dwd])

    @property
    def shares(self) -> Floats:
        """The mean share correct of each profile."""
        return self.mean + SIGNS @ self.effects / 2

    @property
    def answer_variance(self) -> float:
        """The variance of one answer, given its student and item."""
        total = (self.shares * (1 - self.shares)).mean()
        return float(total - self.target_sd**2 - self.item_sd**2 - self.student_sd**2)


class Power(Model):
    """For two-sided tests of the main effects at the 5% level."""

    factors: dict[str, float] = Field(description="The chance of finding each stated effect.")
    standard_error: float
    detectable: float = Field(description="The smallest effect that is found 80% of the time.")


def between_targets(answers: Floats, scenario: Scenario) -> Power:
    """The paper's design, in which each item has its own target. `answers` is each item's count."""
    variance = scenario.target_sd**2 + scenario.item_sd**2
    return _power(variance, answers, len(answers) - 8, scenario)


def within_targets(answers: Floats, scenario: Scenario) -> Power:
    """The counterbalanced design, with eight items to a target, whose own variance cancels."""
    # An item counts by its answers, so each form is taken to have the mean number of students.
    even = np.full(len(answers), answers.mean())
    return _power(scenario.item_sd**2, even, len(answers) // 8 - 1, scenario)


def _power(item_variance: float, answers: Floats, df: int, scenario: Scenario) -> Power:
    se = 2 * np.sqrt((item_variance + scenario.answer_variance / answers).mean() / len(answers))
    critical = special.fdtri(1, df, 1 - ALPHA)

    def chance(ratio: float) -> float:
        return 1 - noncentral_f(critical, 1, df, ratio**2)

    return Power(
        factors={
            name: chance(effect / se)
            for name, effect in zip(FACTORS, scenario.effects, strict=True)
        },
        standard_error=se,
        detectable=se * brentq(lambda ratio: chance(ratio) - WANTED_POWER, 0, 20),
    )
