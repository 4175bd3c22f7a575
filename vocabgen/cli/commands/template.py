"""`vocabgen template`."""

from pathlib import Path
from typing import Any

import click

from vocabgen.cli import flags
from vocabgen.cli.destination import (
    choose_format,
    destination,
    export_flags,
    export_options,
    write_export,
)
from vocabgen.cli.terminal import show, tell


def print_example(ctx: click.Context, _flag: click.Parameter, name: str | None) -> None:
    """`--example NAME`, which needs no FILE."""
    if name is None:
        return
    from vocabgen.services.templates import examples

    if name not in examples():
        raise click.BadParameter(f"choose {', '.join(examples())}.")
    show(examples()[name].rstrip())
    ctx.exit()


@click.command()
@click.argument("file", type=flags.INPUT_FILE)
@click.option("--count", type=int, metavar="N", help="Draw a sample, not every permutation.")
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier result.")
@export_flags
@click.option("--save", is_flag=True, help="Save the items in the bank as drafts.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Save them with this tag.")
@click.option(
    "--example",
    metavar="NAME",
    is_eager=True,
    expose_value=False,
    callback=print_example,
    help="Print a template to start from: comparatives, past-simple or telling-the-time.",
)
def template(
    file: str,
    count: int | None,
    seed: int | None,
    format_name: str | None,
    out: Path | None,
    save: bool,
    tags: tuple[str, ...],
    **options: Any,
) -> None:
    """Make a family of items from a YAML or JSON template; - is standard input."""
    from vocabgen.cli.inputs import load_decoded
    from vocabgen.cli.validating import given
    from vocabgen.services import templates

    chosen = choose_format(format_name, out)
    fields = {"template": load_decoded(file), "count": count, "seed": seed}
    made = templates.make(given(templates.TemplateRequest, fields))
    save = save or bool(tags)
    if out or format_name or not save:
        settings = export_options(**options | {"title": options["title"] or made.family})
        with destination(out, [file]) as target:
            write_export(target, chosen.render(made, settings))
    for warning in made.warnings:
        tell(f"Warning: {warning}")
    tell(f"{made.account()} The seed was {made.seed}.")
    if save:
        from vocabgen.services import drafts

        tell(drafts.save(made, made.seed, tags).account())
