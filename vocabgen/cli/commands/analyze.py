"""`vocabgen analyze`."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vocabgen.cli.destination import destination
from vocabgen.cli.terminal import show_json, tell, text_or_json
from vocabgen.errors import InputError

if TYPE_CHECKING:
    from vocabgen.pilots.item_analysis.records import ItemAnalysis
    from vocabgen.pilots.item_analysis.request import Correction, Wanted

FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


@click.command()
@click.argument("responses", metavar="[RESPONSES.csv]", type=FILE, required=False)
@click.option("--key", metavar="KEY.csv", type=FILE, help="A table of item,key.")
@click.option(
    "--blank",
    type=click.Choice(["wrong", "missing"], case_sensitive=False),
    help="Whether a blank was skipped or never shown.",
)
@click.option("--sitting", metavar="ID", help="Analyse a sitting instead of a file.")
@text_or_json
@click.option(
    "--out",
    metavar="FILE.html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Also write a report with plots.",
)
@click.option("--accept", metavar="ITEM=B[,D]", multiple=True, help="Make these an item's keys.")
@click.option("--drop", metavar="ITEM", multiple=True, help="Leave an item out.")
@click.option("--restore", metavar="ITEM", multiple=True, help="Undo a sitting's correction.")
@click.option("--with", "extras", metavar="NAME,...", multiple=True, help="Further analyses.")
@click.option(
    "--model",
    type=click.Choice(["rasch", "1pl", "2pl", "3pl"], case_sensitive=False),
    help="Behind abilities, item-fit, curves and conversion.",
)
@click.option("--design", metavar="FILE", type=FILE, help="Each item's features, for the LLTM.")
@click.option("--group", metavar="COLUMN", help="Test for DIF between this column's groups.")
@click.option("--groups", metavar="FILE", type=FILE, help="Find that column in this file.")
@click.option("--pairs", metavar="3-17,...", help="Copying indices for these students.")
@click.option("--uncorrected", is_flag=True, help="Do not allow for the number of pairs.")
@click.option("--adaptive", is_flag=True, help="The file comes from an adaptive test.")
@click.option("--names", is_flag=True, help="Name students in text and JSON; never in a report.")
@click.option("--seed", type=int, help="For plausible values and tied ranks (0).")
def analyze(
    sitting: str | None,
    blank: Any,
    format_name: str,
    out: Path | None,
    accept: Sequence[str],
    drop: Sequence[str],
    restore: Sequence[str],
    **flags: Any,
) -> None:
    """Find which items to keep, from students' answers.

    The file has a row a student and a column an item: the options chosen, with --key, or scores of
    0 and 1. A blank is an omitted item, and NA one not shown. `-` is standard input. Corrections
    to a sitting are stored.

    \b
    --with takes all, or any of:
      glb, components, trace-lines, andersen, dif, interaction, lltm,
      1pl, 2pl, 3pl, nominal, abilities, item-fit, curves,
      nonparametric, conversion, copying, effort
    """
    from vocabgen.cli.inputs import load_file
    from vocabgen.cli.item_text import show_analysis
    from vocabgen.pilots.item_analysis.request import Wanted
    from vocabgen.services.item_analysis import report

    paths = {name: flags.pop(name) for name in ("responses", "key", "design", "groups")}
    if bool(sitting) == bool(paths["responses"]):
        raise InputError("bad-request", "Give a file of responses or --sitting ID, but not both.")
    if sitting and (paths["key"] or blank):
        raise InputError("bad-request", "--key and --blank are for files. Use --accept or --drop.")
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            "bad-format", "--out takes a name ending in .html. Save text or JSON with `> FILE`."
        )
    wanted, corrections = Wanted.parse(**flags), _corrections(accept, drop, restore)
    inputs = [str(path) for path in paths.values() if path]
    with destination(out, inputs) if out else nullcontext() as file:
        files = {name: load_file(path) for name, path in paths.items() if path}
        analysis = _analyse(sitting, files, blank, wanted, corrections)
        if file:
            file.write(report(analysis).content)
    if out:
        tell(f"Wrote {click.format_filename(out)}.")
    if format_name == "json":
        show_json(analysis)
    else:
        show_analysis(analysis)


def _corrections(
    accept: Sequence[str], drop: Sequence[str], restore: Sequence[str]
) -> "list[Correction]":
    from vocabgen.pilots.item_analysis.request import Correction

    corrections = [Correction(item=item) for item in restore]
    for each in accept:
        item, _, keys = each.rpartition("=")
        if not item:
            raise InputError("bad-request", "--accept takes an item and its keys, as in Q7=B,D.")
        corrections.append(Correction.accepting(item, keys))
    return corrections + [Correction(item=item, drop=True) for item in drop]


def _analyse(
    sitting: str | None,
    files: dict[str, tuple[str, bytes]],
    blank: Any,
    wanted: "Wanted",
    corrections: "list[Correction]",
) -> "ItemAnalysis":
    if not sitting:
        from vocabgen.services.item_analysis import Files, analyse_file

        return analyse_file(Files(**files), blank, wanted, corrections)
    from vocabgen.services import sitting_analysis

    if corrections:
        sitting_analysis.correct(sitting, corrections)
        tell(sitting_analysis.CORRECTED)
    return sitting_analysis.analyse(sitting, wanted, **files)
