"""Conversion of sum scores to abilities, and to the scores of another form.

Scores count only the items that have parameters. Entry k of each array is for a score of k.
"""

from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.counting import count_distribution
from vocabgen.analysis.logistic import ItemParameters, normal_grid, search_grid
from vocabgen.analysis.responses import Floats, NotEstimable


@dataclass(frozen=True)
class ScoreTable:
    """`share` of the population gets each score; `eap` and `se` describe their abilities.

    `true_score_ability` is where the expected score equals the score. It is NaN for the scores
    in `notes`.
    """

    share: Floats
    eap: Floats
    se: Floats
    true_score_ability: Floats
    notes: dict[int, str]


@dataclass(frozen=True)
class Equating:
    """The score on the target form that matches each score on the source form, in two senses."""

    true_score: Floats
    observed_score: Floats


def score_table(items: ItemParameters) -> ScoreTable:
    nodes, joint = _joint(items, items.ability_sd)
    share = joint.sum(axis=0)
    eap = nodes @ joint / share
    se = np.sqrt(((nodes[:, None] - eap) ** 2 * joint).sum(axis=0) / share)
    abilities, (curve,) = _rising_true_scores(items)
    ability = np.interp(np.arange(len(share)), curve, abilities, left=np.nan, right=np.nan)
    unreached = map(int, np.flatnonzero(np.isnan(ability)))
    notes = dict.fromkeys(unreached, "no ability has this expected score")
    return ScoreTable(share, eap, se, ability, notes)


def equate(source: ItemParameters, target: ItemParameters) -> Equating:
    """Equate two forms whose parameters are on one scale, in the source's population.

    True scores are matched at equal ability, and by a straight line below the guessing level.
    Observed scores are matched at equal percentile ranks in the model's distributions.
    """
    ours, theirs = (_joint(form, source.ability_sd)[1].sum(axis=0) for form in (source, target))
    _, (here, there) = _rising_true_scores(source, target)
    true_score = np.interp(
        np.arange(len(ours)), np.r_[0, here, len(ours) - 1], np.r_[0, there, len(theirs) - 1]
    )
    edges = np.arange(len(theirs) + 1) - 0.5
    observed = np.interp(ours.cumsum() - ours / 2, np.r_[0, theirs.cumsum()], edges)
    return Equating(true_score, observed)


def _joint(items: ItemParameters, sd: float) -> tuple[Floats, Floats]:
    """Abilities, and the chance of each ability together with each score."""
    standard, weights = normal_grid()
    given = count_distribution(items.take(items.known).probability(sd * standard))
    return sd * standard, np.maximum(given * weights[:, None], 1e-300)


def _rising_true_scores(*forms: ItemParameters) -> tuple[Floats, Floats]:
    """Abilities and each form's expected score, over the stretch round 0 where all of them rise."""
    nodes = search_grid(4001)
    curves = np.stack([form.take(form.known).probability(nodes).sum(axis=1) for form in forms])
    flat, middle = np.flatnonzero((np.diff(curves) < 1e-12).any(axis=0)), len(nodes) // 2
    first = flat[flat < middle].max(initial=-1) + 1
    last = flat[flat >= middle].min(initial=len(nodes) - 1)
    if first == last:
        raise NotEstimable(
            "scores-do-not-rise",
            "Scores cannot be converted, as they do not rise with ability. Check the keys.",
        )
    return nodes[first : last + 1], curves[:, first : last + 1]
