"""Haberman's interaction model, and the item-total regressions that show an item's fit.

Given the score t, item i has the log weight -beta_i + t sigma_i. A positive sigma is an item
steeper than the Rasch model expects; a negative one is flatter, or keyed wrongly.
"""

from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.conditional import given_score, joint, untied
from vocabgen.analysis.invariance import LikelihoodRatio, likelihood_ratio
from vocabgen.analysis.newton import Slopes, maximise
from vocabgen.analysis.rasch import rasch
from vocabgen.analysis.responses import (
    Floats,
    Ints,
    NotEstimable,
    Reason,
    Reasons,
    Scores,
    check_length,
    one_booklet,
    unvarying,
)

MODEL, MOST_ITEMS, CURTAIN = "The interaction model", 500, 0.05


@dataclass(frozen=True)
class Regressions:
    """The chance of a right answer: one row an item, one column a score from 0."""

    students: Ints  # At each score.
    observed: Floats  # NaN at a score that no student has.
    rasch: Floats
    interaction: Floats
    curtains: tuple[int, int]  # At most 5% of students score under the first, or over the second.


@dataclass(frozen=True)
class Interaction:
    beta: Floats
    sigma: Floats  # Like beta, it sums to zero.
    se_sigma: Floats  # As dexter's, from the item's own information.
    fit: Floats  # sigma / se_sigma
    difficulty: Floats  # At the mean score, where it compares with the Rasch difficulty.
    loglik: float
    against_rasch: LikelihoodRatio
    regressions: Regressions
    left_out: Reasons  # These items are NaN throughout, and do not count towards the score.


def interaction(scores: Scores) -> Interaction:
    """Fit one booklet; `responses.booklets` splits a design that has several."""
    scores = one_booklet(scores, MODEL)
    check_length(scores.shape[1] - len(unvarying(scores)), MOST_ITEMS, MODEL)
    kept, left_out = _estimable(scores)
    answers, length = scores[:, kept], len(kept)
    totals, score = answers.sum(axis=1).astype(np.int64), np.arange(length + 1)
    students = np.bincount(totals, minlength=length + 1)
    solved = np.array([np.bincount(totals, item, length + 1) for item in answers.T], float).T
    simple = rasch(answers)
    if simple.left_out:
        raise NotEstimable(
            "ill-conditioned",
            f"{MODEL} needs items that the Rasch model can place on one scale.",
        )
    beta, sigma, loglik = _fit(students, solved, simple.difficulty)
    curves = given_score(np.outer(score, sigma) - beta, score)[1]
    plain = given_score(np.tile(-simple.difficulty, (length + 1, 1)), score)[1]
    moments = [(students * score**power) @ (curves * (1 - curves)) for power in range(3)]
    se = np.sqrt(moments[0] / (moments[0] * moments[2] - moments[1] ** 2))
    low, high = np.quantile(totals, [CURTAIN, 1 - CURTAIN], method="inverted_cdf")

    def in_place(values: Floats) -> Floats:
        every_item = np.full((scores.shape[1], *values.shape[1:]), np.nan)
        every_item[kept] = values
        return every_item

    return Interaction(
        beta=in_place(beta),
        sigma=in_place(sigma),
        se_sigma=in_place(se),
        fit=in_place(sigma / se),
        difficulty=in_place(beta - sigma * totals.mean()),
        loglik=loglik,
        against_rasch=likelihood_ratio(loglik, simple.loglik, length - 1),
        regressions=Regressions(
            students=students,
            observed=in_place(solved.T / np.where(students > 0, students, np.nan)),
            rasch=in_place(plain.T),
            interaction=in_place(curves.T),
            curtains=(int(low), int(high)),
        ),
        left_out=left_out,
    )


def _estimable(scores: Scores) -> tuple[Ints, Reasons]:
    """Leave out each item whose solvers and others do not overlap in score: its sigma is infinite.

    That changes the scores, so look again until there is none.
    """
    left_out = unvarying(scores)
    while len(kept := np.setdiff1d(np.arange(scores.shape[1]), list(left_out))) > 2:
        answers = scores[:, kept]
        totals = answers.sum(axis=1, keepdims=True)
        telling = (totals > 0) & (totals < len(kept))
        right, wrong = telling & (answers == 1), telling & (answers == 0)
        overlap = np.ones(len(kept), dtype=bool)
        for lower, higher in ((right, wrong), (wrong, right)):
            lowest = np.where(lower, totals, np.inf).min(axis=0)
            overlap &= lowest < np.where(higher, totals, -np.inf).max(axis=0)
        if overlap.all():
            return kept, left_out
        left_out |= dict.fromkeys(kept[~overlap].tolist(), Reason.SEPARATED)
    raise NotEstimable(
        "too-few-students",
        f"{MODEL} needs three items that both low and high scorers sometimes get right and wrong.",
    )


def _fit(students: Ints, solved: Floats, difficulty: Floats) -> tuple[Floats, Floats, float]:
    length = len(difficulty)
    score = np.flatnonzero(students[1:-1]) + 1
    students, solved = students[score], solved[score]
    # Against a standardised score both sets of parameters are in logits, and nearly independent.
    centre = np.average(score, weights=students)
    scale = np.sqrt(np.average((score - centre) ** 2, weights=students))
    terms = np.column_stack([np.ones(len(score)), (score - centre) / scale])
    free = np.arange(2 * length) % length > 0

    def centred(parameters: Floats) -> Floats:
        both = np.pad(parameters.reshape(2, -1), ((0, 0), (1, 0)))
        return both - np.mean(both, axis=1, keepdims=True, dtype=np.float64)

    def slopes(parameters: Floats) -> Slopes:
        easiness = terms @ centred(parameters)
        nudged = untied(easiness)
        log_gamma, chance = given_score(nudged, score)
        residual = solved - students[:, None] * chance
        loglik = (solved * nudged).sum() - students @ log_gamma
        blocks = np.zeros((3, length, length))
        for row, (count, p) in enumerate(zip(students, chance, strict=True)):
            covariance = count * (joint(nudged[row], np.tile(p, (length, 1)).T) - np.outer(p, p))
            blocks += terms[row, 1] ** np.arange(3)[:, None, None] * covariance
            # Go back from the untied point to the one asked for.
            back = easiness[row] - nudged[row]
            loglik += (residual[row] - covariance @ back / 2) @ back
            residual[row] -= covariance @ back
        information = np.block([[blocks[0], blocks[1]], [blocks[1], blocks[2]]])
        return float(loglik), (terms.T @ residual).ravel()[free], information[np.ix_(free, free)]

    best = maximise(slopes, np.r_[difficulty[0] - difficulty[1:], np.zeros(length - 1)], MODEL)
    level, slope = centred(best.at)
    return slope * centre / scale - level, slope / scale, best.loglik
