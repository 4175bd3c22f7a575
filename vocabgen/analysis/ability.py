"""Abilities from scores and known item parameters. This module needs only NumPy.

Scores are one row a student, or one student's row alone. Items that were not shown, and items
without parameters, are left out. A prior is a mean and an SD; by default, 0 and `ability_sd`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from vocabgen.analysis.logistic import ItemParameters, logistic, normal_grid, search_grid
from vocabgen.analysis.responses import Floats, Scores

Prior = tuple[float, float]


class StudentNote(StrEnum):
    NO_ANSWERS = "answered no item that has parameters"
    ALL_RIGHT = "got every item right"
    ALL_WRONG = "got no item right"
    NO_MAXIMUM = "no finite ability explains the answers best"


@dataclass(frozen=True)
class Abilities:
    """`notes` names every student with a NaN, and every perfect or zero score."""

    estimate: Floats
    se: Floats
    notes: dict[int, StudentNote]


@dataclass(frozen=True)
class PersonFit:
    """Far below 0, `lz` marks an odd pattern of answers. It is NaN just where the WLE is."""

    lz: Floats
    notes: dict[int, StudentNote]


class _Answers:
    def __init__(self, scores: Scores, items: ItemParameters) -> None:
        scores = np.atleast_2d(scores)[:, items.known]
        self.items = items.take(items.known)
        self.right, self.wrong = (scores == 1).astype(float), (scores == 0).astype(float)
        self.shown = self.right + self.wrong

    def loglik(self, nodes: Floats) -> Floats:
        right, wrong = self.items.log_probabilities(nodes)
        values: Floats = self.right @ right.T + self.wrong @ wrong.T
        return values

    def posterior(self, prior: Prior | None, points: int, reach: float) -> tuple[Floats, Floats]:
        mean, sd = prior or (0.0, self.items.ability_sd)
        standard, weights = normal_grid(points, reach)
        nodes = mean + sd * standard
        loglik = self.loglik(nodes)
        joint = np.exp(loglik - loglik.max(axis=1, keepdims=True)) * weights
        return nodes, joint / joint.sum(axis=1, keepdims=True)

    def slope(self, ability: Floats) -> Floats:
        """The derivative of each student's log-likelihood at their own ability."""
        chance = self.items.probability(ability)
        share = logistic(self.items.logit(ability)) / chance
        residuals: Floats = (self.right - self.shown * chance) * share
        return residuals @ self.items.discrimination

    def information(self, ability: Floats) -> Floats:
        return _positive((self.shown * self.items.information(ability)).sum(axis=1))

    def notes(self) -> dict[int, StudentNote]:
        none_right, none_wrong = ~self.right.any(axis=1), ~self.wrong.any(axis=1)
        return {
            int(student): note
            for note, marked in (
                (StudentNote.ALL_WRONG, none_right),
                (StudentNote.ALL_RIGHT, none_wrong),
                (StudentNote.NO_ANSWERS, none_right & none_wrong),
            )
            for student in np.flatnonzero(marked)
        }

    def result(self, estimate: Floats, se: Floats) -> Abilities:
        lost = {int(i): StudentNote.NO_MAXIMUM for i in np.flatnonzero(np.isnan(estimate))}
        se = np.where(np.isnan(estimate), np.nan, se)
        # Equal Rasch scores must give equal abilities, whatever order their sums were taken in.
        return Abilities(estimate.round(10), se, lost | self.notes())


def eap(
    scores: Scores,
    items: ItemParameters,
    prior: Prior | None = None,
    *,
    points: int = 121,
    reach: float = 6.0,
) -> Abilities:
    """The posterior mean and SD, on a grid of `reach` prior SDs each way. They are never NaN."""
    answers = _Answers(scores, items)
    nodes, posterior = answers.posterior(prior, points, reach)
    mean = posterior @ nodes
    return answers.result(mean, np.sqrt((posterior * (nodes - mean[:, None]) ** 2).sum(axis=1)))


def plausible_values(
    scores: Scores, items: ItemParameters, prior: Prior | None = None, *, draws: int = 5, seed: int
) -> Floats:
    """Draws from each student's posterior, one row a student. Use them for groups, not marks."""
    nodes, posterior = _Answers(scores, items).posterior(prior, 361, 6.0)
    rng, below = np.random.default_rng(seed), posterior.cumsum(axis=1)[:, :-1]
    picks = np.column_stack([(below < rng.random((len(below), 1))).sum(1) for _ in range(draws)])
    values: Floats = nodes[picks] + (nodes[1] - nodes[0]) * rng.uniform(-0.5, 0.5, picks.shape)
    return values


