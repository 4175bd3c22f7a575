"""Response and information curves of a fitted model, with bands by the delta method."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from vocabgen.analysis.logistic import logistic
from vocabgen.analysis.marginal import MarginalFit
from vocabgen.analysis.responses import Floats, NotEstimable, Reasons


@dataclass(frozen=True)
class Curves:
    """One row for each ability; for items, one column each. Bands hold point by point.

    The items in `notes` have no band, and no curve if they have no parameters. Curves for the
    whole test leave them out.
    """

    ability: Floats
    value: Floats
    lower: Floats
    upper: Floats
    notes: Reasons


def response_curves(fit: MarginalFit, ability: Floats, level: float = 0.95) -> Curves:
    """Each item's chance of a right answer. Bands are even in the logit, so stay within 0 to 1."""
    chance, gradient = _response(fit, ability)
    inner = np.clip(chance, 1e-12, 1 - 1e-12)
    reach = _item_margin(fit, gradient, level) / (inner * (1 - inner))
    logit = np.log(inner / (1 - inner))
    return Curves(ability, chance, logistic(logit - reach), logistic(logit + reach), fit.notes)


def information_curves(fit: MarginalFit, ability: Floats, level: float = 0.95) -> Curves:
    value, gradient = _information(fit, ability)
    margin = _item_margin(fit, gradient, level)
    return Curves(ability, value, np.maximum(value - margin, 0), value + margin, fit.notes)


def true_score_curve(fit: MarginalFit, ability: Floats, level: float = 0.95) -> Curves:
    """The expected sum score."""
    return _total(fit, ability, *_response(fit, ability), level, fit.known.sum())


def total_information_curve(fit: MarginalFit, ability: Floats, level: float = 0.95) -> Curves:
    return _total(fit, ability, *_information(fit, ability), level, np.inf)


def _response(fit: MarginalFit, ability: Floats) -> tuple[Floats, Floats]:
    """The curves, and their derivatives by the parameters of `fit.covariance`."""
    knows = logistic(fit.logit(ability))
    rise = (1 - fit.guessing) * knows * (1 - knows)
    gradient = np.stack([ability[:, None] * rise, rise, 1 - knows], axis=1)
    return fit.probability(ability), gradient[:, : len(fit.covariance)]


def _information(fit: MarginalFit, ability: Floats) -> tuple[Floats, Floats]:
    knows, chance = logistic(fit.logit(ability)), fit.probability(ability)
    by_logit = 2 - 3 * knows - (1 - fit.guessing) * (1 - knows) * knows / chance
    by_slope = ability[:, None] * by_logit + 2 / fit.discrimination
    by_guessing = -1 / (1 - fit.guessing) - (1 - knows) / chance
    value = fit.information(ability)
    gradient = value[:, None] * np.stack([by_slope, by_logit, by_guessing], axis=1)
    return value, gradient[:, : len(fit.covariance)]


def _item_margin(fit: MarginalFit, gradient: Floats, level: float) -> Floats:
    return _margin(np.einsum("qki,kili,qli->qi", gradient, fit.covariance, gradient), level)


def _total(
    fit: MarginalFit, ability: Floats, value: Floats, gradient: Floats, level: float, most: float
) -> Curves:
    if not fit.converged:
        raise NotEstimable(
            "not-converged",
            "The model did not converge, so the whole test has no curve. Try a simpler model.",
        )
    flat = gradient[:, :, fit.known].reshape(len(ability), -1)
    covariance = fit.covariance[:, fit.known][..., fit.known].reshape(flat.shape[1], -1)
    total = value[:, fit.known].sum(axis=1)
    margin = _margin((flat @ covariance * flat).sum(axis=1), level)
    lower, upper = np.clip([total - margin, total + margin], 0, most)
    return Curves(ability, total, lower, upper, fit.notes)


def _margin(variance: Floats, level: float) -> Floats:
    margin: Floats = ndtri((1 + level) / 2) * np.sqrt(np.maximum(variance, 0))
    return margin
