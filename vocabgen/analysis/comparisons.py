"""Compare the means of independent groups, and check what such a comparison assumes."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

import numpy as np
from pydantic import Field
from scipy import special
from scipy.optimize import brentq

from vocabgen.analysis import studentised_range
from vocabgen.analysis.responses import Floats
from vocabgen.records import Model

ALPHA = 0.05
# A mean square below this is rounding error in shares that are all the same.
NO_VARIANCE = 1e-20
MAX_SHAPIRO = 5000


class Finding(Model):
    """A result. A number that cannot be computed is null, and `reason` says why."""

    reason: str | None = None


class Summary(Model):
    """A set of values. The interval is the 95% interval of their mean."""

    n: int
    mean: float | None = None
    sd: float | None = None
    lower: float | None = None
    upper: float | None = None
    lowest: float | None = None
    highest: float | None = None


class FTest(Finding):
    """An F test."""

    F: float | None = None
    df1: float | None = None
    df2: float | None = None
    p: float | None = None

    @property
    def significant(self) -> bool:
        return self.p is not None and self.p < ALPHA


class Term(FTest):
    """A line of an ANOVA table, with the 95% interval of its effect size."""

    ss: float | None = None
    residual_ss: float | None = None
    eta_squared: float | None = Field(None, description="Partial, in the three-way model.")
    eta_lower: float | None = None
    eta_upper: float | None = None


class Normality(Finding):
    """Shapiro and Wilk's test."""

    W: float | None = None
    p: float | None = None


class Pair(Model):
    """`second` less `first`. The 95% interval and p allow for all the pairs, by Tukey's method."""

    first: str
    second: str
    difference: float
    lower: float
    upper: float
    p: float


class Correlation(Finding):
    """Pearson's r, with Fisher's 95% interval."""

    n: int = 0
    r: float | None = None
    lower: float | None = None
    upper: float | None = None
    p: float | None = None


def margin(se: float, df: float) -> float:
    """Half the width of a 95% interval."""
    return float(special.stdtrit(df, 1 - ALPHA / 2) * se)


def summarise(values: Floats) -> Summary:
    n = len(values)
    if not n:
        return Summary(n=0)
    mean, lowest, highest = values.mean(), values.min(), values.max()
    if n == 1:
        return Summary(n=1, mean=mean, lowest=lowest, highest=highest)
    sd = values.std(ddof=1)
    half = margin(sd / np.sqrt(n), n - 1)
    return Summary(
        n=n, mean=mean, sd=sd, lower=mean - half, upper=mean + half, lowest=lowest, highest=highest
    )


def correlate(first: Floats, second: Floats) -> Correlation:
    # scipy.stats takes half a second to import, which the power of a design need not wait for.
    from scipy.stats import pearsonr

    if len(first) < 4:
        return Correlation(n=len(first), reason="It needs at least four pairs of values.")
    if min(first.var(), second.var()) < NO_VARIANCE:
        return Correlation(n=len(first), reason="One of the two measures does not vary.")
    found = pearsonr(first, second)
    lower, upper = found.confidence_interval(1 - ALPHA)
    return Correlation(n=len(first), r=found.statistic, lower=lower, upper=upper, p=found.pvalue)


def f_test(ratio: float, df1: float, df2: float) -> FTest:
    return FTest(F=ratio, df1=df1, df2=df2, p=special.fdtrc(df1, df2, ratio))


def term(ss: float, df: int, residual_ss: float, residual_df: int) -> Term:
    """Test a sum of squares against the residual."""
    if residual_df < 1:
        return Term(reason="There are too few items: no two are in the same group.")
    if residual_ss / residual_df < NO_VARIANCE:
        return Term(reason="There is no variance: within each group, all items are the same.")
    ratio = ss / df / (residual_ss / residual_df)
    lower, upper = (_noncentrality(ratio, df, residual_df, q) for q in (1 - ALPHA / 2, ALPHA / 2))
    size = df + residual_df + 1
    return Term(
        **dict(f_test(ratio, df, residual_df)),
        ss=ss,
        residual_ss=residual_ss,
        eta_squared=ss / (ss + residual_ss),
        eta_lower=lower / (lower + size),
        eta_upper=upper / (upper + size),
    )


