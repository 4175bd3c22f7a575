"""The marginal likelihood of the logistic models, with its exact derivatives.

Parameters are one row each of slopes, intercepts and, in the 3PL, guessing.
"""

import numpy as np
from scipy.special import expit, log_expit, logit

from vocabgen.analysis.ascent import TOLERANCE, Point
from vocabgen.analysis.quadrature import Quadrature
from vocabgen.analysis.responses import Floats

# A normal prior on the logit of guessing: about 0.2, and rarely outside 0.08 to 0.4.
PRIOR_MEAN, PRIOR_SD = -1.4, 0.5


class Likelihood:
    """The log-likelihood and its gradient at one set of parameters."""

    def __init__(self, grid: Quadrature, parameters: Floats) -> None:
        self.grid, self.parameters = grid, parameters
        ability = grid.nodes[:, None]
        logits = ability * parameters[0] + parameters[1]
        self.knows = expit(logits)
        if len(parameters) == 2:
            self.chance, log_odds, log_wrong = self.knows, logits, log_expit(-logits)
            self.factors = np.stack([ability + 0 * logits, np.ones_like(logits)])
        else:
            guessing = parameters[2]
            self.chance = guessing + (1 - guessing) * self.knows
            log_wrong = np.log1p(-guessing) + log_expit(-logits)
            log_odds = np.log(self.chance) - log_wrong
            share = self.knows / self.chance
            self.factors = np.stack([ability * share, share, 1 / (self.chance * (1 - guessing))])
        self.loglik, self.posterior = grid.posterior(log_odds, log_wrong)
        right, self.seen = grid.counts(self.posterior)
        self.residuals = right - self.seen * self.chance
        self.gradient: Floats = (self.residuals * self.factors).sum(axis=1)

    def expected_information(self) -> Floats:
        """For each item, the information that there would be if abilities were known."""
        weights = self.seen * self.chance * (1 - self.chance)
        blocks: Floats = np.einsum("kqi,lqi->ikl", self.factors * weights, self.factors)
        return blocks

    def curvature(self) -> tuple[Floats, Floats]:
        """The observed information, by Louis's identity, and a scale for each parameter."""
        blocks = self.expected_information()
        scale = blocks.diagonal(axis1=1, axis2=2).T.ravel() + 1e-3
        if len(self.parameters) == 3:
            blocks -= self._bend()
        kinds, items = self.parameters.shape
        information = self.grid.lost_information(self.posterior, self.chance, self.factors)
        information *= -1
        each = np.arange(items)
        information.reshape(kinds, items, kinds, items)[:, each, :, each] += blocks
        return information, scale

    def _bend(self) -> Floats:
        """The part of the 3PL's Hessian that depends on the residuals."""
        guessing, knows, chance = self.parameters[2], self.knows, self.chance
        powers = np.stack([self.grid.nodes, np.ones_like(self.grid.nodes)])
        shared = self.residuals * knows * (1 - knows) / chance**2
        bend = np.empty((len(guessing), 3, 3))
        bend[:, :2, :2] = np.einsum("qi,kq,lq->ikl", shared * guessing, powers, powers)
        bend[:, 2, :2] = bend[:, :2, 2] = -(powers @ shared).T
        bend[:, 2, 2] = (self.residuals * (2 * chance - 1) * self.factors[2] ** 2).sum(axis=0)
        return bend

    def point(self) -> Point:
        return Point(self.loglik, self.gradient.ravel(), self.curvature)

    def with_guessing_prior(self) -> Point:
        guessing = self.parameters[2]
        distance = (logit(guessing) - PRIOR_MEAN) / PRIOR_SD
        rate = 1 / (PRIOR_SD * guessing * (1 - guessing))
        gradient = self.gradient.copy()
        gradient[2] -= distance * rate

        def curvature() -> tuple[Floats, Floats]:
            information, scale = self.curvature()
            last = np.arange(2 * len(guessing), 3 * len(guessing))
            information[last, last] += rate**2 * (1 - distance * PRIOR_SD * (1 - 2 * guessing))
            return information, scale

        return Point(self.loglik - float(distance @ distance) / 2, gradient.ravel(), curvature)

    def with_common_slope(self) -> Point:
        """The point in the 1PL's parameters: one slope, then the intercepts."""
        items = self.parameters.shape[1]
        starts = np.r_[0, np.arange(items, 2 * items)]

        def curvature() -> tuple[Floats, Floats]:
            information, scale = self.curvature()
            pooled = information[items - 1 :, items - 1 :].copy()
            pooled[0] = pooled[:, 0] = np.add.reduceat(information[:items].sum(axis=0), starts)
            return pooled, np.add.reduceat(scale, starts)

        return Point(self.loglik, np.add.reduceat(self.gradient.ravel(), starts), curvature)


def expanded_em(grid: Quadrature, parameters: Floats) -> Likelihood:
    """Improve a 2PL by EM steps for as long as they gain fast. Each costs a tenth of Newton's.

    Plain EM crawls along the origin and unit of the scale, so each step also restandardises
    ability (parameter expansion). On a long test this alone reaches the maximum.
    """
    here, last = Likelihood(grid, parameters), np.inf
    while True:
        blocks = here.expected_information() + 1e-6 * np.eye(2)
        step = np.linalg.solve(blocks, here.gradient.T[:, :, None])[:, :, 0].T
        distance = float((step * here.gradient).sum())
        if distance > last / 2 or distance < TOLERANCE**2 / 10:
            return here
        slopes, intercepts = here.parameters + np.clip(step, -1, 1)
        population = here.posterior.mean(axis=0)
        mean = population @ grid.nodes
        spread = np.sqrt(population @ (grid.nodes - mean) ** 2)
        there = Likelihood(grid, np.stack([slopes * spread, intercepts + slopes * mean]))
        if there.loglik < here.loglik - 1e-13 * abs(here.loglik):
            return here
        here, last = there, distance
