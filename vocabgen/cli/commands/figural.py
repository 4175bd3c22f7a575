"""`vocabgen figural`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vocabgen.cli import flags
from vocabgen.cli.destination import destination, export_options, write_export
from vocabgen.cli.terminal import tell
from vocabgen.exports.registry import FORMATS
from vocabgen.wording import counted

if TYPE_CHECKING:
    from vocabgen.services.figural import FiguralSet

Command = Callable[..., None]

FORM = click.Choice(["A", "B", "C", "D"], case_sensitive=False)


def numbers(ctx: click.Context, flag: click.Parameter, values: tuple[str, ...]) -> list[int] | None:
    """`--rotation -90,-45`, or `--correct 1-9`."""
    found: list[int] = []
    for part in flags.comma_separated(ctx, flag, values) or ():
        if span := re.fullmatch("([0-9])-([0-9])", part):
            low, high = sorted(map(int, span.groups()))
            found += range(low, high + 1)
        elif re.fullmatch("[-+]?[0-9]{1,3}", part):
            found.append(int(part))
        else:
            raise click.BadParameter("give whole numbers with commas between, such as 1,2.")
    if flag.metavar == "B,C" and values and len(found) != 2:
        raise click.BadParameter("give two numbers: the change from A to B, and from A to C.")
    return found or None


def numbers_flag(name: str, metavar: str, help: str) -> Callable[[Command], Command]:
    """A flag that takes several whole numbers."""
    return click.option(name, multiple=True, callback=numbers, metavar=metavar, help=help)


@click.command()
@click.option("--count", type=int, metavar="N", help="How many items (10).")
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier result.")
@click.option(
    "--rules",
    multiple=True,
    callback=flags.comma_separated,
    metavar="NAME,...",
    help="Of rotation, reflection, trapezium, subtraction and dot. By default, a mixture.",
)
@numbers_flag("--rotation", "B,C", "Degrees anticlockwise that the main shape turns: 90,45.")
@numbers_flag("--trapezium", "B,C", "Degrees anticlockwise that the trapezium travels: -90,-45.")
@numbers_flag("--subtraction", "B,C", "The lines taken away, of 1 to 5: 1,4.")
@numbers_flag("--dot", "B,C", "How far the dot moves, 5 at most in all: 1,2.")
@numbers_flag("--start-rotation", "N,...", "Where A's circle may open, of 1 (the top) to 8.")
@click.option("--start-flipped/--start-unflipped", default=None, help="Mirror A, or do not.")
@numbers_flag("--start-trapezium", "N,...", "Where A's trapezium may lie, of 1 to 8.")
@numbers_flag("--start-dot", "N,...", "The corners that A's dot may lie on, of 1 to 6.")
@numbers_flag("--correct", "N,...", "The key's places (1-8); 9 is 'no answer is correct'.")
@click.option("--form", type=FORM, help="How the main shape's lines run (A).")
@click.option("--trapezium-form", type=FORM, help="The trapezium's shape (A).")
@click.option(
    "--layout",
    type=click.Choice(["A", "B", "C"], case_sensitive=False),
    help="How the figures are arranged (A).",
)
@click.option(
    "--language",
    type=click.Choice(["en", "de", "es"], case_sensitive=False),
    help="Of the labels (en).",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="DIR",
    help="Write to this folder, making it if need be.",
)
@click.option(
    "--format",
    "formats",
    multiple=True,
    default=["svg"],
    type=click.Choice(["svg", "png", *FORMATS], case_sensitive=False),
    metavar="NAME",
    help="svg (the default) or png, with key.csv; or a format of `generate`. May be repeated.",
)
@click.option("--save", is_flag=True, help="Save the items in the bank as drafts.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Save them with this tag.")
@click.option("--quiz", metavar="TITLE", help="Save them, and make a quiz with this title.")
def figural(
    out: Path | None,
    formats: tuple[str, ...],
    save: bool,
    tags: tuple[str, ...],
    quiz: str | None,
    **options: Any,
) -> None:
    """Make figural analogies: A is to B as C is to what?"""
    from vocabgen.cli.validating import given
    from vocabgen.services import figural as analogies

    save = save or bool(tags) or quiz is not None
    if out is None and not save:
        raise click.UsageError("Give --out DIR for files, or --save for drafts in the bank.")
    made = analogies.make(given(analogies.FiguralRequest, options))
    for warning in made.warnings:
        tell(f"Warning: {warning}")
    tell(f"Made {counted(len(made.items), 'item')} with seed {made.seed}.")
    if out is not None:
        _write(made, formats, out)
    if save:
        from vocabgen.services import drafts

        saved = drafts.save(made, made.seed, tags, quiz)
        tell(saved.account() + (f" Made quiz {saved.quiz}." if saved.quiz else ""))


def _write(made: "FiguralSet", formats: tuple[str, ...], out: Path) -> None:
    from vocabgen.services.figural import PICTURE_FORMATS, key, pictures

    out.mkdir(parents=True, exist_ok=True)
    written = set()
    for format in dict.fromkeys(formats):
        if format in PICTURE_FORMATS:
            for name, content in pictures(made, PICTURE_FORMATS[format]):
                _save(out / name, content)
                written.add(name)
        else:
            chosen = FORMATS[format]
            # Several formats share an ending.
            ending = f".{format}{chosen.suffix}" if chosen.suffix != f".{format}" else chosen.suffix
            with destination(out / f"figural{ending}", []) as file:
                write_export(file, chosen.render(made, export_options(title="Figural analogies")))
    if written:
        name, content = key(made)
        _save(out / name, content)
        if older := {path.name for path in out.glob("item-[0-9]*.*g")} - written:
            tell(f"Warning: {name} does not cover {len(older):,} older pictures in the folder.")
    tell(f"Wrote them to {out}.")


def _save(path: Path, content: bytes) -> None:
    with destination(path, []) as file:
        file.write(content)
