from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp

from tests.analysis.rasch_students import answers, in_two_forms
from vocabgen.analysis.interaction import interaction
from vocabgen.analysis.responses import NotEstimable, Reason

EVEN = np.linspace(-1, 1, 10)


@pytest.mark.parametrize("items", [5, 60])
def test_it_reproduces_facilities_and_item_total_products(items):
    scores = answers(1, 500, np.linspace(-1.5, 1.5, items), slope=np.linspace(0.5, 2, items))
    lines = interaction(scores).regressions
    assert_allclose(lines.rasch @ lines.students, scores.sum(axis=0))
    assert_allclose(lines.interaction @ lines.students, scores.sum(axis=0))
    assert_allclose(
        lines.interaction @ (lines.students * np.arange(items + 1)), scores.sum(axis=1) @ scores
    )


def test_the_likelihood_matches_enumeration():
    scores = answers(2, 150, EVEN[::2])
    fit, patterns = interaction(scores), np.array(list(product([0, 1], repeat=5)))
    expected = 0
    for row in scores:
        easiness = row.sum() * fit.sigma - fit.beta
        expected += row @ easiness - logsumexp(patterns[patterns.sum(1) == row.sum()] @ easiness)
    assert fit.loglik == pytest.approx(expected, abs=1e-8)


def test_a_steep_item_is_positive_and_a_miskeyed_one_negative():
    fit = interaction(answers(3, 800, EVEN, slope=np.r_[3, -1, np.ones(8)]))
    assert (fit.fit.argmax(), fit.fit.argmin()) == (0, 1)
    assert fit.against_rasch.p < 1e-6 and fit.against_rasch.df == 9


def test_curtains_hide_at_most_a_twentieth_at_each_end():
    scores = answers(4, 400, np.zeros(30))
    (low, high), totals = interaction(scores).regressions.curtains, scores.sum(axis=1)
    assert (totals < low).mean() <= 0.05 <= (totals <= low).mean()
    assert (totals > high).mean() <= 0.05 <= (totals >= high).mean()


def test_items_with_infinite_parameters_are_named_and_the_rest_fitted():
    scores = answers(5, 300, EVEN)
    scores[:, 0], scores[:, 1] = 1, scores[:, 2:].sum(axis=1) > 4
    fit = interaction(scores)
    assert fit.left_out == {0: Reason.ALL_RIGHT, 1: Reason.SEPARATED}
    assert_allclose(fit.sigma[2:], interaction(scores[:, 2:]).sigma)


def test_several_booklets_are_refused():
    with pytest.raises(NotEstimable, match="same items"):
        interaction(in_two_forms(answers(6, 100, EVEN), shared=4))
