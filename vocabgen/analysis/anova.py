"""The analyses of variance of Susanti et al. (2017), on each item's share correct."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from pydantic import Field

from vocabgen.analysis import comparisons
from vocabgen.analysis.comparisons import FTest, Normality, Pair, Summary, Term
from vocabgen.analysis.responses import Floats, Ints
from vocabgen.items import EIGHT_PROFILES
from vocabgen.records import Model

FACTORS = ("RPD", "SIM", "DWD")
PROFILES = tuple(map(str, EIGHT_PROFILES))
# By the number of H's.
GROUPS = ("LLL", "One H", "Two H", "HHH")
HIGHS = np.array([profile.count("H") for profile in PROFILES])
# For each profile, -1 where a factor is low and 1 where it is high.
SIGNS = np.where(np.array(EIGHT_PROFILES) == "H", 1.0, -1.0)
# Each term of the full model, and its column: a value for each profile.
TERMS = {
    ":".join(FACTORS[factor] for factor in factors): SIGNS[:, factors].prod(axis=1)
    for order in (1, 2, 3)
    for factors in combinations(range(3), order)
}


class OneWay(Term):
    """A one-way analysis, with its checks. Levene's test is centred on medians, as R's is."""

    means: dict[str, Summary]
    shapiro_wilk: dict[str, Normality]
    levene: FTest
    levene_on_means: FTest
    welch: FTest
    tukey: list[Pair]


class MainEffect(Term):
    """A factor in the full three-way model. Intervals are 95% intervals."""

    low: float | None = None
    high: float | None = None
    effect: float | None = Field(None, description="The high items' mean less the low items'.")
    lower: float | None = None
    upper: float | None = None
    d: float | None = Field(None, description="The effect in residual standard deviations.")
    d_lower: float | None = None
    d_upper: float | None = None


class Anova(Model):
    """The paper's tests. Three-way sums of squares are of type II."""

    overall: Summary
    profiles: OneWay
    groups: OneWay = Field(description="The four groups by number of H's.")
    factors: dict[str, MainEffect]
    interactions: dict[str, Term]
    shapiro_wilk: Normality = Field(description="Of all the shares.")
    residual_shapiro_wilk: Normality = Field(description="Of the shares less their profile's mean.")
    notes: list[str]


def places(profiles: Iterable[str]) -> Ints:
    """Where each profile comes in `PROFILES`."""
    return np.array([PROFILES.index(profile) for profile in profiles], dtype=np.int64)


def analyse(profiles: Ints, shares: Floats) -> Anova:
    """Analyse independent items, given each one's place in `PROFILES` and its share correct."""
    sizes = np.bincount(profiles, minlength=8)
    residuals = shares - (np.bincount(profiles, shares, 8) / np.maximum(sizes, 1))[profiles]
    error = float(residuals @ residuals), len(shares) - int(np.count_nonzero(sizes))
    terms = {name: _type_two(name, profiles, shares, error) for name in TERMS}
    return Anova(
        overall=comparisons.summarise(shares),
        profiles=_one_way(PROFILES, profiles, shares),
        groups=_one_way(GROUPS, HIGHS[profiles], shares),
        factors={
            name: _main_effect(terms[name], TERMS[name][profiles], shares) for name in FACTORS
        },
        interactions={name: test for name, test in terms.items() if name not in FACTORS},
        shapiro_wilk=comparisons.shapiro_wilk(shares),
        residual_shapiro_wilk=comparisons.shapiro_wilk(residuals),
        notes=_notes(sizes),
    )


def explained(profiles: Ints, shares: Floats, terms: Iterable[str]) -> tuple[float, int]:
    """The sum of squares that a constant and some terms explain, and their rank."""
    if not len(shares):
        return 0.0, 0
    design = np.column_stack([np.ones(8), *(TERMS[name] for name in terms)])[profiles]
    weights, _, rank, _ = np.linalg.lstsq(design, shares - shares.mean(), rcond=1e-9)
    return float(((design @ weights) ** 2).sum()), int(rank)


def _type_two(name: str, profiles: Ints, shares: Floats, error: tuple[float, int]) -> Term:
    """What a term adds to all those that do not contain it."""
    others = [other for other in TERMS if not set(name.split(":")) <= set(other.split(":"))]
    without, rank = explained(profiles, shares, others)
    with_term, full_rank = explained(profiles, shares, [*others, name])
    if full_rank == rank:
        return Term(reason="Empty profiles leave no way to tell this term from the others.")
    return comparisons.term(max(with_term - without, 0), 1, *error)


def _main_effect(test: Term, signs: Floats, shares: Floats) -> MainEffect:
    low, high = shares[signs < 0], shares[signs > 0]
    if not len(low) or not len(high):
        return MainEffect(reason="It needs both low and high items.")
    effect = high.mean() - low.mean()
    found = dict(test) | {"low": low.mean(), "high": high.mean(), "effect": effect}
    if test.residual_ss is None or test.df2 is None:
        return MainEffect(**found)
    sd, spread = np.sqrt(test.residual_ss / test.df2), 1 / len(low) + 1 / len(high)
    half, d = comparisons.margin(sd * np.sqrt(spread), test.df2), effect / sd
    # The large-sample standard error of d, which counts the error in `sd` too.
    d_half = comparisons.margin(np.sqrt(spread + d * d / (2 * test.df2)), test.df2)
    return MainEffect(
        **found,
        lower=effect - half,
        upper=effect + half,
        d=d,
        d_lower=d - d_half,
        d_upper=d + d_half,
    )


def _one_way(names: Sequence[str], members: Ints, shares: Floats) -> OneWay:
    every = {name: shares[members == place] for place, name in enumerate(names)}
    filled = {name: values for name, values in every.items() if len(values)}
    groups = list(filled.values())
    test = comparisons.one_way(groups)
    return OneWay(
        **dict(test),
        means={name: comparisons.summarise(values) for name, values in every.items()},
        shapiro_wilk={name: comparisons.shapiro_wilk(values) for name, values in every.items()},
        levene=comparisons.levene(groups, np.median),
        levene_on_means=comparisons.levene(groups, np.mean),
        welch=comparisons.welch(groups),
        tukey=comparisons.tukey(filled, test),
    )


def _notes(sizes: Ints) -> list[str]:
    if not sizes.any():
        return ["There are no items to analyse."]
    notes = []
    if empty := [profile for profile, size in zip(PROFILES, sizes, strict=True) if not size]:
        notes.append(
            f"No item has the profile {' or '.join(empty)}, so the full three-way model cannot "
            "be fitted. The tests use the profiles that have items."
        )
    if sizes.min() != sizes.max():
        notes.append(
            f"The profiles have from {sizes.min()} to {sizes.max()} items. A factor's test allows "
            "for the other two; its effect is a plain difference of means, which does not."
        )
    return notes
