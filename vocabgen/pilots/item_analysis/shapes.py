"""Curves: of options against the score, of the fitted model, and with no model at all."""

import numpy as np

from vocabgen.analysis import curves, smoothing
from vocabgen.analysis.options import option_tables
from vocabgen.analysis.responses import Floats, NotEstimable
from vocabgen.pilots.importing.wording import listed
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.models import ABILITIES, based_on, option_lines
from vocabgen.pilots.item_analysis.records import Line, Plot, Section, Sheet, figures, noted


def trace_lines(case: Case) -> Section:
    case.require_fixed_forms()
    plots = []
    for item, table in enumerate(option_tables(case.choices, case.rules)):
        if traced := table.trace_lines:
            lines = option_lines(case, item, traced.chosen)
            if table.omitted:
                lines.append(Line(name="(blank)", y=figures(traced.omitted), style="thin"))
            plots.append(
                Plot(
                    title=case.labels[item],
                    x_label="Total score",
                    y_label="Share choosing",
                    x=traced.score.tolist(),
                    lines=lines,
                )
            )
    if not plots:
        raise NotEstimable("no-spread", "Trace lines need students whose scores differ.")
    said = "The smoothed share of students at each score who chose each option. The key is bold."
    return Section(sentences=[said], plots=plots)


def _banded(title: str, name: str, x: Floats, *rows: Floats, shares: bool = False) -> Plot:
    value, lower, upper = map(figures, rows)
    line = Line(name=name, y=value, lower=lower, upper=upper)
    return Plot(
        title=title, x_label="Ability", y_label=name, x=x.tolist(), lines=[line], shares=shares
    )


def model_curves(case: Case) -> Section:
    fit, plots = case.model, []
    sentences = [*based_on(case), "Each band is a 95% confidence interval, point by point."]
    grid = ABILITIES * max(fit.ability_sd, 1)
    try:
        for name, whole in (
            ("Expected score", curves.true_score_curve(fit, grid)),
            ("Information", curves.total_information_curve(fit, grid)),
        ):
            plots.append(
                _banded("The whole test", name, grid, whole.value, whole.lower, whole.upper)
            )
    except NotEstimable as error:
        sentences.append(error.message)
    kinds = (
        ("Chance right", curves.response_curves(fit, grid), True),
        ("Information", curves.information_curves(fit, grid), False),
    )
    for item in np.flatnonzero(fit.known):
        for name, found, shares in kinds:
            rows = (table[:, item] for table in (found.value, found.lower, found.upper))
            plots.append(_banded(case.labels[item], name, grid, *rows, shares=shares))
    if fit.notes:
        names = listed([f"{case.labels[item]} ({note})" for item, note in fit.notes.items()])
        sentences.append(f"There is no band, or no curve, for {names}.")
    return Section(sentences=sentences, plots=plots)


def nonparametric(case: Case) -> Section:
    case.require_fixed_forms()
    ranks = smoothing.rank_scores(case.scores, seed=case.wanted.seed)
    plots, failures = [], {}
    for item in np.flatnonzero(case.answers).tolist():
        try:
            plots += _smoothed(case, item, ranks.estimate)
        except NotEstimable as error:
            failures[case.labels[item]] = error.message
    sentences = [
        "Ability here is the normal quantile of a student's rank, with ties broken at random. "
        "A band is two standard errors, and a curve breaks off where nearby answers all agree."
    ]
    if failures:
        why = " ".join(dict.fromkeys(failures.values()))
        sentences.append(f"There is no curve for {listed(list(failures))}. {why}")
    sheet = Sheet.of(
        "Rank scores",
        student=case.student_column,
        rank_score=("Rank score", ranks.estimate),
        note=noted(ranks.notes, len(case.scores)),
    )
    return Section(sentences=sentences, tables={"students": sheet}, plots=plots)


def _smoothed(case: Case, item: int, ability: Floats) -> list[Plot]:
    curve, label = smoothing.smooth_curve(case.scores[:, item], ability), case.labels[item]
    rows = curve.value, curve.lower, curve.upper
    plot = _banded(label, "Chance right", curve.ability, *rows, shares=True)
    if case.results.choices is None:
        return [plot]
    found = smoothing.option_curves(case.choices[:, item], case.rules[item].options, ability)
    lines = option_lines(case, item, found.chosen)
    x = found.ability.tolist()
    return [plot, Plot(title=label, x_label="Ability", y_label="Share choosing", x=x, lines=lines)]
