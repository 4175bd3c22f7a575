import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.analysis.rasch_students import answers, in_two_forms
from vocabgen.analysis.classical import classical
from vocabgen.analysis.responses import Reason


def textbook_alpha(scores):
    items = scores.shape[1]
    return items / (items - 1) * (1 - scores.var(axis=0).sum() / scores.sum(axis=1).var())


def test_complete_data_give_the_textbook_values():
    scores = answers(1, 80, np.linspace(-1, 1, 7))
    found, total = classical(scores), scores.sum(axis=1)
    assert_allclose(found.facility, scores.mean(axis=0))
    assert_allclose(found.rit, [np.corrcoef(item, total)[0, 1] for item in scores.T])
    assert_allclose(found.rir, [np.corrcoef(item, total - item)[0, 1] for item in scores.T])
    assert_allclose(
        found.alpha_if_dropped, [textbook_alpha(np.delete(scores, i, 1)) for i in range(7)]
    )
    assert found.alpha == pytest.approx(textbook_alpha(scores))
    assert not found.undefined


def test_unlinked_forms_keep_their_own_correlations_and_pool_their_alphas():
    scores = in_two_forms(answers(2, 200, np.linspace(-2, 2, 12)), shared=0)
    found, forms = classical(scores), (scores[::2, :6], scores[1::2, 6:])
    assert_allclose(found.rir, np.concatenate([classical(form).rir for form in forms]))
    variances = [form.sum(axis=1).var() for form in forms]
    pooled = np.average([textbook_alpha(form) for form in forms], weights=variances)
    assert found.alpha == pytest.approx(pooled)


def test_alpha_on_scattered_items_is_that_of_a_test_of_their_length():
    scattered = classical(answers(3, 4000, np.zeros(40), length=10)).alpha
    assert scattered == pytest.approx(classical(answers(4, 4000, np.zeros(10))).alpha, abs=0.03)


def test_items_without_a_correlation_are_named():
    scores = answers(5, 30, np.zeros(6))
    scores[:, 0], scores[:, 1], scores[:, 2] = 1, 0, np.nan
    found = classical(scores)
    assert found.undefined == {0: Reason.ALL_RIGHT, 1: Reason.ALL_WRONG, 2: Reason.NOT_SCORED}
    assert found.facility[:2].tolist() == [1, 0]


def test_equal_totals_have_no_alpha():
    found = classical(np.eye(3))
    assert found.alpha is None
    assert set(found.undefined.values()) == {Reason.NO_SPREAD}
