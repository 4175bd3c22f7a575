"""`vocabgen anova`."""

from pathlib import Path

import click

from vocabgen.cli.destination import destination
from vocabgen.cli.terminal import show_json, tell, text_or_json
from vocabgen.errors import InputError


@click.command()
@click.argument(
    "file",
    metavar="ITEMS.csv",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
)
@text_or_json
@click.option(
    "--out",
    metavar="FILE.html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Also write a report with charts.",
)
def anova(file: Path, format_name: str, out: Path | None) -> None:
    """Test whether RPD, SIM and DWD change items' difficulty.

    The table, in CSV or Excel, has the columns item, profile (such as LHL) and p (the share
    correct). `-` is standard input.
    """
    from vocabgen.cli.inputs import load_file
    from vocabgen.cli.study_text import show_anova
    from vocabgen.services import anova as service

    if out and out.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            "bad-format", "--out takes a name ending in .html. Save text or JSON with `> FILE`."
        )
    name, data = load_file(file)
    result = service.analyse(name, data)
    if out:
        with destination(out, [str(file)]) as report:
            report.write(service.report(name, data).content)
        tell(f"Wrote {click.format_filename(out)}.")
    if format_name == "json":
        show_json(result)
    else:
        show_anova(result)
