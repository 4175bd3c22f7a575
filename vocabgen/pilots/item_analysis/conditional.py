"""Tests of the Rasch model by conditional ML: across scores, across groups, and of its slopes."""

from collections.abc import Sequence

import numpy as np

from vocabgen.analysis.interaction import interaction
from vocabgen.analysis.invariance import (
    GroupComparison,
    LikelihoodRatio,
    compare_groups,
    score_split,
)
from vocabgen.analysis.responses import Ints, NotEstimable, Scores
from vocabgen.errors import InputError
from vocabgen.pilots.importing.wording import listed
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.forms import each_form
from vocabgen.pilots.item_analysis.records import Line, Plot, Section, Sheet, Value, figures, noted
from vocabgen.reports.tables import number, p_value
from vocabgen.wording import counted


def stated(test: LikelihoodRatio) -> str:
    p = p_value(test.p)
    return f"χ²({test.df}) = {number(test.statistic)}, p {p if '<' in p else f'= {p}'}"


def values_of(test: LikelihoodRatio) -> dict[str, Value]:
    return {"statistic": float(test.statistic), "df": int(test.df), "p": float(test.p)}


def andersen(case: Case) -> Section:
    case.require_fixed_forms()
    halves = score_split(case.scores)
    if not halves.any():
        raise NotEstimable("no-spread", "No student scored above the median.")
    return _compared(case, compare_groups(case.scores, halves), ["low scorers", "high scorers"])


def dif(case: Case) -> Section:
    case.require_fixed_forms()
    groups = _groups(case)
    known = [row for row, group in enumerate(groups) if group]
    found = compare_groups(case.scores[known], [groups[row] or "" for row in known])
    section = _compared(case, found, found.groups.tolist())
    if left := len(groups) - len(known):
        section.sentences.append(f"Left out {counted(left, 'student')} with no group.")
    return section


def _groups(case: Case) -> Sequence[str | None]:
    students, group = case.results.students, (case.wanted.group or "class").casefold()
    if case.beside.groups is not None:
        return case.beside.groups
    if group not in ("class", "form"):
        raise InputError("bad-groups", "These students can be grouped by `class` or by `form`.")
    groups = [student.form if group == "form" else student.class_name for student in students]
    if not any(groups):
        raise NotEstimable("bad-groups", "Name the column that holds each student's group.")
    return groups


def _compared(case: Case, found: GroupComparison, names: Sequence[str]) -> Section:
    sized = listed([f"{name} ({size:,})" for name, size in zip(names, found.sizes, strict=True)])
    verdict = "differ" if found.andersen.p < 0.05 else "show no clear difference"
    differing = [case.labels[item] for item in np.flatnonzero(found.wald_p_holm < 0.05)]
    columns = {}
    for n, name in enumerate(names):
        columns[f"difficulty_{n + 1}"] = f"Difficulty: {name}", found.difficulty[n]
        columns[f"se_{n + 1}"] = "SE", found.se[n]
    if found.wald_z is not None:
        columns["z"] = "z", found.wald_z
    wald = Sheet.of(
        "Wald tests of each item",
        "Holm's p allows for the number of items. A positive z means harder for the second group. "
        "Difficulties sum to zero, so one item that differs much pushes the rest the other way.",
        item=case.item_column,
        **columns,
        chi_square=("χ²", found.wald),
        p=("p", found.wald_p),
        p_holm=("Holm's p", found.wald_p_holm),
        note=noted(found.left_out, len(case.items)),
    )
    return Section(
        sentences=[
            f"Between {sized}, the items' difficulties {verdict}: "
            f"Andersen's {stated(found.andersen)}.",
            f"Allowing for the number of items, these differ: {listed(differing)}."
            if differing
            else "Allowing for the number of items, no one item differs clearly.",
        ],
        values=values_of(found.andersen) | {f"group_{n}": g for n, g in enumerate(names, 1)},
        tables={"wald": wald},
    )


def item_total(case: Case) -> Section:
    def of_form(scores: Scores, items: Ints) -> Section:
        fit = interaction(scores)
        curves = fit.regressions
        verdict = "better" if fit.against_rasch.p < 0.05 else "no better"
        sheet = Sheet.of(
            "Haberman's interaction model",
            "A positive sigma means a steeper item than the Rasch model expects.",
            item=("Item", [case.items[item] for item in items]),
            beta=("Beta", fit.beta),
            sigma=("Sigma", fit.sigma),
            se_sigma=("SE", fit.se_sigma),
            fit=("Sigma / SE", fit.fit),
            difficulty=("Difficulty", fit.difficulty),
            note=noted(fit.left_out, len(items)),
        )
        plots = [
            Plot(
                title=case.labels[item],
                x_label="Total score",
                y_label="Share right",
                x=list(range(len(curves.students))),
                lines=[
                    Line(name="Interaction", y=figures(curves.interaction[place])),
                    Line(name="Rasch", y=figures(curves.rasch[place]), style="thin"),
                    Line(name="Observed", y=figures(curves.observed[place]), style="dots"),
                ],
                curtains=curves.curtains,
            )
            for place, item in enumerate(items)
            if place not in fit.left_out
        ]
        return Section(
            sentences=[
                f"Giving each item a slope fits {verdict} than the Rasch model: "
                f"{stated(fit.against_rasch)}. Grey curtains cover the lowest and highest 5% of "
                "students."
            ],
            values=values_of(fit.against_rasch) | {"loglik": float(fit.loglik)},
            tables={"parameters": sheet},
            plots=plots,
        )

    return each_form(case, of_form)
