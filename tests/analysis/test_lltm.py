from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from statsmodels.regression.linear_model import OLS

from tests.analysis.rasch_students import answers, in_two_forms
from vocabgen.analysis.lltm import agreement, lltm
from vocabgen.analysis.rasch import rasch
from vocabgen.analysis.responses import NotEstimable
from vocabgen.errors import InputError

FEATURES = np.tile(list(product([0.0, 1], repeat=3)), (2, 1))
WEIGHTS = np.array([0.8, -0.5, 0.2])


def test_planted_weights_come_back_from_unlinked_forms_in_any_units():
    scores = in_two_forms(answers(1, 1500, FEATURES @ WEIGHTS), shared=0)
    fit = lltm(scores, FEATURES)
    assert (np.abs(fit.weight - WEIGHTS) < 3 * fit.se).all() and fit.se.max() < 0.05
    assert fit.against_rasch.df == 11 and fit.against_rasch.p > 0.01
    assert_allclose(lltm(scores, 1e6 * FEATURES + 7).weight * 1e6, fit.weight)


def test_a_feature_for_each_item_is_the_rasch_model():
    scores = answers(2, 200, np.linspace(-1, 1, 5))
    fit, free = lltm(scores, np.eye(5)[:, 1:]), rasch(scores)
    assert_allclose(fit.difficulty, free.difficulty, atol=1e-8)
    assert fit.loglik == pytest.approx(free.loglik) and fit.against_rasch is None


@pytest.mark.parametrize("shared", [0, 16])
def test_cooks_distance_marks_the_item_that_the_features_miss(shared):
    scores = answers(3, 1000, FEATURES @ WEIGHTS + 1.5 * np.eye(16)[4])
    scores = scores if shared else in_two_forms(scores, shared)
    free, predicted = rasch(scores, separately=True), lltm(scores, FEATURES).difficulty
    found = agreement(free, predicted)
    sets = free.linked_set[:, None] == np.unique(free.linked_set)
    line = OLS(free.difficulty, np.c_[sets, predicted]).fit()
    assert_allclose(found.cooks_distance, line.get_influence().cooks_distance[0])
    assert found.r_squared == pytest.approx(line.rsquared)
    assert found.cooks_distance.argmax() == found.residual.argmax() == 4


@pytest.mark.parametrize("extra", [np.ones(16), 1 - FEATURES[:, 0], np.arange(16) < 8])
def test_a_feature_that_cannot_be_told_apart_is_refused(extra):
    with pytest.raises(NotEstimable) as error:
        lltm(in_two_forms(answers(4, 100, np.zeros(16)), shared=0), np.c_[FEATURES, extra])
    assert error.value.code == "confounded"


@pytest.mark.parametrize("students", [10, 300, 20_000])
def test_an_infinite_weight_is_refused(students):
    scores = answers(5, students, np.zeros(16))
    scores[:, FEATURES[:, 0] == 1] = 1
    with pytest.raises(NotEstimable) as error:
        lltm(scores, FEATURES)
    assert error.value.code == "not-converged"


@pytest.mark.parametrize("features", [FEATURES[:3], FEATURES[:, 0], FEATURES * np.nan])
def test_malformed_features_are_refused(features):
    with pytest.raises(InputError) as error:
        lltm(answers(6, 20, np.zeros(16)), features)
    assert error.value.code == "bad-features"
