"""`vocabgen export`."""

from pathlib import Path
from typing import Any, Literal

import click

from vocabgen.cli.destination import (
    choose_format,
    destination,
    export_flags,
    export_options,
    write_export,
)
from vocabgen.cli.selecting import LETTERS, selecting, selection


@click.command()
@selecting
@click.option("--quiz", type=int, help="Export this quiz, in place of a selection.")
@click.option("--version", type=LETTERS, help="A shuffled version of the quiz.")
@export_flags
def export(
    quiz: int | None,
    version: Literal["A", "B"] | None,
    format_name: str | None,
    out: Path | None,
    **flags: Any,
) -> None:
    """Save a quiz, or some of the bank, in any format.

    \b
    vocabgen export --quiz 1 --version B --out unit-3-b.docx
    vocabgen export --status approved --format moodle
    vocabgen export --all --out bank.json
    """
    from vocabgen.exports.options import Options
    from vocabgen.services import exporting

    options = export_options(**{name: flags.pop(name, None) for name in Options.model_fields})
    if (quiz is None) != any(flags.values()):
        raise click.UsageError("Give either --quiz, or item ids, filters such as --tag, or --all.")
    if version and quiz is None:
        raise click.UsageError("Only a quiz has versions. Give --quiz too.")
    chosen = choose_format(format_name, out)
    with destination(out, []) as file:
        if quiz is None:
            write_export(file, exporting.selection(selection(**flags), chosen, options))
        else:
            write_export(file, exporting.quiz(quiz, version, chosen, options))