def noncentral_f(ratio: float, df1: int, df2: int, noncentrality: float) -> float:
    """The chance that F falls below `ratio`."""
    chance = float(special.ncfdtr(df1, df2, noncentrality, ratio))
    # SciPy gives NaN far out in a tail, where its series underflows.
    return float(df1 * ratio > noncentrality) if np.isnan(chance) else chance


def _noncentrality(ratio: float, df1: int, df2: int, below: float) -> float:
    """The noncentrality at which the share `below` of F values fall below `ratio`."""
    if special.fdtr(df1, df2, ratio) <= below:
        return 0.0
    limit = float(df1 * ratio * special.chdtri(df2, below) / df2)
    # Far out, the series is slow to sum, and all but the denominator's error is negligible.
    if df1 * ratio > 1e6:
        return limit
    return float(brentq(lambda nc: noncentral_f(ratio, df1, df2, nc) - below, 0, 4 * limit + 100))


def one_way(groups: Sequence[Floats]) -> Term:
    """The one-way analysis of variance of groups that each hold a value."""
    if len(groups) < 2:
        return Term(reason="There is nothing to compare: the items fall in fewer than two groups.")
    values = np.concatenate(groups)
    between = sum(len(group) * (group.mean() - values.mean()) ** 2 for group in groups)
    within = sum(len(group) * group.var() for group in groups)
    return term(between, len(groups) - 1, within, len(values) - len(groups))


def welch(groups: Sequence[Floats]) -> FTest:
    """The one-way test that does not assume equal variances."""
    k = len(groups)
    if k < 2 or min(group.var() for group in groups) < NO_VARIANCE:
        return FTest(reason="It needs two or more groups, and items that differ within each.")
    sizes = np.array([len(group) for group in groups])
    means = np.array([group.mean() for group in groups])
    weights = sizes / [group.var(ddof=1) for group in groups]
    between = weights @ (means - np.average(means, weights=weights)) ** 2 / (k - 1)
    doubt = ((1 - weights / weights.sum()) ** 2 / (sizes - 1)).sum() / (k * k - 1)
    return f_test(between / (1 + 2 * (k - 2) * doubt), k - 1, 1 / (3 * doubt))


def levene(groups: Sequence[Floats], centre: Callable[[Floats], float]) -> FTest:
    """Whether variances differ, by each value's distance from its group's centre."""
    test = one_way([np.abs(group - centre(group)) for group in groups])
    if test.reason:
        return FTest(reason="It needs two or more groups, and three items that differ within one.")
    return FTest(F=test.F, df1=test.df1, df2=test.df2, p=test.p)


def shapiro_wilk(values: Floats) -> Normality:
    from scipy.stats import shapiro

    if not 3 <= len(values) <= MAX_SHAPIRO:
        return Normality(reason=f"It needs from 3 to {MAX_SHAPIRO:,} items.")
    if values.var() < NO_VARIANCE:
        return Normality(reason="There is no variance: all the items are the same.")
    statistic, p = shapiro(values)
    return Normality(W=statistic, p=p)


def tukey(groups: Mapping[str, Floats], test: Term) -> list[Pair]:
    """Tukey and Kramer's comparisons, given the groups' one-way test."""
    if test.residual_ss is None or test.df2 is None:
        return []
    variance = test.residual_ss / test.df2
    return [
        pair(
            (first, second),
            b.mean() - a.mean(),
            np.sqrt(variance * (1 / len(a) + 1 / len(b))),
            len(groups),
            test.df2,
        )
        for (first, a), (second, b) in combinations(groups.items(), 2)
    ]


def pair(names: tuple[str, str], difference: float, se: float, groups: int, df: float) -> Pair:
    """One of all the comparisons among `groups` means."""
    unit = se / np.sqrt(2)
    half = studentised_range.critical(ALPHA, groups, df) * unit
    return Pair(
        first=names[0],
        second=names[1],
        difference=difference,
        lower=difference - half,
        upper=difference + half,
        p=studentised_range.tail(abs(difference) / unit, groups, df),
    )