def ml(scores: Scores, items: ItemParameters) -> Abilities:
    """Maximum likelihood. A perfect or zero score has no finite estimate, and gets NaN."""
    answers, nodes = _Answers(scores, items), search_grid(331)
    estimate = highest_peak(nodes, answers.loglik(nodes), answers.slope)
    return answers.result(estimate, answers.information(np.nan_to_num(estimate)) ** -0.5)


def bayes_mode(scores: Scores, items: ItemParameters, prior: Prior | None = None) -> Abilities:
    answers, nodes = _Answers(scores, items), search_grid(331)
    mean, sd = prior or (0.0, items.ability_sd)
    estimate = highest_peak(
        nodes,
        answers.loglik(nodes) - ((nodes - mean) / sd) ** 2 / 2,
        lambda ability: answers.slope(ability) - (ability - mean) / sd**2,
    )
    return answers.result(estimate, (answers.information(estimate) + sd**-2) ** -0.5)


def wle(scores: Scores, items: ItemParameters) -> Abilities:
    """Warm's weighted likelihood: nearly unbiased, with no prior, and finite at perfect scores."""
    answers, nodes = _Answers(scores, items), search_grid(331)

    def terms(ability: Floats) -> tuple[Floats, Floats]:
        information = answers.items.information(ability)
        lean = answers.items.discrimination * (1 - 2 * logistic(answers.items.logit(ability)))
        return information, information * lean

    def correction(ability: Floats) -> Floats:
        information, skew = ((answers.shown * term).sum(axis=1) for term in terms(ability))
        values: Floats = skew / (2 * _positive(information))
        return values

    # Under the 3PL the weight has no closed form, so the correction is integrated to rank roots.
    information, skew = (answers.shown @ term.T for term in terms(nodes))
    weight = np.cumsum(skew / (2 * _positive(information)) * np.gradient(nodes), axis=1)
    weight[:, 1:] = (weight[:, 1:] + weight[:, :-1]) / 2
    estimate = highest_peak(
        nodes,
        answers.loglik(nodes) + weight,
        lambda ability: answers.slope(ability) + correction(ability),
    )
    at = np.nan_to_num(estimate)
    information = answers.information(at)
    return answers.result(estimate, np.hypot(information**-0.5, correction(at) / information))


def person_fit(scores: Scores, items: ItemParameters) -> PersonFit:
    """The log-likelihood of each student's answers at their WLE, standardised."""
    answers, abilities = _Answers(scores, items), wle(scores, items)
    right, wrong = answers.items.log_probabilities(np.nan_to_num(abilities.estimate))
    excess = ((answers.right - answers.shown * np.exp(right)) * (right - wrong)).sum(axis=1)
    variance = (answers.shown * np.exp(right + wrong) * (right - wrong) ** 2).sum(axis=1)
    lz = excess / np.sqrt(_positive(variance))
    return PersonFit(np.where(np.isnan(abilities.estimate), np.nan, lz), abilities.notes)


def highest_peak(nodes: Floats, heights: Floats, slope: Callable[[Floats], Floats]) -> Floats:
    """For each row of heights, the root of the slope beside the best node; NaN if an end is best.

    The 3PL's likelihood can have several peaks, so a climb from one start would not do.
    """
    best = heights.argmax(axis=1)
    # Two nodes each way allow for heights that were integrated numerically.
    low, high = nodes.take(best - 2, mode="clip"), nodes.take(best + 2, mode="clip")
    for _ in range(12):
        middle = (low + high) / 2
        rising = slope(middle) > 0
        low, high = np.where(rising, middle, low), np.where(rising, high, middle)
    at_low = slope(low)
    fall = _positive(at_low - slope(high))
    root = low + (high - low) * np.clip(at_low, 0, fall) / fall
    return np.where(heights.max(axis=1) > heights[:, [0, -1]].max(axis=1) + 1e-9, root, np.nan)


def _positive(values: Floats) -> Floats:
    return np.maximum(values, 1e-300)
