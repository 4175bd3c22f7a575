"""Screen all pairs of students for answers that are more alike than chance explains.

The test is omega's: how often would someone of this ability, working alone, match that student's
answers? Its tail is summed exactly, since the normal curve is far off where flags are decided.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax

from vocabgen.analysis import marginal
from vocabgen.analysis.ability import eap
from vocabgen.analysis.counting import at_least
from vocabgen.analysis.newton import Slopes, maximise
from vocabgen.analysis.nominal import any_option, option_marks
from vocabgen.analysis.responses import Choices, Floats, Ints, Mask, NotEstimable
from vocabgen.analysis.scoring import Rule
from vocabgen.errors import InputError

CAUTION = (
    "A flag is a reason to look, never proof of copying. Students who studied together, share a "
    "first language or filled in the same pattern can answer alike, and the figures cannot say "
    "who copied from whom."
)
FEWEST_STUDENTS, MOST_STUDENTS, FEWEST_SHARED = 10, 20_000, 8
# Priors that let a small class be modelled. A key's slope is expected to be 1 above the others.
SLOPE_SD, INTERCEPT_SD = 0.5, 2.0
# Pairs or answers held in memory at a time.
BLOCK = 1_000_000


@dataclass(frozen=True)
class Screening:
    """The flagged pairs, most unusual first, with each pair's two rows in ascending order.

    `unscreened` students share too few answered items with anyone. Show `CAUTION` with any flag.
    """

    pairs: Ints
    shared: Ints
    matches: Ints
    identical_wrong: Ints
    expected: Floats
    p: Floats  # Corrected for the number of pairs, if the screening was.
    pairs_tested: int
    unscreened: Ints


def screen(
    choices: Choices, rules: Sequence[Rule], *, alpha: float = 0.05, corrected: bool = True
) -> Screening:
    """Flag pairs so that at most `alpha` of honest classes have any flag (Bonferroni).

    Each pair is compared in both directions, on the items that both answered. Uncorrected,
    `alpha` is the level for each pair, and any sizeable class will have flags.
    """
    if not 0 < alpha <= 0.2:
        raise InputError("bad-alpha", "The level of the test must be above 0 and at most 0.2.")
    if len(choices) > MOST_STUDENTS:
        raise NotEstimable(
            "too-many-students",
            f"Screening takes at most {MOST_STUDENTS:,} students. Screen each sitting on its own.",
        )
    chosen, keys = option_marks(choices, rules)
    chances, answered = option_chances(chosen, keys), any_option(chosen)
    marks = chosen.reshape(len(chosen), -1).astype(np.float32)
    present = answered.astype(np.float32)
    blocks = _blocks(len(chosen), len(chosen))

    def comparable(rows: Ints) -> Mask:
        enough: Mask = present[rows] @ present.T >= FEWEST_SHARED
        enough[np.arange(len(rows)), rows] = False
        return enough

    partners = np.concatenate([comparable(rows).sum(axis=1) for rows in blocks])
    if not partners.any():
        raise NotEstimable(
            "too-few-items",
            f"Screening needs students who answered {FEWEST_SHARED} or more of the same items.",
        )
    tests = int(partners.sum()) if corrected else 2
    # A count's tail falls no faster than exp(-z^2), which it nears when all answers match, so
    # pairs well below that z cannot be flagged and need no exact sum.
    least_z = 0.7 * np.sqrt(-np.log(alpha / tests))
    found = []
    for rows in blocks:
        own = chances[rows].reshape(len(rows), -1).astype(np.float32)
        excess, variance = (marks[rows] - own) @ marks.T, own * (1 - own) @ marks.T
        copier, source = np.nonzero(comparable(rows) & (excess > least_z * np.sqrt(variance)))
        for part in _blocks(len(copier), keys.size):
            figures = _exact(rows[copier[part]], source[part], chosen, keys, chances)
            figures[:, -1] *= tests
            found.append(figures[figures[:, -1] <= alpha])
    table = np.concatenate(found)
    table = table[np.argsort(table[:, -1], kind="stable")]
    table[:, :2].sort(axis=1)
    table = table[np.sort(np.unique(table[:, :2], axis=0, return_index=True)[1])]
    counts = table[:, :5].astype(np.int64)
    return Screening(
        pairs=counts[:, :2],
        shared=counts[:, 2],
        matches=counts[:, 3],
        identical_wrong=counts[:, 4],
        expected=table[:, 5],
        p=table[:, 6],
        pairs_tested=int(partners.sum()) // 2,
        unscreened=np.flatnonzero(partners == 0),
    )


def option_chances(chosen: Mask, keys: Mask) -> Floats:
    """Each student's chance of each option when working alone; 0 on items not answered.

    This is the nominal model in two steps, Rasch abilities and then a regression for each item,
    which unlike the full fit has a solution in the smallest class and the sparsest design.
    """
    answered = any_option(chosen)
    sat = answered.any(axis=1)
    if sat.sum() < FEWEST_STUDENTS:
        raise NotEstimable(
            "too-few-students",
            f"Answers can be compared only in a class of {FEWEST_STUDENTS} students or more.",
        )
    scores = np.where(answered, (chosen & keys).any(axis=2), np.nan)
    # Only the order and spacing of abilities matter, so a fit on a bound serves too.
    ability = eap(scores, marginal.fit(scores, "rasch")).estimate
    ability = (ability - ability[sat].mean()) / max(ability[sat].std(), 1e-9)
    chances = np.zeros(chosen.shape)
    for item in np.flatnonzero(answered.any(axis=0)):
        cells = np.ix_(answered[:, item], chosen[:, item].any(axis=0))
        chances[:, item][cells] = _regress(
            chosen[:, item][cells], keys[item, cells[1][0]], ability[answered[:, item]]
        )
    return chances


def _regress(chosen: Mask, keys: Mask, ability: Floats) -> Floats:
    design = np.column_stack([ability, np.ones_like(ability)])
    centre = np.r_[keys, np.zeros(len(keys))]
    precision = np.repeat([SLOPE_SD**-2, INTERCEPT_SD**-2], len(keys))

    def log_chances(parameters: Floats) -> Floats:
        values: Floats = log_softmax(design @ parameters.reshape(2, -1), axis=1)
        return values

    def slopes(parameters: Floats) -> Slopes:
        logs, pull = log_chances(parameters), precision * (parameters - centre)
        chance = np.exp(logs)
        spread = (design[:, :, None] * chance[:, None]).reshape(len(design), -1)
        own = np.repeat(spread.T @ design, len(keys), axis=1) * np.tile(np.eye(len(keys)), (2, 2))
        return (
            logs[chosen].sum() - pull @ (parameters - centre) / 2,
            (design.T @ (chosen - chance)).ravel() - pull,
            own - spread.T @ spread + np.diag(precision),
        )

    return np.exp(log_chances(maximise(slopes, centre, "The model of honest answers").at))


def _exact(copier: Ints, source: Ints, chosen: Mask, keys: Mask, chances: Floats) -> Floats:
    """A row for each pair: its students, then the figures in the order of `Screening`."""
    same = chosen[copier] & chosen[source]
    chance, matches = (chances[copier] * chosen[source]).sum(axis=2), same.sum(axis=(1, 2))
    shared = (chosen[copier].any(axis=2) & chosen[source].any(axis=2)).sum(axis=1)
    # In a sparse design most items have no chance of a match, and need not enter the sum.
    likeliest = -np.sort(-chance, axis=1)[:, : shared.max(initial=0)]
    wrong, p = (same & ~keys).sum(axis=(1, 2)), at_least(matches, likeliest)
    return np.column_stack([copier, source, shared, matches, wrong, chance.sum(axis=1), p])


def _blocks(rows: int, width: int) -> list[Ints]:
    return np.array_split(np.arange(rows), 1 + rows * width // BLOCK)
