"""An item analysis, for the terminal."""

from vocabgen.cli.report_text import show_sentences, show_tables
from vocabgen.cli.terminal import show
from vocabgen.pilots.item_analysis.records import ItemAnalysis, Section
from vocabgen.pilots.item_analysis.summary import VERDICTS, faulty
from vocabgen.reports.item_tables import item_table, sheet_table


def show_analysis(analysis: ItemAnalysis) -> None:
    show(analysis.title)
    if analysis.simulated:
        from vocabgen.reports.frame import SIMULATED

        show(SIMULATED)
    show("")
    show_sentences([*analysis.summary, *analysis.notes])
    show_tables([item_table(analysis)])
    if items := faulty(analysis):
        show("\nItems to look at")
        show_sentences(
            f"{item.label}: {VERDICTS[item.verdict].lower()}. {item.explanation}"
            for _, item in items
        )
    for section in analysis.sections.values():
        show("")
        show_section(section, analysis)


def show_section(section: Section, analysis: ItemAnalysis | None = None) -> None:
    show(section.title.upper())
    plots = ["The plots are in the report (--out), and their numbers in the JSON."]
    show_sentences(filter(None, [section.reason, *section.sentences, *plots * bool(section.plots)]))
    show_tables(sheet_table(sheet, analysis) for sheet in section.tables.values())
