"""What to do with each item. A fault is named only when chance alone would seldom produce it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy.special import bdtr, bdtrc

from vocabgen.analysis.ability import eap
from vocabgen.analysis.classical import NIL, correlation, leads
from vocabgen.analysis.keys import key_chances, wrong_key_chance
from vocabgen.analysis.logistic import ItemParameters, logistic
from vocabgen.analysis.responses import Choices, Floats, Scores
from vocabgen.analysis.scoring import Rule

FEWEST_ANSWERS, FEWEST_FOR_MISFIT = 10, 50
LEVEL = 0.05
# In each pair, the answers must pass the first bound and rule out the second at `LEVEL`.
EASY, HARD = (0.9, 0.8), (0.25, 0.35)
# A distractor's share of the wrong answers, over an even share.
DEAD = (0.15, 0.45)
# An item's slope on ability, over the median item's. The second is ruled out at 1%.
FLAT, FLAT_Z = (0.35, 0.7), 2.33


class Verdict(StrEnum):
    """In order of urgency."""

    WRONG_KEY = "wrong-key"
    MISFIT = "misfit"
    TOO_HARD = "too-hard"
    TOO_EASY = "too-easy"
    DEAD_DISTRACTOR = "dead-distractor"
    KEEP = "keep"
    TOO_FEW = "too-few-answers"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Judgement:
    """`verdicts` has every fault found, the most urgent first, or else one other verdict."""

    verdicts: tuple[Verdict, ...]
    better_key: int | None = None
    dead: tuple[int, ...] = ()


def rest_scores(scores: Scores) -> Floats:
    """For each answer, how the student did on the other items."""
    lead = leads(scores)
    return np.column_stack([lead.rest(item, scored) for item, scored in enumerate(scores.T)])


def rest_abilities(scores: Scores, items: ItemParameters) -> Floats:
    """The same for an adaptive test: Rasch abilities, less the pull of each answer in turn."""
    found = eap(scores, items)
    chance, variance = items.probability(found.estimate), found.se[:, None] ** 2
    pull = (scores - chance) * variance / np.maximum(1 - variance * chance * (1 - chance), 0.1)
    rest: Floats = found.estimate[:, None] - np.nan_to_num(pull)
    return rest


def judge(
    scores: Scores,
    rest: Floats,
    choices: Choices | None = None,
    rules: Sequence[Rule] = (),
    *,
    adaptive: bool = False,
) -> list[Judgement]:
    """An adaptive test matches items to students, so only its keys and distractors are judged."""
    saw = ~np.isnan(scores)
    abilities = [_standardised(rest[rows, item]) for item, rows in enumerate(saw.T)]
    slopes = {
        item: _slope(scores[rows, item], abilities[item])
        for item, rows in enumerate(saw.T)
        if rows.sum() >= FEWEST_FOR_MISFIT and not adaptive and np.ptp(scores[rows, item])
    }
    usual = float(np.median([slope for slope, _ in slopes.values()])) if slopes else 0.0
    judgements = []
    for item, rows in enumerate(saw.T):
        right, ability = scores[rows, item], abilities[item]
        if len(right) < FEWEST_ANSWERS:
            judgements.append(Judgement((Verdict.TOO_FEW,)))
            continue
        chosen = None if choices is None else choices[rows, item]
        if doubt := _doubt(right, ability, None if chosen is None else (chosen, rules[item])):
            judgements.append(doubt)
            continue
        slope, se = slopes.get(item, (usual, 0.0))
        dead = () if chosen is None else _dead(chosen, rules[item])
        faults = {
            Verdict.MISFIT: usual > 0
            and slope < min(FLAT[0] * usual, FLAT[1] * usual - FLAT_Z * se),
            Verdict.TOO_HARD: not adaptive and _under(right.sum(), len(right), *HARD),
            Verdict.TOO_EASY: not adaptive and _over(right.sum(), len(right), *EASY),
            Verdict.DEAD_DISTRACTOR: bool(dead),
        }
        found = tuple(verdict for verdict, holds in faults.items() if holds)
        judgements.append(Judgement(found or (Verdict.KEEP,), dead=dead))
    return judgements


def by_ability(marks: Floats, rest: Floats, groups: int) -> Floats:
    """Each row's mean in equal groups of students, the weakest first.

    Students who tie are shared between groups, so the order of the file makes no difference.
    """
    _, level, sizes = np.unique(_standardised(rest), return_inverse=True, return_counts=True)
    sums = np.array([np.r_[0, np.bincount(level, row).cumsum()] for row in marks])
    cuts = np.linspace(0, len(rest), groups + 1)
    below = [np.interp(cuts, np.r_[0, sizes.cumsum()], row) for row in sums]
    shares: Floats = np.diff(below) * groups / len(rest)
    return shares


def _standardised(rest: Floats) -> Floats:
    known = rest[~np.isnan(rest)]
    if len(known) < 2 or known.var() < NIL:
        return np.zeros(len(rest))
    # Equal scores differ in their last digits, after sums taken in different orders.
    values: Floats = np.nan_to_num((rest - known.mean()) / known.std()).round(8)
    return values


def _doubt(
    right: Floats, ability: Floats, answers: tuple[Choices, Rule] | None
) -> Judgement | None:
    # A key that abler students clearly favour stands, however popular a distractor is.
    if right.all() or correlation(right, ability) * np.sqrt(len(right)) > 2:
        return None
    if answers is None:
        likely = wrong_key_chance(*_tally(right.astype(np.int16), 2, ability)) > 0.5
        return Judgement((Verdict.WRONG_KEY,)) if likely else None
    chosen, rule = answers
    answered = chosen >= 0
    distractors = [option for option in range(rule.options) if option not in rule.keys]
    if answered.sum() < FEWEST_ANSWERS or not distractors:
        return None
    counts, means = _tally(chosen[answered], rule.options, ability[answered])
    # Several keys count as one option.
    merged = np.vstack([counts[list(rule.keys)].sum(axis=0), counts[distractors]])
    chances = key_chances(merged, means)[1:]
    if chances.max() <= 0.5:
        return None
    return Judgement((Verdict.WRONG_KEY,), better_key=distractors[chances.argmax()])


def _tally(chosen: Choices, options: int, ability: Floats) -> tuple[Floats, Floats]:
    """Counts of each option in bands of half an SD, and each band's mean ability."""
    band = np.unique(np.rint(2 * ability).clip(-5, 5), return_inverse=True)[1]
    counts = np.zeros((options, band.max() + 1))
    np.add.at(counts, (chosen, band), 1)
    return counts, np.bincount(band, ability.clip(-3, 3)) / np.bincount(band)


