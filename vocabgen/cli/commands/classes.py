"""`vocabgen classes`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vocabgen.cli.destination import destination
from vocabgen.cli.terminal import show, show_json, show_table, tell, text_or_json
from vocabgen.downloads import Download

if TYPE_CHECKING:
    from vocabgen.services.marks import Ending

spreadsheet = click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the marks to this .xlsx or .csv file.",
)


def write_sheet(out: Path, make: Callable[["Ending"], Download]) -> None:
    """Write marks in the format that a file's ending names."""
    if out.suffix.lower() not in (".xlsx", ".csv"):
        raise click.UsageError("Give --out a name that ends in .xlsx or .csv.")
    with destination(out, []) as file:
        file.write(make("csv" if out.suffix.lower() == ".csv" else "xlsx").content)


@click.group()
def classes() -> None:
    """Keep class lists, and follow their marks."""


@classes.command("import")
@click.argument("name")
@click.argument(
    "file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
@text_or_json
def import_roster(name: str, file: Path, format_name: str) -> None:
    """Add the students in a CSV, Excel, Word or text file to a class, new or old."""
    from vocabgen.cli.inputs import load_file
    from vocabgen.services.classes import import_file

    imported = import_file(name, *load_file(file))
    if format_name == "json":
        show_json(imported)
        return
    show(f"{imported.name}: {imported.added} added, {imported.updated} brought up to date.")
    for note in imported.notes:
        tell(f"Note: {note}")


@classes.command("list")
@text_or_json
def list_classes(format_name: str) -> None:
    """Show the classes."""
    from vocabgen.services.classes import listing

    found = listing()
    if format_name == "json":
        show_json(found)
    elif found:
        show_table([("Class", "Students"), *((group.name, group.size) for group in found)])
    else:
        tell("There are no classes. `vocabgen classes import NAME FILE` adds one.")


@classes.command("show")
@click.argument("name")
@text_or_json
def show_class(name: str, format_name: str) -> None:
    """Show a class's students and their codes."""
    from vocabgen.services.classes import get

    group = get(name)
    if format_name == "json":
        show_json(group)
    else:
        rows = ((s.name, s.code, _figure(s.outside_score)) for s in group.students)
        show_table([("Name", "Code", "Outside score"), *rows])


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:g}"


@classes.command("new-codes")
@click.argument("name")
def new_codes(name: str) -> None:
    """Give every student a new code."""
    from vocabgen.services.classes import renew_codes

    show_table([("Name", "Code"), *((s.name, s.code) for s in renew_codes(name).students)])


@classes.command()
@click.argument("name")
@spreadsheet
@text_or_json
def marks(name: str, out: Path | None, format_name: str) -> None:
    """Show marks across sittings, in per cent or as abilities, and the most missed words."""
    from vocabgen.services.marks import class_sheet, mark_book

    if out:
        write_sheet(out, partial(class_sheet, name))
        return
    book = mark_book(name)
    if format_name == "json":
        show_json(book)
        return
    rows = (
        [
            row.student.name,
            *(
                (m.ability.figure if m.ability else f"{m.percent:.0f}") if m else "-"
                for m in row.marks
            ),
            _figure(row.mean_percent),
        ]
        for row in book.students
    )
    show_table([["Name", *(sitting.title for sitting in book.sittings), "Mean"], *rows])
    if book.most_missed:
        show("")
        missed = ((each.word, each.wrong, each.answered) for each in book.most_missed)
        show_table([("Most missed", "Wrong", "Answered"), *missed])


@classes.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give a class another name."""
    from vocabgen.services import classes as service

    show(f"Renamed it {service.rename(name, new_name).name}.")


@classes.command()
@click.argument("name")
@click.option("--student", metavar="NAME_OR_CODE", help="Delete only this student.")
def remove(name: str, student: str | None) -> None:
    """Delete a class, or one student, with every answer that they have given."""
    from vocabgen.services import classes as service

    if student is None:
        service.remove(name)
    else:
        service.remove_student(name, student)
    show(f"Deleted the {'class' if student is None else 'student'} and their answers.")
