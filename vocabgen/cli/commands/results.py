"""`vocabgen results`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vocabgen.cli.terminal import show, show_json, show_table, text_or_json

if TYPE_CHECKING:
    from vocabgen.services.importing import Import


@click.group()
def results() -> None:
    """Bring in results from paper and from other platforms."""


@results.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--quiz",
    "quizzes",
    type=int,
    multiple=True,
    required=True,
    metavar="ID",
    help="The quiz that was given. Repeat it for a pilot's forms A, B and so on.",
)
@click.option("--class", "classes", multiple=True, metavar="NAME", help="Link to this roster.")
@click.option("--title", default="", help="The sitting's title, if not the quiz's.")
@click.option(
    "--version",
    type=click.Choice(["A", "B", "own"], case_sensitive=False),
    help="The order that was given, if the file cannot tell.",
)
@click.option(
    "--blank",
    type=click.Choice(["wrong", "missing"], case_sensitive=False),
    help="Whether a blank is a wrong answer or a question not shown.",
)
@click.option("--again", is_flag=True, help="Save results that have been imported before.")
@click.option("--dry-run", is_flag=True, help="Show what was matched, and save nothing.")
@text_or_json
def import_results(file: Path, dry_run: bool, format_name: str, **fields: Any) -> None:
    """Match a CSV or Excel file of results to a saved quiz, and keep it as a sitting.

    It can be from Moodle, Canvas, Google Forms, Microsoft Forms or ZipGrade, or a table of your
    own with a row a student or a row an answer.
    """
    from vocabgen.cli.validating import given
    from vocabgen.passages.readers import load
    from vocabgen.services import importing

    wanted = given(importing.Wanted, fields)
    report = (importing.preview if dry_run else importing.save)(file.name, load(file), wanted)
    if format_name == "json":
        show_json(report)
    else:
        _describe(report)


def _describe(report: "Import") -> None:
    rows = ((line.question, line.name or "-", line.how) for line in report.questions)
    show_table([("In the file", "Item", "Matched by"), *rows])
    matched = sum(line.item is not None for line in report.questions)
    linked = sum(line.linked is not None for line in report.students)
    show(f"\nFormat: {report.format}")
    show(f"Questions matched: {matched} of {len(report.questions)}")
    show(f"Students: {len(report.students):,} ({linked:,} on a class list)")
    if report.absent:
        show(f"Not in the file: {', '.join(report.absent)}")
    for note in report.notes:
        show(note)
    if report.duplicate:
        show(f"These results are already in sitting {report.duplicate}.")
    show(f"Saved as sitting {report.sitting}." if report.sitting else "Nothing was saved.")
