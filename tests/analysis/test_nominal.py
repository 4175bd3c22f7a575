"""Curves for every option: by the nominal model, and by smoothing."""

import numpy as np
import pytest

from vocabgen.analysis.marginal import fit
from vocabgen.analysis.nominal import NominalParameters, fit_nominal
from vocabgen.analysis.responses import NOT_SHOWN, OMITTED, NotEstimable, Reason
from vocabgen.analysis.scoring import Rule, score
from vocabgen.analysis.smoothing import option_curves, rank_scores, smooth_curve

RNG = np.random.default_rng(0)
SLOPE, INTERCEPT = np.tile([-0.8, -0.4, 0.1, 1.1], (8, 1)), RNG.normal(0, 0.6, (8, 4))
TRUTH = NominalParameters(SLOPE, INTERCEPT - INTERCEPT.mean(axis=1, keepdims=True))
ABILITY = RNG.normal(size=1500)
CHANCES = TRUTH.probability(ABILITY)
CHOICES = (np.log(CHANCES) + RNG.gumbel(size=CHANCES.shape)).argmax(axis=2).astype(np.int16)
RULES = [Rule(4, (3,))] * 8


def test_planted_values_are_recovered_from_two_forms():
    choices = CHOICES.copy()
    choices[::2, :2], choices[1::2, 6:], choices[::9, 3] = NOT_SHOWN, NOT_SHOWN, OMITTED
    found = fit_nominal(choices, RULES)
    assert found.converged and not found.notes
    assert 0.6 < ((found.slope - TRUTH.slope) / found.se_slope).std() < 1.4
    assert 0.6 < ((found.intercept - TRUTH.intercept) / found.se_intercept).std() < 1.4
    abilities = found.bayes_mode(choices)
    assert ((abilities.estimate - ABILITY) / abilities.se).std() == pytest.approx(1, abs=0.1)


def test_with_two_options_it_is_the_2pl():
    scores = score(CHOICES, RULES)
    found, twopl = fit_nominal(scores.astype(np.int16), [Rule(2, (1,))] * 8), fit(scores, "2pl")
    assert found.loglik == pytest.approx(twopl.loglik)
    assert 2 * found.slope[:, 1] == pytest.approx(twopl.discrimination, abs=1e-3)
    assert 2 * found.se_slope[:, 1] == pytest.approx(twopl.se_discrimination, abs=1e-4)


def test_an_option_that_nobody_chose_keeps_its_place():
    choices = CHOICES.copy()
    choices[choices[:, 0] == 2, 0], choices[:, 1], choices[:, 2] = 1, 3, OMITTED
    found = fit_nominal(choices, RULES)
    assert found.converged and found.notes == {1: Reason.ONE_OPTION, 2: Reason.UNANSWERED}
    assert found.unchosen[0].tolist() == [False, False, True, False]
    assert np.array_equal(np.isnan(found.slope), found.unchosen)
    able = found.probability(np.array([3.0]))[0, 0]
    assert able[2] == 0 and able.argmax() == 3 and able.sum() == pytest.approx(1)
    smooth = option_curves(choices[:, 0], 4, ABILITY)
    assert smooth.unchosen.tolist() == [False, False, True, False] and not smooth.chosen[2].any()


def test_rank_scores_follow_the_share_right_and_break_ties_by_the_seed():
    scores = score(CHOICES, RULES)
    scores[0], scores[1:500, :4] = np.nan, np.nan
    first, second = (rank_scores(scores, seed=seed) for seed in (1, 2))
    assert list(first.notes) == [0] and first.estimate[1:].std() == pytest.approx(1, abs=0.01)
    assert np.all(np.diff(np.nanmean(scores[1:], axis=1)[first.estimate[1:].argsort()]) >= 0)
    assert not np.array_equal(first.estimate[1:], second.estimate[1:])


def test_smooth_curves_follow_the_true_ones():
    grid = np.linspace(-1.5, 1.5, 7)
    truth = TRUTH.probability(grid)[:, 0].T
    assert option_curves(CHOICES[:, 0], 4, ABILITY, grid).chosen == pytest.approx(truth, abs=0.08)
    curve = smooth_curve(1.0 * (CHOICES[:, 0] == 3), ABILITY, grid)
    assert np.all((curve.lower < truth[3]) & (truth[3] < curve.upper))
    assert (curve.upper - curve.lower).max() < 0.25


def test_a_smooth_curve_says_where_it_has_nothing_to_go_on():
    assert smooth_curve(np.ones(50), ABILITY[:50]).one_sided.all()
    with pytest.raises(NotEstimable, match="20 students"):
        smooth_curve(np.ones(5), ABILITY[:5])
