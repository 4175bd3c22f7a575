"""Each item's verdict in plain words, with its options and its flags."""

from collections.abc import Iterator

import numpy as np

from vocabgen.analysis import verdicts
from vocabgen.analysis.options import OptionTable, option_tables
from vocabgen.analysis.responses import Floats, NotEstimable, unvarying
from vocabgen.analysis.verdicts import FEWEST_ANSWERS, Judgement, Verdict
from vocabgen.exports.attribution import credit
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.records import Flag, JudgedItem, OptionRow, RaschPart, figure
from vocabgen.pilots.results import Column
from vocabgen.wording import counted

# With fewer answers than this, a plot has three groups of students rather than five.
FIVE_GROUPS = 100


def judge_items(case: Case, rasch: RaschPart) -> tuple[list[JudgedItem], list[Flag]]:
    choices, rest = case.results.choices, _rest(case)
    found = verdicts.judge(case.scores, rest, choices, case.rules, adaptive=case.wanted.adaptive)
    tables = None if choices is None else option_tables(choices, case.rules)
    constant = unvarying(case.scores)
    items, flags = [], []
    for place, judgement in enumerate(found):
        name, table = case.items[place], tables[place] if tables else None
        if case.rules[place].dropped:
            judgement = Judgement((Verdict.DROPPED,))
        said = [each for v in judgement.verdicts for each in _explain(case, place, v, judgement)]
        shares = _by_ability(case, place, rest[:, place])
        items.append(
            JudgedItem(
                item=name,
                label=case.labels[place],
                question=_question(case.results.columns[place]),
                answers=int(case.answers[place]),
                verdict=judgement.verdicts[0].value,
                explanation=" ".join(flag.message for flag in said),
                by_ability=shares[0],
                options=_options(case, place, table, shares[1:]) if table else [],
                omitted=table.omitted if table else None,
            )
        )
        flags += [flag for flag in said if flag.code not in (Verdict.KEEP, Verdict.TOO_FEW)]
        if case.answers[place]:
            why = constant.get(place) or rasch.item_reasons[place]
            flags += _facts(items[-1], why)
    return items, flags


def _question(column: Column) -> str | None:
    item = column.item
    if item is None or item.passage is None:
        return item.stem if item else None
    return " — ".join(filter(None, [item.passage.text, credit(item.passage), item.stem]))


def _rest(case: Case) -> Floats:
    if not case.wanted.adaptive:
        return verdicts.rest_scores(case.scores)
    try:
        return verdicts.rest_abilities(case.scores, case.fit("rasch"))
    except NotEstimable:
        return np.full(case.scores.shape, np.nan)


def _by_ability(case: Case, place: int, rest: Floats) -> list[list[float]]:
    """The share right, and then each option's share."""
    saw, options = ~np.isnan(case.scores[:, place]), case.rules[place].options
    if saw.sum() < FEWEST_ANSWERS:
        return [[]] * (1 + options)
    marks = case.scores[saw, place][None]
    if case.results.choices is not None:
        marks = np.vstack([marks, case.choices[saw, place] == np.arange(options)[:, None]])
    groups = 5 if saw.sum() >= FIVE_GROUPS else 3
    shares: list[list[float]] = verdicts.by_ability(marks, rest[saw], groups).round(4).tolist()
    return shares


def _options(
    case: Case, place: int, table: OptionTable, shares: list[list[float]]
) -> list[OptionRow]:
    fixed = not case.wanted.adaptive
    return [
        OptionRow(
            option=name,
            key=bool(table.is_key[option]),
            count=int(table.count[option]),
            share=float(table.share[option]),
            mean_score=figure(table.mean_score[option]) if fixed else None,
            rest_correlation=figure(table.rest_correlation[option]) if fixed else None,
            by_ability=shares[option],
        )
        for option, name in enumerate(case.options[place])
    ]


def _explain(case: Case, place: int, verdict: Verdict, judgement: Judgement) -> Iterator[Flag]:
    answers, right = int(case.answers[place]), int(np.nansum(case.scores[:, place]))
    names = case.options[place]

    def flag(message: str, option: int | None = None) -> Flag:
        named = None if option is None else names[option]
        return Flag(item=case.items[place], code=verdict.value, message=message, option=named)

    def chose(option: int) -> int:
        return int((case.choices[:, place] == option).sum())

    if verdict is Verdict.DEAD_DISTRACTOR:
        for option in judgement.dead:
            who = f"Only {chose(option):,} of {answers:,}" if chose(option) else "Nobody"
            yield flag(f"{who} chose “{names[option]}”: put a more tempting option there.", option)
    elif (better := judgement.better_key) is not None:
        keys = " or ".join(f"“{names[key]}”" for key in case.rules[place].keys)
        yield flag(
            f"“{names[better]}” behaves like the right answer: {chose(better):,} of {answers:,} "
            f"chose it, and {right:,} chose {keys}. Read the item, and check its key.",
            better,
        )
    else:
        got = f"{right:,} of {answers:,} got it right"
        yield flag(
            {
                Verdict.WRONG_KEY: f"{got}, and not the stronger students. Check its key.",
                Verdict.MISFIT: "Strong students did little better on it than weak ones, unlike "
                "on the other items. Look for a second right answer, or unclear wording.",
                Verdict.TOO_HARD: f"Only {got}, so it says little about these students."
                if right
                else "Nobody got it right. Check its key, and whether it was taught.",
                Verdict.TOO_EASY: f"{got}, so it hardly tells these students apart.",
                Verdict.KEEP: f"{got}, and these answers show no fault.",
                Verdict.TOO_FEW: f"{counted(answers, 'student')} saw it, and a verdict needs "
                f"{FEWEST_ANSWERS}.",
                Verdict.DROPPED: "It was dropped from the analysis."
                if place in case.changed
                else "Its key is not known, so it is left out.",
            }[verdict]
        )


def _facts(item: JudgedItem, not_estimable: str | None) -> Iterator[Flag]:
    """What is so in any size of class, whether or not it is a fault."""
    if not_estimable:
        message = f"Its difficulty cannot be estimated, as {not_estimable}."
        yield Flag(item=item.item, code="not-estimable", message=message)
    for row in item.options:
        if not row.count:
            message = f"Nobody chose “{row.option}”."
            yield Flag(item=item.item, code="unchosen-option", message=message, option=row.option)
