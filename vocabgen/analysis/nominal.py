"""Bock's nominal response model: a curve for every option, by marginal maximum likelihood."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax

from vocabgen.analysis.ability import Abilities, StudentNote, highest_peak
from vocabgen.analysis.ascent import Point, maximise
from vocabgen.analysis.logistic import search_grid
from vocabgen.analysis.marginal import LOWER, UPPER, doubts, require_items
from vocabgen.analysis.quadrature import Quadrature
from vocabgen.analysis.responses import Choices, Floats, Ints, Mask, NotEstimable, Reason, Reasons
from vocabgen.analysis.scoring import Rule, score

MAX_OPTIONS = 1000


def option_marks(choices: Choices, rules: Sequence[Rule]) -> tuple[Mask, Mask]:
    """Who chose what, as [student, item, option], and the keys, as [item, option].

    An item that a student omitted or was not shown, or that is dropped, has no mark.
    """
    counted = ~np.isnan(score(choices, rules))
    options = np.arange(max((rule.options for rule in rules), default=1))
    keys = np.array([np.isin(options, rule.keys) for rule in rules], dtype=bool)
    return (choices[:, :, None] == options) & counted[:, :, None], keys.reshape(-1, len(options))


def any_option(marks: Mask) -> Mask:
    """As [student, item]."""
    return np.asarray(marks.any(axis=2))


@dataclass(frozen=True)
class NominalParameters:
    """An option's chance is proportional to exp(slope * ability + intercept); 0 if they are NaN.

    Tables have one row an item and one column an option, and each row sums to 0.
    """

    slope: Floats
    intercept: Floats

    def probability(self, ability: Floats) -> Floats:
        """As [ability, item, option]."""
        return np.exp(self._log_probability(ability)) * np.isfinite(self.slope)

    def bayes_mode(self, choices: Choices, prior_sd: float = 1.0) -> Abilities:
        """Abilities from the options chosen. Blanks, and options without parameters, are unused."""
        chosen = (choices[:, :, None] == np.arange(self.slope.shape[1])) & np.isfinite(self.slope)
        answered, slopes, nodes = chosen.any(axis=2), np.nan_to_num(self.slope), search_grid(331)
        gained = (chosen * slopes).sum(axis=(1, 2))

        def slope(ability: Floats) -> Floats:
            expected = np.einsum("pi,piv,iv->p", answered, self.probability(ability), slopes)
            values: Floats = gained - expected - ability / prior_sd**2
            return values

        heights = np.tensordot(chosen, self._log_probability(nodes), axes=([1, 2], [1, 2]))
        estimate = highest_peak(nodes, heights - (nodes / prior_sd) ** 2 / 2, slope)
        chances = self.probability(estimate)
        spread = (chances * slopes**2).sum(axis=2) - (chances * slopes).sum(axis=2) ** 2
        se = ((answered * spread).sum(axis=1) + prior_sd**-2) ** -0.5
        silent = map(int, np.flatnonzero(~answered.any(axis=1)))
        return Abilities(estimate, se, dict.fromkeys(silent, StudentNote.NO_ANSWERS))

    def _log_probability(self, ability: Floats) -> Floats:
        logits = np.nan_to_num(ability[:, None, None] * self.slope + self.intercept, nan=-1e6)
        values: Floats = log_softmax(logits, axis=2)
        return values


@dataclass(frozen=True)
class NominalFit(NominalParameters):
    """Options keep their numbers. Those that are `unchosen` are NaN in every table.

    So are the columns past an item's last option, which count as unchosen. Any other NaN is a
    standard error of an item in `notes`.
    """

    se_slope: Floats
    se_intercept: Floats
    unchosen: Mask
    loglik: float
    converged: bool
    notes: Reasons


def fit_nominal(choices: Choices, rules: Sequence[Rule]) -> NominalFit:
    """Fit the model with a standard normal ability, leaving out blanks.

    The keys only say which end of the scale is the able one.
    """
    chosen, keys = option_marks(choices, rules)
    counts, answered = chosen.sum(axis=0), any_option(chosen)
    # Each item's favourite option is its reference, with a logit of 0.
    favourite = counts.argmax(axis=1)
    item, option = np.nonzero((counts > 0) & (np.arange(keys.shape[1]) != favourite[:, None]))
    require_items(answered[:, np.unique(item)], 3)
    if len(item) > MAX_OPTIONS:
        raise NotEstimable(
            "too-many-items",
            f"The nominal model takes at most {MAX_OPTIONS:,} distractors. Analyse fewer items.",
        )
    grid = Quadrature(chosen[:, item, option], answered[:, item], int(answered.sum(axis=1).max()))
    start = np.r_[
        1.0 * keys[item, option] - keys[item, favourite[item]],
        np.log(counts[item, option] / counts[item, favourite[item]]),
    ]
    lower, upper = np.repeat(LOWER[:2], len(item)), np.repeat(UPPER[:2], len(item))
    summit = maximise(lambda x: _point(grid, item, x.reshape(2, -1)), start, lower, upper)

    source = np.arange(len(start)).reshape(2, -1)
    doubtful = doubts(summit, source, item)
    values, errors = np.full((2, 2, *keys.shape), np.nan)
    for row, used in enumerate(counts > 0):
        own = item == row
        centring = (np.flatnonzero(used)[:, None] == option[own]) - 1 / max(used.sum(), 1)
        for kind, index in enumerate(source[:, own]):
            values[kind, row, used] = centring @ summit.position[index]
            covariance = summit.covariance[np.ix_(index, index)]
            errors[kind, row, used] = np.sqrt((centring @ covariance * centring).sum(axis=1))
    notes = doubtful | {
        int(row): Reason.ONE_OPTION if counts[row].any() else Reason.UNANSWERED
        for row in np.setdiff1d(np.arange(len(keys)), item)
    }
    errors[:, list(notes)] = np.nan
    # The likelihood is the same with the scale reversed.
    slope = values[0] if np.nansum(values[0][keys]) >= 0 else -values[0]
    return NominalFit(
        slope, values[1], errors[0], errors[1], counts == 0, summit.value, not doubtful, notes
    )


def _point(grid: Quadrature, item: Ints, parameters: Floats) -> Point:
    powers = np.stack([grid.nodes, np.ones_like(grid.nodes)])
    logits = powers.T @ parameters
    _, first, place, width = np.unique(
        item, return_index=True, return_inverse=True, return_counts=True
    )
    log_total = np.logaddexp(0, np.logaddexp.reduceat(logits, first, axis=1))[:, place]
    chance = np.exp(logits - log_total)
    # An item's normalising term is counted once, so its columns share it.
    loglik, posterior = grid.posterior(logits, -log_total / width[place])
    picked, seen = grid.counts(posterior)
    expected = seen * chance

    def curvature() -> tuple[Floats, Floats]:
        def block(weight: Floats) -> Floats:
            rivals = (expected.T * weight) @ chance * (item[:, None] == item)
            values: Floats = np.diag(weight @ expected) - rivals
            return values

        known = np.block([[block(left * right) for right in powers] for left in powers])
        factors = powers[:, :, None] * np.ones_like(chance)
        return known - grid.lost_information(posterior, chance, factors), known.diagonal() + 1e-3

    return Point(loglik, (powers @ (picked - expected)).ravel(), curvature)
