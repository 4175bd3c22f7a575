"""A study's findings and main tables, for the terminal."""

import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

from vocabgen.cli.terminal import show, show_table

if TYPE_CHECKING:
    from vocabgen.analysis.anova import Anova
    from vocabgen.pilots.study import Study
    from vocabgen.reports.tables import Table

WIDTH = 88


def show_anova(anova: "Anova") -> None:
    from vocabgen.reports import findings, study_tables

    _show_sentences([*findings.of_tests(anova), *anova.notes])
    _show_tables(study_tables.anova_tables(anova).values())


def show_study(study: "Study") -> None:
    from vocabgen.reports import findings, frame, study_tables

    everyone = study.everyone
    show(f"{study.title}\n{frame.SIMULATED}\n" if study.simulated else f"{study.title}\n")
    _show_sentences(
        [*findings.of_study(study), *study.exclusions, *study.notes, *everyone.anova.notes]
    )
    if everyone.crossed:
        tables = study_tables.crossed_tables(everyone.crossed)
    else:
        tables = study_tables.anova_tables(everyone.anova)
    _show_tables(table for table in tables.values() if not table.sortable)


def _show_sentences(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        lines = textwrap.fill(sentence, WIDTH, initial_indent="- ", subsequent_indent="  ")
        show(lines.replace("\N{NO-BREAK SPACE}", " "))


def _show_tables(tables: Iterable["Table"]) -> None:
    for table in tables:
        show(f"\n{table.caption}")
        show_table([table.headings, *table.rows])
        if table.note:
            show(textwrap.fill(table.note, WIDTH))
