import numpy as np
import pytest
import statsmodels.api as sm

from vocabgen.analysis import crossed
from vocabgen.analysis.anova import SIGNS, TERMS

TARGETS, STUDENTS = 24, 48
TARGET, PROFILE = np.divmod(np.arange(8 * TARGETS), 8)
SHOWN = (TARGET + np.arange(STUDENTS)[:, None]) % 8 == PROFILE


def answers(seed, sim=0.0, target_slope=0.0, student_slope=0.0):
    """Scores need not be 0 or 1, and normal ones have exactly the stated variances."""
    normal = np.random.default_rng(seed).normal
    slopes = (
        sim + normal(0, target_slope, TARGETS)[TARGET] + normal(0, student_slope, (STUDENTS, 1))
    )
    scores = normal(0, 0.2, TARGETS)[TARGET] + normal(0, 0.1, len(TARGET))
    scores = scores + normal(0, 0.15, (STUDENTS, 1)) + normal(0, 0.3, SHOWN.shape)
    return np.where(SHOWN, scores + slopes * SIGNS[PROFILE, 1] / 2, np.nan)


def test_effects_are_those_of_least_squares_with_answers_missing():
    scores = answers(1, sim=-0.2, target_slope=0.3)
    scores[np.random.default_rng(0).random(scores.shape) < 0.2] = np.nan
    student, column = np.nonzero(~np.isnan(scores))
    terms = np.column_stack(list(TERMS.values()))[PROFILE[column]] / 2
    design = np.c_[terms, np.eye(STUDENTS)[student], np.eye(TARGETS)[TARGET[column], 1:]]
    theirs = sm.OLS(scores[student, column], design).fit(
        cov_type="cluster", cov_kwds={"groups": np.c_[student, TARGET[column]]}
    )
    ours = crossed.analyse(scores, TARGET, PROFILE).factors
    assert [factor.effect for factor in ours.values()] == pytest.approx(theirs.params[:3])
    # The two differ in their small-sample corrections.
    se = abs(ours["SIM"].effect) / np.sqrt(ours["SIM"].F)
    assert se == pytest.approx(np.sqrt(theirs.cov_params()[1, 1]), rel=0.05)


@pytest.mark.parametrize("slopes", [{"target_slope": 0.3}, {"student_slope": 0.4}])
def test_an_effect_that_varies_about_zero_is_not_found(slopes):
    fits = [crossed.analyse(answers(seed, **slopes), TARGET, PROFILE) for seed in range(40)]
    # F averages about 1 under the null; with either kind of cluster ignored, it is 3 or more.
    assert 0.5 < np.mean([fit.factors["SIM"].F for fit in fits]) < 1.7


def test_the_spreads_are_recovered():
    fits = [crossed.analyse(answers(seed, sim=-0.2), TARGET, PROFILE) for seed in range(15)]
    spreads = np.mean([list(dict(fit.spread).values()) for fit in fits], axis=0)
    assert spreads == pytest.approx([0.15, 0.2, 0.1], abs=0.02)


def test_what_cannot_be_fitted_says_why():
    scores = answers(0)
    assert "needs 8 students" in crossed.analyse(scores[:5], TARGET, PROFILE).reason
    assert "no variance" in crossed.analyse(0 * scores, TARGET, PROFILE).reason
    scores[:, PROFILE == 3] = np.nan
    assert "a profile is empty" in crossed.analyse(scores, TARGET, PROFILE).reason
