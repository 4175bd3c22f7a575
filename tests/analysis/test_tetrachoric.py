import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.analysis.rasch_students import answers, in_two_forms
from vocabgen.analysis.responses import NotEstimable, Reason
from vocabgen.analysis.tetrachoric import principal_components, tetrachorics


def pair(counts):
    return np.repeat([[0.0, 0], [0, 1], [1, 0], [1, 1]], counts, axis=0)


def test_median_splits_follow_sheppards_formula():
    assert tetrachorics(pair([40, 10, 10, 40])).rho[0, 1] == pytest.approx(np.cos(0.2 * np.pi))


def test_planted_correlations_and_their_component_come_back():
    rng, loadings = np.random.default_rng(1), np.array([0.8, 0.8, -0.8, 0.8])
    latent = rng.normal(size=(30_000, 1)) * loadings + rng.normal(0, 0.6, (30_000, 4))
    found = tetrachorics((latent > [-1, 0, 0.5, 1]).astype(float))
    assert_allclose(found.thresholds, [-1, 0, 0.5, 1], atol=0.03)
    assert_allclose(found.rho, np.outer(loadings, loadings) + 0.36 * np.eye(4), atol=0.03)
    components = principal_components(found)
    assert_allclose(components.loadings @ components.loadings.T, found.rho, atol=1e-9)
    assert components.share[0] == pytest.approx(0.73, abs=0.02)
    assert not components.smoothed


def test_an_empty_cell_is_named_and_does_not_give_one():
    found = tetrachorics(pair([20, 10, 0, 20]))
    assert found.empty_cell[0, 1] and 0.8 < found.rho[0, 1] < 0.99


def test_a_small_class_is_smoothed_and_says_so():
    scores = answers(2, 20, np.zeros(15))
    scores[:, 0] = 1
    components = principal_components(tetrachorics(scores))
    assert components.smoothed and components.left_out == {0: Reason.ALL_RIGHT}
    assert_allclose((components.loadings[1:] ** 2).sum(axis=1), 1)


def test_items_never_seen_together_have_no_correlation():
    found = tetrachorics(in_two_forms(answers(3, 200, np.zeros(6)), shared=2))
    assert found.unpaired.sum() == 8
    assert (np.isnan(found.rho) == found.unpaired).all()
    with pytest.raises(NotEstimable, match="seen together"):
        principal_components(found)
