"""Put one calibration on the scale of another, through the items that both have."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.optimize import least_squares

from vocabgen.analysis.logistic import ItemParameters, normal_grid
from vocabgen.analysis.responses import Floats, NotEstimable

Method = Literal["stocking_lord", "haebara", "haebara_one_way", "mean_mean", "mean_sigma"]


@dataclass(frozen=True)
class Link:
    """An ability on the new scale is `slope * ability + shift` on the old."""

    slope: float
    shift: float

    def apply(self, items: ItemParameters) -> ItemParameters:
        """The same items on the old scale, whose population is taken to have an SD of 1."""
        difficulty = self.slope * items.difficulty + self.shift
        return ItemParameters(items.discrimination / self.slope, difficulty, items.guessing)

    def inverse(self) -> "Link":
        return Link(1 / self.slope, -self.shift / self.slope)


def link(old: ItemParameters, new: ItemParameters, method: Method = "stocking_lord") -> Link:
    """Link two calibrations of the same items, in the same order (see `ItemParameters.take`).

    Stocking-Lord matches the sum of the curves, and Haebara each curve, on both scales.
    Items that lack parameters in either calibration are left out.
    """
    common = old.known & new.known
    if common.sum() < 2:
        raise NotEstimable("no-link", "Linking needs at least two items that both forms share.")
    old, new = old.take(common), new.take(common)
    if method == "mean_mean":
        return _by_means(old, new, new.discrimination.mean(), old.discrimination.mean())
    if method == "mean_sigma":
        return _by_means(old, new, old.difficulty.std(), new.difficulty.std())

    def residuals(trial: Floats) -> Floats:
        candidate = Link(np.exp(trial[0]), trial[1])
        gaps = _gaps(old, candidate.apply(new))
        if method == "haebara":
            gaps = np.vstack([gaps, _gaps(new, candidate.inverse().apply(old))])
        return gaps.sum(axis=1) if method == "stocking_lord" else gaps.ravel()

    # A slope beyond 1/20 to 20, or a shift beyond 20, means that the curves cannot be matched.
    bounds = np.array([3.0, 20.0])
    shift = np.clip(np.median(old.difficulty - new.difficulty), -5, 5)
    found = least_squares(
        residuals, [0.0, shift], "3-point", (-bounds, bounds), ftol=None, xtol=1e-14, gtol=1e-11
    )
    if np.abs(found.grad).max() > 1e-6 or (np.abs(found.x) > 0.99 * bounds).any():
        raise _unmatched()
    return Link(float(np.exp(found.x[0])), float(found.x[1]))


def _gaps(home: ItemParameters, moved: ItemParameters) -> Floats:
    standard, weights = normal_grid(15, 4.0)
    nodes = home.ability_sd * standard
    return (home.probability(nodes) - moved.probability(nodes)) * np.sqrt(weights)[:, None]


def _by_means(old: ItemParameters, new: ItemParameters, above: float, below: float) -> Link:
    if above * below <= 1e-12:
        raise _unmatched()
    slope = float(above / below)
    return Link(slope, float(old.difficulty.mean() - slope * new.difficulty.mean()))


def _unmatched() -> NotEstimable:
    return NotEstimable(
        "no-link", "The shared items do not fix a link between the forms. Share more items."
    )
