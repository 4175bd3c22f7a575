from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, gammaln, log_expit, logsumexp, softmax

from tests.analysis.rasch_students import answers
from vocabgen.analysis.conditional import RaschLikelihood, given_score
from vocabgen.analysis.newton import maximise
from vocabgen.analysis.responses import NotEstimable


def by_enumeration(scores, difficulty):
    items = np.eye(len(difficulty))
    loglik, gradient, information = 0, 0, 0
    for row in scores:
        solved = np.nan_to_num(row)
        choices = combinations(np.flatnonzero(~np.isnan(row)), int(solved.sum()))
        patterns = np.array([items[list(choice)].sum(axis=0) for choice in choices])
        chance = softmax(-patterns @ difficulty)
        mean = chance @ patterns
        loglik += -solved @ difficulty - logsumexp(-patterns @ difficulty)
        gradient += mean - solved
        information += (patterns - mean).T * chance @ (patterns - mean)
    return loglik, gradient, information


@pytest.mark.parametrize(
    "difficulty",
    [[-2, -0.3, 0, 0.4, 1, 3], [0] * 6, [1, 1, 1 + 1e-9, -1, -1, 0], [-9, 0, 0, 1, 2, 9]],
)
@pytest.mark.parametrize("lengths", [(6, 6), (3, 5)])
def test_the_likelihood_and_its_slopes_match_enumeration(difficulty, lengths):
    scores = np.vstack([answers(length, 15, np.zeros(6), length) for length in lengths])
    difficulty = np.array(difficulty, dtype=float)
    ours, exact = RaschLikelihood(scores)(difficulty), by_enumeration(scores, difficulty)
    for found, expected, tolerance in zip(ours, exact, (1e-10, 1e-9, 1e-4), strict=True):
        assert_allclose(found, expected, rtol=0, atol=tolerance)


def test_chances_sum_to_the_score_where_the_gammas_would_overflow():
    score = np.array([0, 1, 7, 600, 1199, 1200])
    log_gamma, chance = given_score(np.tile(np.linspace(-8, 8, 1200), (6, 1)), score)
    assert log_gamma.max() > np.log(np.finfo(float).max)
    assert_allclose(chance.sum(axis=1), score, atol=1e-9)
    assert chance.min() >= 0 and chance.max() <= 1


def test_equal_items_give_the_binomial_coefficient():
    log_gamma, chance = given_score(np.zeros((1, 1500)), np.array([700]))
    assert log_gamma[0] == pytest.approx(gammaln(1501) - gammaln(701) - gammaln(801))
    assert_allclose(chance, 700 / 1500)


def test_a_maximum_at_infinity_is_refused():
    def all_right(at):
        return log_expit(at[0]), expit(-at), np.diag(expit(at) * expit(-at))

    with pytest.raises(NotEstimable, match="does not converge"):
        maximise(all_right, np.zeros(1), "It")
