import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.oneway import anova_oneway

from vocabgen.analysis import anova, comparisons, studentised_range
from vocabgen.analysis.anova import FACTORS, HIGHS, SIGNS


@pytest.fixture(scope="module")
def uneven():
    random = np.random.default_rng(4)
    profiles = np.repeat(np.arange(8), [14, 5, 9, 6, 7, 15, 11, 8])
    shares = 0.5 + SIGNS[profiles] @ [0, -0.04, -0.07] + random.normal(0, 0.06 + profiles / 50)
    return profiles, shares, anova.analyse(profiles, shares)


def test_three_way_agrees_with_statsmodels(uneven):
    profiles, shares, result = uneven
    frame = pd.DataFrame(SIGNS[profiles], columns=FACTORS).assign(p=shares)
    table = anova_lm(ols("p ~ RPD * SIM * DWD", frame).fit(), typ=2)
    for name, term in (result.factors | result.interactions).items():
        expected = table.loc[name, ["sum_sq", "F", "PR(>F)"]].tolist()
        assert [term.ss, term.F, term.p] == pytest.approx(expected)
    means = frame.groupby("DWD").p.mean()
    assert result.factors["DWD"].effect == pytest.approx(means[1] - means[-1])


@pytest.mark.parametrize("by", ["profiles", "groups"])
def test_one_way_agrees_with_scipy(uneven, by):
    profiles, shares, result = uneven
    members = profiles if by == "profiles" else HIGHS[profiles]
    groups, ours = [shares[members == n] for n in np.unique(members)], getattr(result, by)
    for test, theirs in [
        (ours, stats.f_oneway(*groups)),
        (ours.levene, stats.levene(*groups)),
        (ours.levene_on_means, stats.levene(*groups, center="mean")),
        (ours.welch, anova_oneway(groups)),
    ]:
        assert [test.F, test.p] == pytest.approx([theirs.statistic, theirs.pvalue])
    assert ours.shapiro_wilk["HHH"].p == pytest.approx(stats.shapiro(groups[-1]).pvalue)


def test_tukey_agrees_with_scipy(uneven):
    profiles, shares, result = uneven
    theirs = stats.tukey_hsd(*(shares[HIGHS[profiles] == n] for n in range(4)))
    ours = result.groups.tukey[2]
    assert (ours.first, ours.second) == ("LLL", "HHH")
    expected = theirs.statistic[3, 0], theirs.pvalue[3, 0], theirs.confidence_interval().low[3, 0]
    assert (ours.difference, ours.p, ours.lower) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("df", [1, 3, 40, 5000])
def test_the_studentised_range_holds_at_any_size(df):
    q = studentised_range.critical(0.05, 8, df)
    assert stats.studentized_range.sf(q, 8, df) == pytest.approx(0.05, abs=1e-8)


def test_an_effect_sizes_interval_inverts_the_noncentral_f(uneven):
    test = uneven[2].factors["DWD"]
    for eta, below in (test.eta_lower, 0.975), (test.eta_upper, 0.025):
        noncentrality = eta / (1 - eta) * (test.df2 + 2)
        assert stats.ncf.cdf(test.F, 1, test.df2, noncentrality) == pytest.approx(below)


@pytest.mark.parametrize("df", [8, 112, 1592])
def test_a_large_effect_lies_inside_its_interval(df):
    for ratio in (30, 1100, 1e5, 1e12):
        test = comparisons.term(ratio, 1, df, df)
        assert 0 < test.eta_lower < test.eta_squared < test.eta_upper <= 1


def test_an_empty_profile_costs_only_the_three_way_term(uneven):
    profiles, shares, _ = uneven
    result = anova.analyse(profiles[profiles > 0], shares[profiles > 0])
    assert "No item has the profile LLL" in result.notes[0]
    assert "Empty profiles" in result.interactions["RPD:SIM:DWD"].reason
    assert result.profiles.df1 == 6
    assert result.factors["DWD"].significant


def test_what_cannot_be_tested_says_why_and_keeps_its_effect():
    single = anova.analyse(np.arange(8), 0.5 - 0.1 * SIGNS[:, 1])
    assert "too few items" in single.factors["SIM"].reason
    assert single.factors["SIM"].effect == pytest.approx(-0.2)
    assert single.groups.p is not None
    assert "no variance" in anova.analyse(np.arange(24) % 8, np.full(24, 0.1)).profiles.reason


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 7), st.sampled_from([0, 0.1, 0.7, 1])), max_size=26))
def test_any_table_gives_numbers_or_reasons(rows):
    profiles, shares = np.array(rows, dtype=float).reshape(-1, 2).T
    result = anova.analyse(profiles.astype(int), shares)
    json.dumps(result.model_dump(), allow_nan=False)
    one_way = [result.profiles, result.profiles.levene, result.groups, result.groups.welch]
    for test in (*one_way, *result.factors.values(), *result.interactions.values()):
        assert (test.p is None) == bool(test.reason)
