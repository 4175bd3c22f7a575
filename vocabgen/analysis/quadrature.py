"""Integration over ability, which the logistic and the nominal models share."""

from functools import cached_property

import numpy as np

from vocabgen.analysis.logistic import normal_grid
from vocabgen.analysis.responses import Floats, Ints, Mask

# Posterior weights below this are left out of the information matrix, which makes it far quicker.
NEGLIGIBLE = 1e-7
# Treating a form apart costs as much as this many more pairs of columns.
FORM_OVERHEAD = 1_000


class Quadrature:
    """Answers as columns of 0 and 1, and a standard normal ability on a grid.

    A column is a right answer in the logistic models and one option in the nominal model.
    Tables of chances have one row for each node and one column for each column of answers.
    """

    def __init__(self, chosen: Mask, shown: Mask, longest_form: int) -> None:
        self.marks, self.chosen = np.ascontiguousarray(chosen), chosen.astype(float)
        self.complete = bool(shown.all())
        # With nothing missing, one row stands for all, which halves the work.
        self.shown = (shown[:1] if self.complete else shown).astype(float)
        # Posteriors narrow with the root of the test's length, and must not fall between nodes.
        points = 1 + 2 * int(30 * max(1.0, longest_form / 100) ** 0.5)
        self.nodes, weights = normal_grid(points)
        self.log_weights = np.log(weights)

    def posterior(self, if_chosen: Floats, if_shown: Floats) -> tuple[float, Floats]:
        """The log-likelihood, and each student's weights on the nodes.

        The tables hold what a column adds to a student's log-likelihood if chosen and if shown.
        """
        # One row a node, since NumPy reduces across long rows faster than along short ones.
        joint = if_chosen @ self.chosen.T
        joint += if_shown @ self.shown.T + self.log_weights[:, None]
        peak = joint.max(axis=0)
        joint -= peak
        # The floor keeps out subnormal numbers, which slow the processor many times over.
        np.exp(np.maximum(joint, -80, out=joint), out=joint)
        total = joint.sum(axis=0)
        joint *= 1 / total
        return float((peak + np.log(total)).sum()), joint.T

    def counts(self, posterior: Floats) -> tuple[Floats, Floats]:
        """How many students at each node are expected to have chosen, and seen, each column."""
        students = posterior.sum(axis=0, keepdims=True) if self.complete else posterior
        return posterior.T @ self.chosen, students.T @ self.shown

    def lost_information(self, posterior: Floats, chance: Floats, factors: Floats) -> Floats:
        """The information lost by not knowing abilities: the posterior covariance of the scores.

        At a node, the score for a column's k-th parameter is (chosen - chance) * factors[k].
        Parameters are ordered by kind, then by column.
        """
        kinds, _, columns = factors.shape
        lost = np.zeros((kinds * columns, kinds * columns))
        for rows, seen in self._forms:
            marks, shown = self.marks[rows][:, seen], self.shown
            if not self.complete:
                shown = shown[rows][:, seen]
            own = np.arange(kinds * columns).reshape(kinds, columns)[:, seen].ravel()
            lost[np.ix_(own, own)] += _score_covariance(
                marks, shown, posterior[rows], chance[:, seen], factors[:, :, seen]
            )
        return lost

    @cached_property
    def _forms(self) -> list[tuple[Ints | slice, Ints | slice]]:
        """The students in groups, with each group's columns. Any grouping gives the same sums."""
        if not self.complete:
            # A student's rarest column tells their form, whatever anchors the forms share.
            form = np.where(self.shown, self.shown.sum(axis=0), np.inf).argmin(axis=1)
            groups = [np.flatnonzero(form == each) for each in np.unique(form)]
            seen = [np.flatnonzero(self.shown[rows].any(axis=0)) for rows in groups]
            if sum(len(each) ** 2 + FORM_OVERHEAD for each in seen) < self.shown.shape[1] ** 2:
                return list(zip(groups, seen, strict=True))
        return [(slice(None), slice(None))]


def _score_covariance(
    marks: Mask, shown: Floats, posterior: Floats, chance: Floats, factors: Floats
) -> Floats:
    kinds, _, columns = factors.shape
    squares = np.zeros((kinds, columns, kinds, columns))
    for node, weights in enumerate(posterior.T):
        near = np.flatnonzero(weights > NEGLIGIBLE)
        if not near.size:
            continue
        residuals = marks[near].astype(float)
        residuals -= chance[node] * (shown if len(shown) == 1 else shown[near])
        residuals *= np.sqrt(weights[near])[:, None]
        products = residuals.T @ residuals
        squares += products[:, None] * np.multiply.outer(factors[:, node], factors[:, node])
    covariance = squares.reshape(kinds * columns, kinds * columns)
    means = np.hstack(
        [
            marks * (posterior @ factor) - shown * (posterior @ (factor * chance))
            for factor in factors
        ]
    )
    covariance -= means.T @ means
    return covariance
