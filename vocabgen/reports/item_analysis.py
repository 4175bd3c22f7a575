"""The report on a set of items: as one file to share, or as the body of a page."""

from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from vocabgen.pilots.item_analysis.records import ItemAnalysis, JudgedItem, Line, Plot
from vocabgen.pilots.item_analysis.summary import NO_FAULT, VERDICTS, faulty
from vocabgen.reports import frame
from vocabgen.reports.item_tables import item_table, option_table, sheet_table
from vocabgen.reports.sketches import sketch, sparkline
from vocabgen.reports.tables import MISSING, Table

MOST_ROWS = 1000


def html(analysis: ItemAnalysis) -> bytes:
    """The file. It may be passed on, so it never names a student."""
    return _render("item_analysis.html", analysis.model_copy(update={"names": None}))


def opening(analysis: ItemAnalysis) -> Markup:
    """The sentences that it begins with, for a page."""
    return Markup(
        frame.render("item_summary.html", title="", simulated=False, analysis=analysis).decode()
    )


def body(analysis: ItemAnalysis) -> Markup:
    """The rest, for a page, with any names that were asked for."""
    return Markup(_render("item_body.html", analysis).decode())


def _render(template: str, analysis: ItemAnalysis) -> bytes:
    facts: dict[str, list[str]] = {item.item: [] for item in analysis.items}
    for flag in analysis.flags:
        if flag.code == "not-estimable":
            facts[flag.item].append(flag.message)
    plots = [_plot(item) for item in analysis.items]
    context: dict[str, Any] = {
        "analysis": analysis,
        "overview": _overview(analysis, plots),
        "faulty": faulty(analysis),
        "others": [(n, i) for n, i in enumerate(analysis.items, 1) if i.verdict in NO_FAULT],
        "drawings": [plot and sketch(plot, ("Weakest", "Strongest")) for plot in plots],
        "facts": facts,
        "verdicts": VERDICTS,
        "option_table": partial(option_table, with_scores=not analysis.adaptive),
        "sheet_table": partial(sheet_table, analysis=analysis, most_rows=MOST_ROWS),
        "sketch": sketch,
    }
    title = f"Item analysis: {analysis.title}"
    return frame.render(template, title=title, simulated=analysis.simulated, **context)


def _plot(item: JudgedItem) -> Plot | None:
    if not item.by_ability:
        return None
    lines = [
        Line(name=row.option, y=[*row.by_ability], style="bold" if row.key else "thin")
        for row in item.options
    ]
    return Plot(
        title=item.label,
        x_label="Students, by their other answers",
        y_label="Share choosing" if lines else "Share right",
        x=list(range(len(item.by_ability))),
        lines=lines or [Line(name="Right", y=[*item.by_ability])],
    )


def _overview(analysis: ItemAnalysis, plots: list[Plot | None]) -> Table:
    plain = item_table(analysis)
    rows = [
        [
            Markup('<a href="#item-{}">{}</a>').format(number, label),
            verdict if item.verdict in NO_FAULT else Markup("<strong>{}</strong>").format(verdict),
            sparkline(plot) if plot else MISSING,
            *figures,
        ]
        for number, (item, plot, (label, verdict, *figures)) in enumerate(
            zip(analysis.items, plots, plain.rows, strict=True), 1
        )
    ]
    headings = [*plain.headings[:2], "Weak to strong", *plain.headings[2:]]
    note = (
        "Each plot runs from the weakest students to the strongest. The bold line is the key's, "
        f"and should rise. {plain.note}"
    )
    return replace(plain, headings=headings, rows=rows, note=note, words=(0, 1, 2))
