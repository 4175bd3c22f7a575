import numpy as np
import pytest

from tests.analysis.rasch_students import answers, in_two_forms
from vocabgen.analysis.classical import classical
from vocabgen.analysis.lower_bound import bound_of_matrix, greatest_lower_bound
from vocabgen.analysis.responses import NotEstimable


def test_under_one_factor_it_is_the_reliability():
    loadings = np.array([0.8, 0.7, 0.5, 0.6, 0.3])
    matrix = np.outer(loadings, loadings) + np.diag(1 - loadings**2)
    assert bound_of_matrix(matrix) == pytest.approx(loadings.sum() ** 2 / matrix.sum(), abs=1e-7)


def test_no_error_variance_is_negative():
    # Without the bound, the first item's error would be 0.5 - 0.9.
    matrix = np.array([[0.5, 0.9], [0.9, 4.0]])
    assert bound_of_matrix(matrix) == pytest.approx(1 - (4 - 0.81 / 0.5) / 6.3, abs=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_it_lies_between_alpha_and_one(seed):
    scores = answers(seed, 40, np.linspace(-2, 2, 15))
    assert classical(scores).alpha < greatest_lower_bound(scores) < 1


def test_twin_items_give_the_limit_of_near_twins():
    scores = answers(1, 200, np.zeros(6))[:, [0, 0, 1, 2, 3, 4, 5]]
    nearly = bound_of_matrix(np.cov(scores.T) + 1e-7 * np.eye(7))
    assert greatest_lower_bound(scores) == pytest.approx(nearly, abs=1e-3)


@pytest.mark.parametrize(
    ("scores", "code"),
    [
        (answers(1, 10, np.zeros(20)), "too-few-students"),
        (in_two_forms(answers(1, 100, np.zeros(8)), shared=2), "incomplete"),
    ],
)
def test_it_is_refused_where_it_would_mean_nothing(scores, code):
    with pytest.raises(NotEstimable) as error:
        greatest_lower_bound(scores)
    assert error.value.code == code
