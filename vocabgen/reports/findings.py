"""Plain sentences on what a study's data do and do not show."""

from collections.abc import Mapping
from statistics import fmean

from vocabgen.analysis.anova import Anova, MainEffect
from vocabgen.analysis.comparisons import ALPHA, FTest
from vocabgen.analysis.crossed import Contrast, Crossed
from vocabgen.pilots.study import Cohort, Study
from vocabgen.reports.tables import number, p_value

HIGH = {
    "RPD": "a harder passage",
    "SIM": "distractors nearer to the key",
    "DWD": "harder words as distractors",
}
# Gaps between a factor's low and high items that are large enough to mention.
NOTABLE = {
    "key_level": ("keys' mean level", 0.5),
    "passage_words": ("passages' mean length in words", 15),
}

Tests = Anova | Crossed


def tests_of(cohort: Cohort) -> Tests:
    """The tests that suit the design."""
    return cohort.crossed or cohort.anova


def factors_of(tests: Tests) -> Mapping[str, MainEffect | Contrast]:
    return tests.factors


def of_tests(tests: Tests) -> list[str]:
    """What the main effects, one-way tests and interactions say."""
    if isinstance(tests, Crossed) and tests.reason:
        return [f"The factors cannot be tested. {tests.reason}"]
    if isinstance(tests, Anova) and not tests.overall.n:
        return ["Nothing can be tested: no student answered an item with a profile of L and H."]
    return [
        *(_of_factor(name, effect) for name, effect in factors_of(tests).items()),
        _of_one_way("eight profiles", tests.profiles),
        _of_one_way("four groups by number of H's", tests.groups),
        *_of_interactions(tests.interactions),
        *(_of_assumptions(tests) if isinstance(tests, Anova) else ()),
    ]


def of_study(study: Study) -> list[str]:
    """The findings for all students, then what limits them."""
    if not study.items:
        return of_tests(study.everyone.anova)
    reach = (
        "The students were made up, so these results only reflect the effects that the simulation "
        "was given. They show nothing about learners, or about these items."
        if study.simulated
        else "These results hold for students and words like these. They do not show that the "
        "same holds at other levels or for other learners."
    )
    return [*of_tests(tests_of(study.everyone)), *_of_bands(study), *_of_makeup(study), reach]


def _p(test: FTest) -> str:
    shown = p_value(test.p)
    statement = f"p {shown}" if shown.startswith("<") else f"p = {shown}"
    return statement.replace(" ", "\N{NO-BREAK SPACE}")


def _points(share: float) -> str:
    return number(100 * abs(share), 1)


def _shift(share: float) -> str:
    return f"{_points(share)} points {'harder' if share < 0 else 'easier'}"


def _of_factor(name: str, found: MainEffect | Contrast) -> str:
    if found.effect is None or found.lower is None or found.upper is None:
        return f"The effect of {HIGH[name]} ({name}) cannot be tested. {found.reason}"
    span = f"from {_shift(found.lower)} to {_shift(found.upper)}"
    if found.significant != (found.lower * found.upper > 0):
        return (
            f"Items with {HIGH[name]} ({name}) were {_shift(found.effect)}, but the profiles are "
            "uneven, so part of that gap is the other factors'. Allowing for them, the data "
            f"{'show an' if found.significant else 'do not show an'} effect ({_p(found)})."
        )
    if not found.significant:
        return (
            f"The data do not show an effect of {HIGH[name]} ({name}; {_p(found)}). Nor do they "
            f"rule one out: they fit anything {span}."
        )
    harder = found.effect < 0
    least, most = sorted((found.lower, found.upper), key=abs)
    return (
        f"Items with {HIGH[name]} ({name}) were {'harder' if harder else 'easier'}: the share "
        f"correct was {_points(found.effect)} percentage points {'lower' if harder else 'higher'} "
        f"(95% interval {_points(least)} to {_points(most)}; {_p(found)})."
    )


def _of_one_way(what: str, test: FTest) -> str:
    if test.reason:
        return f"The {what} cannot be compared. {test.reason}"
    if test.significant:
        return f"The {what} differ in difficulty ({_p(test)})."
    return f"The data do not show that the {what} differ in difficulty ({_p(test)})."


def _of_interactions(interactions: Mapping[str, FTest]) -> list[str]:
    if found := [
        f"{name.replace(':', ' × ')}, {_p(test)}"
        for name, test in interactions.items()
        if test.significant
    ]:
        return [
            f"One factor's effect may depend on another's level ({'; '.join(found)}). Four "
            "interactions are tested, so about one study in five finds one by chance."
        ]
    if any(test.p is not None for test in interactions.values()):
        return ["The data do not show that one factor's effect depends on another's level."]
    return []


def _of_assumptions(tests: Anova) -> list[str]:
    sentences = [
        f"Variances differ between the {what} (Levene, {_p(test.levene)}), so rely on Welch's "
        f"test there ({_p(test.welch)})."
        for what, test in (("eight profiles", tests.profiles), ("four groups", tests.groups))
        if test.levene.significant and test.welch.p is not None
    ]
    checks = tests.profiles.shapiro_wilk
    if skewed := [name for name, c in checks.items() if c.p is not None and c.p < ALPHA / 8]:
        sentences.append(
            f"The shares of {' and '.join(skewed)} are far from normal (Shapiro-Wilk), so take "
            "the p values as approximate."
        )
    return sentences


def _of_bands(study: Study) -> list[str]:
    sentences = []
    for band in study.bands:
        factors = factors_of(tests_of(band))
        if found := " and ".join(name for name, effect in factors.items() if effect.significant):
            sentences.append(f"In the band “{band.name}”, the data show an effect of {found}.")
        elif any(effect.p is not None for effect in factors.values()):
            sentences.append(f"In the band “{band.name}”, no effect is clear.")
        else:
            sentences.append(f"The band “{band.name}” has too few answers to test.")
    caution = "An effect found in one proficiency band alone does not show that the bands differ."
    return [" ".join([*sentences, caution])] if sentences else []


def _of_makeup(study: Study) -> list[str]:
    sentences = []
    for place, factor in enumerate(HIGH):
        for field, (words, notable) in NOTABLE.items():
            low, high = (
                [getattr(row, field) for row in study.items if row.profile[place] == letter]
                for letter in "LH"
            )
            if low and high and abs(fmean(high) - fmean(low)) >= notable:
                sentences.append(
                    f"Low and high {factor} items also differ in their {words} "
                    f"({fmean(low):.1f} against {fmean(high):.1f}), so the data cannot say how "
                    f"much of an effect is {factor}'s own."
                )
    return sentences