def _slope(right: Floats, ability: Floats) -> tuple[float, float]:
    """A logistic regression's slope and its error. A weak prior keeps them finite."""
    (wrong, solved), means = _tally(right.astype(np.int16), 2, ability)
    design, line, precision = np.stack([np.ones_like(means), means]), np.zeros(2), np.eye(2) / 25
    for _ in range(12):
        chance = logistic(line @ design)
        information = design * ((wrong + solved) * chance * (1 - chance)) @ design.T + precision
        gradient = design @ (solved - (wrong + solved) * chance) - precision @ line
        step = np.linalg.solve(information, gradient)
        line += step.clip(-1, 1)
        if np.abs(step).max() < 1e-6:
            break
    return float(line[1]), float(np.sqrt(np.linalg.inv(information)[1, 1]))


def _dead(chosen: Choices, rule: Rule) -> tuple[int, ...]:
    counts = np.bincount(chosen[chosen >= 0], minlength=rule.options)
    distractors = [option for option in range(rule.options) if option not in rule.keys]
    wrong = int(counts[distractors].sum())
    return tuple(
        option
        for option in distractors
        if wrong and _under(counts[option], wrong, *(share / len(distractors) for share in DEAD))
    )


def _under(count: float, total: int, bound: float, ruled_out: float) -> bool:
    return bool(count <= bound * total and bdtr(int(count), total, ruled_out) < LEVEL)


def _over(count: float, total: int, bound: float, ruled_out: float) -> bool:
    return bool(count >= bound * total and bdtrc(int(count) - 1, total, ruled_out) < LEVEL)
