"""The marginal likelihood of logit P(right) = easiness + student's effect + item's effect.

The effects are normal, and are written as an SD times a standard score, so that an SD of 0 is an
ordinary point. Each likelihood comes with its gradient in the items' easiness and in the SDs.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy.linalg import cho_factor, cho_solve
from scipy.linalg.lapack import dpotri
from scipy.sparse import coo_array, issparse
from scipy.special import expit, log_expit, logsumexp

from vocabgen.analysis.responses import Floats, Ints, Scores, not_converged

MODEL = "The LLTM with random effects"
MOST_STEPS, SETTLED, NODES = 100, 1e-9, 15


@dataclass(frozen=True)
class Marginal:
    loglik: float
    by_easiness: Floats
    by_sd: Floats  # The students', then the items'.


class Crossed:
    """Holds the answers, and the most likely effects, from which the next search starts."""

    def __init__(self, scores: Scores) -> None:
        self._students, self._items = scores.shape
        self._student, self._item = np.nonzero(~np.isnan(scores))
        self._sign = 2 * scores[self._student, self._item] - 1
        # All the effects are in one vector: the students', then the items'.
        self._places = np.array([self._student, self._item + self._students])
        self.modes = np.zeros(self._students + self._items)

    def laplace(self, easiness: Floats, sd: Floats) -> Marginal:
        """Laplace's approximation, which is what lme4 maximises."""
        height, residual, curvature = self._climb(easiness, sd)
        weight = curvature.weight
        variance, covariance = curvature.inverse_cells()
        # Row 0 is the covariance of each answer's logit with its student's effect; row 1, item's.
        shared = sd[:, None] * variance[self._places] + sd[::-1, None] * covariance
        # The determinant moves with the logits, both directly and because the modes move.
        direct = -0.5 * (sd @ shared) * weight * self._sign * (2 * np.abs(residual) - 1)
        moved = curvature.solve(self._gather(direct, sd))[self._places]
        by_logit = residual + direct - weight * (sd @ moved)
        return Marginal(
            height - curvature.log_determinant / 2,
            np.bincount(self._item, by_logit).astype(float),
            self.modes[self._places] @ by_logit + moved @ residual - shared @ weight,
        )

    def quadrature(self, easiness: Floats, sd: Floats) -> Marginal:
        """Adaptive Gauss-Hermite quadrature, for a model whose items' SD is 0."""
        width = self._climb(easiness, sd)[2].diagonal[: self._students] ** -0.5
        nodes, masses = hermegauss(NODES)
        effect = self.modes[: self._students] + np.outer(nodes, width)
        signed = self._sign * (easiness[self._item] + sd[0] * effect[:, self._student])
        terms = np.array([np.bincount(self._student, log_expit(row)) for row in signed])
        terms += (np.log(masses / masses.sum()) + nodes**2 / 2)[:, None] - effect**2 / 2
        totals = logsumexp(terms, axis=0)
        by_logit = np.exp(terms - totals)[:, self._student] * self._sign * expit(-signed)
        return Marginal(
            float((totals + np.log(width)).sum()),
            np.bincount(self._item, by_logit.sum(axis=0)).astype(float),
            np.array([(by_logit * effect[:, self._student]).sum(), 0]),
        )

    def _gather(self, values: Floats, sd: Floats) -> Floats:
        sums = sd[0] * np.bincount(self._student, values), sd[1] * np.bincount(self._item, values)
        return np.concatenate(sums)

    def _climb(self, easiness: Floats, sd: Floats) -> tuple[float, Floats, "_Curvature"]:
        """Move `modes` to the top of the joint density. Give its log, residuals and curvature."""
        fixed = easiness[self._item]

        def at(modes: Floats) -> tuple[float, Floats]:
            odds_against = np.exp((-self._sign * (fixed + sd @ modes[self._places])).clip(max=700))
            height = -np.log1p(odds_against).sum() - modes @ modes / 2
            return float(height), odds_against / (1 + odds_against)

        height, missed = at(self.modes)
        curvature, length = None, np.inf
        for _ in range(MOST_STEPS):
            weight, residual = missed * (1 - missed), self._sign * missed
            # Close to the top an old curvature serves as well, and saves factorising it.
            if curvature is None or length > 0.1:
                curvature = self._curvature(weight, sd)
            step = curvature.solve(self._gather(residual, sd) - self.modes)
            length = np.abs(step).max() * max(1, np.abs(sd).max())
            if length < SETTLED:
                return height, residual, self._curvature(weight, sd)
            floor = height - 1e-11 * (1 + abs(height))
            while (tried := at(self.modes + step))[0] < floor:
                step /= 2
            self.modes, (height, missed) = self.modes + step, tried
        raise not_converged(MODEL)

    def _curvature(self, weight: Floats, sd: Floats) -> "_Curvature":
        sides = [
            (self._student, slice(self._students)),
            (self._item, slice(self._students, None)),
        ]
        if self._students < self._items:
            sides.reverse()
        return _Curvature(weight, 1 + self._gather(weight, sd**2), sd.prod(), *sides)


# The student or the item of each answer, and where that side's effects lie in the vector.
Side = tuple[Ints, slice]


class _Curvature:
    """The information on all effects. It is diagonal within students and within items, so the
    larger side is eliminated, and only a matrix the size of the smaller is factorised.
    """

    def __init__(
        self, weight: Floats, diagonal: Floats, sds: float, large: Side, small: Side
    ) -> None:
        self.weight, self.diagonal = weight, diagonal
        (self._row, self._large), (self._column, self._small) = large, small
        self._root = np.sqrt(diagonal[self._large])
        self._cells = sds * weight / self._root[self._row]
        cross = coo_array((self._cells, (self._row, self._column)))
        # Dense products are many times quicker for each cell.
        self._cross = cross.toarray() if len(weight) > np.prod(cross.shape) / 10 else cross.tocsr()
        product = self._cross.T @ self._cross
        product = product.toarray() if issparse(product) else product
        self._factor = cho_factor(np.diag(diagonal[self._small]) - product, check_finite=False)
        self.log_determinant = 2 * float(
            np.log(self._root).sum() + np.log(self._factor[0].diagonal()).sum()
        )

    def solve(self, vector: Floats) -> Floats:
        solution, scaled = np.empty(len(vector)), vector[self._large] / self._root
        small = vector[self._small] - self._cross.T @ scaled
        solution[self._small] = cho_solve(self._factor, small, check_finite=False)
        solution[self._large] = (scaled - self._cross @ solution[self._small]) / self._root
        return solution

    def inverse_cells(self) -> tuple[Floats, Floats]:
        """The inverse's diagonal, and its cell for the student and the item of each answer."""
        upper = np.triu(dpotri(self._factor[0])[0])
        inverse = upper + np.triu(upper, 1).T
        product = (self._cross @ inverse)[self._row, self._column]
        variance = np.empty(len(self.diagonal))
        variance[self._small] = inverse.diagonal()
        variance[self._large] = (1 + np.bincount(self._row, product * self._cells)) / self._root**2
        return variance, -product / self._root[self._row]
