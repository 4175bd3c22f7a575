"""A study's report: one HTML file, with JSON and CSV beside it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from vocabgen.analysis.anova import Anova, places
from vocabgen.downloads import Download
from vocabgen.exports.controls import escape_controls
from vocabgen.pilots.study import ItemRow, Study
from vocabgen.reports import findings, frame, study_charts
from vocabgen.reports.findings import Tests, tests_of
from vocabgen.reports.item_tables import sheet_table
from vocabgen.reports.sheets import CSV, sheet
from vocabgen.reports.study_tables import anova_tables, crossed_tables, study_tables
from vocabgen.wording import counted

TEST_COLUMNS = ("F", "df1", "df2", "p", "effect", "lower", "upper", "eta_squared", "reason")


def files(study: Study) -> list[Download]:
    """The report, the whole analysis as JSON, and its items and tests as CSV."""
    return [file(study, name) for name in _FILES]


def file(study: Study, name: str) -> Download:
    """One of those."""
    media_type, write = _FILES[name]
    return Download(name, media_type, write(study))


def html(study: Study) -> bytes:
    everyone = study.everyone
    profiles, shares = [row.profile for row in study.items], [row.p for row in study.items]
    return frame.render(
        "study.html",
        title=study.title,
        simulated=study.simulated,
        study=study,
        size=f"{counted(everyone.students, 'student')} and {counted(len(shares), 'item')}",
        sentences=findings.of_study(study),
        notes=[*study.exclusions, *study.notes, *everyone.anova.notes],
        tables=study_tables(study),
        band_plot=study_charts.effect_plot({band.name: tests_of(band) for band in study.bands}),
        rasch_plot=study_charts.rasch_plot(study.items),
        anova_tables=anova_tables,
        crossed_tables=crossed_tables,
        sheet_table=sheet_table,
        anova=everyone.anova,
        crossed=everyone.crossed,
        plots=_plots(tests_of(everyone), profiles, shares),
    )


def table_html(title: str, anova: Anova, profiles: Sequence[str], shares: Sequence[float]) -> bytes:
    """The part of the report that a bare table of items supports."""
    return frame.render(
        "anova.html",
        title=title,
        simulated=False,
        size=counted(len(shares), "item"),
        sentences=findings.of_tests(anova),
        notes=anova.notes,
        anova_tables=anova_tables,
        anova=anova,
        crossed=None,
        plots=_plots(anova, profiles, shares),
    )


def _plots(tests: Tests, profiles: Sequence[str], shares: Sequence[float]) -> dict[str, Any]:
    if not shares:
        return {}
    items = places(profiles), np.array(shares)
    return {
        "boxes": study_charts.box_plots(*items),
        "effects": [study_charts.main_effect_plot(*items), study_charts.effect_plot({"": tests})],
        "interactions": study_charts.interaction_plots(*items),
    }


def json(study: Study) -> bytes:
    return escape_controls(study.model_dump_json(indent=1)).encode()


def items_csv(study: Study) -> bytes:
    """One row an item. `vocabgen anova` reads it."""
    rows = ([*dict(row).values(), study.simulated] for row in study.items)
    return sheet([*ItemRow.model_fields, "simulated"], rows)


def tests_csv(study: Study) -> bytes:
    """One row for each F test that suits the design, for all students and for each band."""
    rows = []
    for cohort in (study.everyone, *study.bands):
        tests = tests_of(cohort)
        named = {"profiles": tests.profiles, "groups": tests.groups}
        for name, test in {**named, **tests.factors, **tests.interactions}.items():
            found = dict(test) | {"reason": test.reason or getattr(tests, "reason", None)}
            values = [found.get(column) for column in TEST_COLUMNS]
            rows.append([cohort.name, cohort.students, name, *values, study.simulated])
    return sheet(["band", "students", "test", *TEST_COLUMNS, "simulated"], rows)


_FILES = {
    "report.html": (frame.HTML, html),
    "study.json": ("application/json", json),
    "items.csv": (CSV, items_csv),
    "tests.csv": (CSV, tests_csv),
}
