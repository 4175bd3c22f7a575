"""A study's findings and main tables, for the terminal."""

from typing import TYPE_CHECKING

from vocabgen.cli.report_text import show_sentences, show_tables
from vocabgen.cli.terminal import show

if TYPE_CHECKING:
    from vocabgen.analysis.anova import Anova
    from vocabgen.pilots.study import Study


def show_anova(anova: "Anova") -> None:
    from vocabgen.reports import findings, study_tables

    show_sentences([*findings.of_tests(anova), *anova.notes])
    show_tables(study_tables.anova_tables(anova).values())


def show_study(study: "Study") -> None:
    from vocabgen.reports import findings, frame, study_tables

    everyone = study.everyone
    show(f"{study.title}\n{frame.SIMULATED}\n" if study.simulated else f"{study.title}\n")
    show_sentences(
        [*findings.of_study(study), *study.exclusions, *study.notes, *everyone.anova.notes]
    )
    if everyone.crossed:
        tables = study_tables.crossed_tables(everyone.crossed)
    else:
        tables = study_tables.anova_tables(everyone.anova)
    show_tables(table for table in tables.values() if not table.sortable)
