import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.analysis.rasch_students import answers, in_two_forms
from vocabgen.analysis.mean_squares import mean_squares
from vocabgen.analysis.rasch import rasch
from vocabgen.analysis.responses import NotEstimable, Reason


def test_two_items_have_a_closed_form():
    fit = rasch(np.repeat([[1.0, 0], [0, 1], [1, 1], [0, 0]], [30, 10, 1, 1], axis=0))
    assert_allclose(fit.difficulty, np.log(3) / 2 * np.array([-1, 1]))
    assert_allclose(fit.se, np.sqrt(1 / 30 + 1 / 10) / 2)
    assert fit.loglik == pytest.approx(30 * np.log(0.75) + 10 * np.log(0.25))
    assert fit.extreme_students == {40: Reason.ALL_RIGHT, 41: Reason.ALL_WRONG}


@pytest.mark.parametrize("length", [None, 25])
def test_planted_difficulties_come_back_within_their_errors(length):
    planted = np.linspace(-2.5, 2.5, 240)
    fit = rasch(answers(1, 1500, planted, length))
    z = (fit.difficulty - planted) / fit.se
    assert fit.difficulty.sum() == pytest.approx(0, abs=1e-9)
    assert 0.88 < z.std() < 1.12 and np.abs(z).max() < 4


def test_two_forms_with_blanks_and_a_perfect_item():
    planted = np.linspace(-1.5, 1.5, 21)
    scores = answers(2, 1200, planted)
    scores[:, 0] = 1
    scores[np.random.default_rng(0).random(scores.shape) < 0.03] = np.nan
    fit = rasch(in_two_forms(scores, shared=5))
    assert fit.left_out == {0: Reason.ALL_RIGHT}
    assert_allclose(fit.difficulty[1:], planted[1:] - planted[1:].mean(), atol=0.35)


@pytest.mark.parametrize("shared", [0, 2])
def test_forms_with_no_link_are_refused_or_fitted_apart(shared):
    scores = answers(3, 200, np.zeros(10 + shared))
    # Items in common that everyone solves are no link either.
    scores[:, 5 : 5 + shared] = 1
    scores = in_two_forms(scores, shared)
    with pytest.raises(NotEstimable) as error:
        rasch(scores)
    assert error.value.code == "unlinked"
    apart = rasch(scores, separately=True)
    assert apart.linked_set.tolist() == [0] * 5 + [-1] * shared + [1] * 5
    assert_allclose(apart.difficulty[-5:], rasch(scores[1::2, -5:]).difficulty)
    assert apart.parameters == 8


def test_a_small_unlinked_form_is_named_and_the_rest_estimated():
    scores = answers(4, 200, np.zeros(9))
    scores[:100, 6:] = scores[100:, :6] = np.nan
    assert rasch(scores).left_out == dict.fromkeys([6, 7, 8], Reason.UNLINKED)


def test_fischers_condition_fails_though_every_item_varies():
    scores = np.array([[1.0, 0, 0, 0], [0, 1, 0, 0], [1, 1, 1, 0], [1, 1, 0, 1]])
    with pytest.raises(NotEstimable) as error:
        rasch(scores)
    assert error.value.code == "ill-conditioned"


def test_an_item_solved_only_with_a_perfect_score_is_named():
    scores = answers(5, 60, np.zeros(5))
    scores[:, 4] = scores[:, :4].all(axis=1)
    fit = rasch(scores)
    assert fit.left_out == {4: Reason.ILL_CONDITIONED}
    assert_allclose(fit.difficulty[:4], rasch(scores[:, :4]).difficulty)


def test_mean_squares_single_out_a_flat_item():
    scores = answers(6, 1000, np.linspace(-1, 1, 20), slope=np.r_[0, np.ones(19)])
    found = mean_squares(scores, rasch(scores))
    assert min(found.infit[0], found.outfit[0]) > 1.25
    assert_allclose(found.infit[1:], 1, atol=0.12)
