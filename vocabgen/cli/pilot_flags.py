"""The flags that several `vocabgen pilot` commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from vocabgen.cli import flags

if TYPE_CHECKING:
    from vocabgen.pilots.brief import Brief
    from vocabgen.services.pilots.reporting import Rehearsal

Command = Callable[..., None]


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


sizes = _together(
    click.option("--kind", type=click.Choice(["paper", "counterbalanced"]), help="Default: paper."),
    click.option("--targets", type=int, help="Default: 120, or 40 if counterbalanced."),
    click.option("--forms", type=int, help="Default: 3, or 8 if counterbalanced."),
    click.option("--anchors", type=int, help="Further targets, in every form."),
)
materials = _together(
    click.option("--title"),
    click.option("--level", help="The targets' word levels, such as 3-5. Default: 4."),
    click.option("--words", metavar="FILE", type=flags.INPUT_FILE, help="Draw targets from these."),
    click.option(
        "--collections",
        metavar="NAMES",
        multiple=True,
        callback=flags.comma_separated,
        help="Where passages come from. Default: starter.",
    ),
    click.option("--word-list", metavar="NAME", help="A stored graded list."),
    click.option("--bounds", multiple=True, callback=flags.bounds, help="Such as rpd_low=6."),
    click.option("--figural", type=int, help="Begin each form with this many figural analogies."),
    click.option("--seed", type=int, help="Repeats a result."),
)
assumptions = _together(
    click.option("--students", type=int, help="Default: 88."),
    click.option("--rpd", type=float, help="High less low, in share correct. Default: -0.017."),
    click.option("--sim", type=float, help="Default: -0.078."),
    click.option("--dwd", type=float, help="Default: -0.119."),
    click.option("--mean", type=float, help="The mean share correct. Default: 0.515."),
    click.option("--target-sd", type=float, help="Between target words. Default: 0.162."),
    click.option("--item-sd", type=float, help="Between one target's items. Default: 0.162."),
    click.option("--student-sd", type=float, help="Between students. Default: 0.12."),
)


def brief_of(given_flags: dict[str, Any]) -> "Brief":
    """The design that the flags ask for."""
    from vocabgen.cli.inputs import load_words
    from vocabgen.cli.validating import given
    from vocabgen.pilots.brief import Brief

    fields = {name: given_flags.get(name) for name in Brief.model_fields}
    return given(Brief, fields | {"words": load_words((), fields["words"])})


def rehearsal_of(given_flags: dict[str, Any]) -> "Rehearsal":
    """The students and effects that the flags give."""
    from vocabgen.cli.validating import given
    from vocabgen.services.pilots.reporting import Rehearsal

    return given(Rehearsal, {name: given_flags.get(name) for name in Rehearsal.model_fields})
