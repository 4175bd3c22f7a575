import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import kstest
from statsmodels.stats.multitest import multipletests

from tests.analysis.rasch_students import answers, in_two_forms
from vocabgen.analysis.invariance import compare_groups, score_split
from vocabgen.analysis.responses import NotEstimable, Reason

EVEN = np.linspace(-1, 1, 12)


def test_dif_is_found_on_its_item_and_not_in_a_weaker_group():
    harder = EVEN + 0.7 + np.eye(12)[3]
    scores = np.vstack([answers(1, 600, EVEN), answers(2, 600, harder)])
    found = compare_groups(scores, ["a"] * 600 + ["b"] * 600)
    assert np.flatnonzero(found.wald_p_holm < 0.05).tolist() == [3]
    assert found.wald_z[3] > 0 and found.andersen.p < 0.001
    assert_allclose(found.wald, found.wald_z**2)
    assert_allclose(found.wald_p_holm, multipletests(found.wald_p, method="holm")[1])


def test_p_values_are_uniform_under_the_model():
    found = [compare_groups(answers(s, 300, EVEN[::3]), np.arange(300) % 3) for s in range(60)]
    assert found[0].andersen.df == 6 and found[0].wald_z is None
    assert kstest([each.andersen.p for each in found], "uniform").pvalue > 0.01
    assert kstest([each.wald_p[0] for each in found], "uniform").pvalue > 0.01


def test_unequal_slopes_fail_the_score_split():
    scores = answers(3, 800, EVEN, slope=np.tile([0.4, 2], 6))
    assert compare_groups(scores, score_split(scores)).andersen.p < 1e-6


def test_a_score_on_the_cut_is_low():
    scores = np.tri(7, 10)
    for at in ("median", "mean"):
        assert score_split(scores, at).tolist() == [0, 0, 0, 0, 1, 1, 1]


def test_an_item_constant_in_one_group_is_left_out_of_both():
    scores = answers(4, 200, EVEN)
    scores[::2, 0] = 1
    found = compare_groups(scores, np.arange(200) % 2)
    assert found.left_out == {0: Reason.NOT_IN_EVERY_GROUP} and found.andersen.df == 10


def test_unlinked_forms_add_their_statistics():
    scores, groups = in_two_forms(answers(5, 400, EVEN), shared=0), np.arange(400) < 200
    parts = [compare_groups(scores[form::2], groups[form::2]).andersen for form in (0, 1)]
    whole = compare_groups(scores, groups).andersen
    assert whole.statistic == pytest.approx(parts[0].statistic + parts[1].statistic)
    assert whole.df == 10


def test_groups_that_took_different_forms_cannot_be_compared():
    with pytest.raises(NotEstimable, match="within every group"):
        compare_groups(in_two_forms(answers(6, 100, EVEN), shared=0), np.arange(100) % 2)
