"""Links between scales, and conversion of scores."""

from typing import get_args

import numpy as np
import pytest
from scipy.stats import binom

from vocabgen.analysis.conversion import equate, score_table
from vocabgen.analysis.counting import at_least
from vocabgen.analysis.linking import Link, Method, link
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.responses import NotEstimable

OLD = ItemParameters(np.tile([0.7, 1.5], 4), np.linspace(-2, 2, 8), np.full(8, 0.2))


@pytest.mark.parametrize("method", get_args(Method))
def test_a_planted_link_is_recovered_without_the_unknown_item(method):
    new = Link(1.4, -0.6).inverse().apply(OLD)
    new.difficulty[3] = np.nan
    found = link(OLD, new, method)
    assert (found.slope, found.shift) == pytest.approx((1.4, -0.6))


def test_haebara_gives_the_same_link_from_either_side():
    noise = np.random.default_rng(0).normal(0, 0.3, 8)
    new = ItemParameters(OLD.discrimination * 1.2, OLD.difficulty + noise, OLD.guessing)
    there, back = link(OLD, new, "haebara"), link(new, OLD, "haebara").inverse()
    assert (there.slope, there.shift) == pytest.approx((back.slope, back.shift), abs=1e-6)


def test_items_that_fix_no_link_are_refused():
    with pytest.raises(NotEstimable, match="two items"):
        link(OLD.take([0]), OLD.take([0]))
    with pytest.raises(NotEstimable, match="do not fix"):
        link(OLD, ItemParameters(-OLD.discrimination, OLD.difficulty, OLD.guessing))


def test_tails_are_exact_far_below_rounding():
    tails = at_least(np.array([0, 12, 40]), np.full((3, 40), 0.2))
    assert tails == pytest.approx(binom.sf([-1, 11, 39], 40, 0.2), rel=1e-9, abs=0)


def test_the_score_table_inverts_the_true_score_and_adds_up_to_the_population():
    table = score_table(OLD)
    assert list(table.notes) == [0, 1, 8]
    reached = OLD.probability(table.true_score_ability[2:8]).sum(axis=1)
    assert reached == pytest.approx(np.arange(2, 8), abs=1e-4)
    assert table.share @ table.eap == pytest.approx(0, abs=1e-9)
    assert table.share @ (table.eap**2 + table.se**2) == pytest.approx(1)


def test_a_form_equates_to_itself_and_to_lower_scores_on_a_harder_one():
    same, harder = equate(OLD, OLD), equate(OLD, Link(1, 0.8).apply(OLD))
    assert same.true_score == pytest.approx(np.arange(9))
    assert same.observed_score == pytest.approx(np.arange(9))
    assert np.all(harder.observed_score < np.arange(9))
    at = score_table(OLD).true_score_ability[5]
    assert harder.true_score[5] == pytest.approx(OLD.probability(at - 0.8).sum(), abs=1e-4)
