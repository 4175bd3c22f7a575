"""`vocabgen link`."""

from pathlib import Path
from typing import Any

import click

from vocabgen.cli.commands.analyze import FILE
from vocabgen.cli.terminal import show_json, text_or_json

METHODS = ["stocking-lord", "haebara", "haebara-one-way", "mean-mean", "mean-sigma"]


@click.command()
@click.argument("old", type=FILE)
@click.argument("new", type=FILE)
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default=METHODS[0],
    show_default=True,
)
@text_or_json
def link(old: Path, new: Path, method: Any, format_name: str) -> None:
    """Put NEW item parameters on the scale of OLD, through the items that both have.

    Each is a table of item,a,b,c (only b is needed), or the JSON that
    `vocabgen analyze --with 2pl --format json` prints, with 1pl or 3pl too.
    """
    from vocabgen.cli.inputs import load_file
    from vocabgen.cli.item_text import show_section
    from vocabgen.services import item_analysis

    section = item_analysis.link(load_file(old), load_file(new), method.replace("-", "_"))
    if format_name == "json":
        show_json(section)
    else:
        show_section(section)
