"""The sentences that open a report: what was found, and what these students cannot show."""

from collections.abc import Sequence

import numpy as np

from vocabgen.analysis.marginal import MarginalFit
from vocabgen.analysis.responses import Reason, Reasons, unvarying
from vocabgen.analysis.verdicts import FEWEST_ANSWERS, FEWEST_FOR_MISFIT, Verdict
from vocabgen.pilots.importing.wording import listed
from vocabgen.pilots.item_analysis.case import ADAPTIVE, Case
from vocabgen.pilots.item_analysis.records import ClassicalPart, ItemAnalysis, JudgedItem, RaschPart
from vocabgen.pilots.item_analysis.request import EXTRAS
from vocabgen.reports.tables import number
from vocabgen.wording import counted

VERDICTS: dict[str, str] = {
    Verdict.WRONG_KEY: "Likely wrong key",
    Verdict.MISFIT: "Misfit",
    Verdict.TOO_HARD: "Too hard",
    Verdict.TOO_EASY: "Too easy",
    Verdict.DEAD_DISTRACTOR: "Dead distractor",
    Verdict.KEEP: "Keep",
    Verdict.TOO_FEW: "Too few answers",
    Verdict.DROPPED: "Dropped",
}
NO_FAULT = (Verdict.KEEP, Verdict.TOO_FEW, Verdict.DROPPED)
# How many answers to each item a report needs before it shows these.
FOR_CORRELATIONS, FOR_DIFFICULTY, FOR_FIT = 20, EXTRAS["1pl"].students, 100
UNLINKED_MARGINAL = (
    "Some forms are unlinked: they share no items with the rest. They are put on one scale by "
    "assuming that their students are equally able, as when forms are dealt at random."
)

_FINDINGS: dict[str, str] = {
    Verdict.WRONG_KEY: "Check the key of {items} first, as it looks wrong: {names}.",
    Verdict.MISFIT: "Strong students did little better than weak ones on {items}: {names}.",
    Verdict.TOO_HARD: "{items} proved too hard for these students: {names}.",
    Verdict.TOO_EASY: "{items} proved too easy for these students: {names}.",
    Verdict.DEAD_DISTRACTOR: "{items} had a distractor that tempted almost nobody: {names}.",
    Verdict.KEEP: "{items} showed no fault, and can be kept.",
    Verdict.TOO_FEW: "{items} had too few answers for a verdict.",
}
_GAINS = (
    (FEWEST_ANSWERS, "verdicts"),
    (FOR_CORRELATIONS, "reliability, and how well each item separates students"),
    (FOR_DIFFICULTY, "a Rasch difficulty for each item"),
    (FEWEST_FOR_MISFIT, "a check for misfit"),
    (FOR_FIT, "a good chance of finding wrong keys and dead distractors"),
    (EXTRAS["2pl"].students, "the two-parameter model"),
)


def faulty(analysis: ItemAnalysis) -> list[tuple[int, JudgedItem]]:
    """The items that need a look, with their numbers, the most urgent first."""
    found = [(n, item) for n, item in enumerate(analysis.items, 1) if item.verdict not in NO_FAULT]
    return sorted(found, key=lambda pair: list(Verdict).index(Verdict(pair[1].verdict)))


def findings(case: Case, statistics: ClassicalPart, items: Sequence[JudgedItem]) -> list[str]:
    scored = counted(int(np.count_nonzero(case.answers)), "item")
    sentences = [f"{counted(len(case.scores), 'student')} answered {scored}"]
    if case.wanted.adaptive:
        sentences[0] += " in an adaptive test, where only keys and distractors can be judged."
    else:
        sentences[0] += f", and got {np.nanmean(case.scores):.0%} right on average."
    for verdict, wording in _FINDINGS.items():
        if names := [item.label for item in items if item.verdict == verdict]:
            sentences.append(wording.format(items=counted(len(names), "item"), names=listed(names)))
    if statistics.alpha is not None and case.answers_per_item >= FOR_CORRELATIONS:
        sentences.append(_reliability(statistics.alpha))
    gains = [f"{least} would add {gain}" for least, gain in _GAINS if case.answers_per_item < least]
    if case.answers_per_item < FOR_FIT:
        sentences.append(
            f"With about {counted(case.answers_per_item, 'answer')} to each item, only glaring "
            "faults show, so “keep” is no promise."
        )
    if gains and not case.wanted.adaptive:
        sentences.append(f"More students on each item would tell more: {'; '.join(gains)}.")
    return sentences


def _reliability(alpha: float) -> str:
    if alpha >= 0.8:
        meaning = "high enough to compare one student with another"
    elif alpha >= 0.6:
        meaning = "enough for a classroom quiz, but small gaps between students mean little"
    else:
        meaning = "low, so another test like it could rank the students quite differently"
    return f"The scores' reliability (Cronbach's alpha) is {number(alpha)}: {meaning}."


def cautions(case: Case, statistics: ClassicalPart, rasch: RaschPart) -> list[str]:
    notes = list(case.results.exclusions)
    for place, rule in case.changed.items():
        keys = " or ".join(f"“{case.options[place][key]}”" for key in rule.keys)
        change = "was dropped" if rule.dropped else f"is now scored right for {keys}"
        notes.append(f"Corrected: {case.labels[place]} {change}.")
    if case.wanted.adaptive:
        notes.append(f"{ADAPTIVE} Difficulties are by marginal ML instead.")
    elif statistics.reason:
        notes.append(statistics.reason)
    if rasch.reason:
        notes.append(rasch.reason)
    constant, extreme = unvarying(case.scores), list(unvarying(case.scores.T).values())
    for reason, who, what in (
        (Reason.ALL_RIGHT, "Everyone", "a perfect score"),
        (Reason.ALL_WRONG, "Nobody", "no answer right"),
    ):
        if names := [case.labels[item] for item, why in constant.items() if why is reason]:
            notes.append(f"{who} solved {listed(names)}, so no difficulty can be estimated there.")
        if count := extreme.count(reason):
            notes.append(
                f"{counted(count, 'student')} had {what}, which says nothing of which items are "
                "harder."
            )
    if case.results.choices is None:
        notes.append(
            "These are scores alone. The options that students chose would show dead distractors, "
            "and which option a wrong key should be."
        )
    return notes


def doubts(case: Case, fit: MarginalFit) -> list[str]:
    """What a reader must know before trusting a fit by marginal ML."""
    found = [] if fit.converged else [not_converged(case, fit.notes)]
    return found if fit.linked else [*found, UNLINKED_MARGINAL]


def not_converged(case: Case, notes: Reasons) -> str:
    loose = (Reason.ON_BOUND, Reason.UNSETTLED)
    names = [case.labels[item] for item, note in sorted(notes.items()) if note in loose]
    return (
        f"The fit did not converge: the answers do not settle the estimates of {listed(names)}. "
        "Its figures are only where the search stopped."
    )
