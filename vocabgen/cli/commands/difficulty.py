"""`vocabgen difficulty`."""

from typing import TYPE_CHECKING

import click

from vocabgen.cli.terminal import show, show_json, show_table, text_or_json

if TYPE_CHECKING:
    from vocabgen.services.refitting import DifficultyModel


@click.group()
def difficulty() -> None:
    """See or refit how items' difficulty is predicted."""


@difficulty.command("show")
@text_or_json
def show_model(format_name: str) -> None:
    """Show what each feature adds, at the start and now."""
    from vocabgen.services import refitting

    _show(refitting.describe(), format_name)


@difficulty.command()
@text_or_json
def refit(format_name: str) -> None:
    """Learn from every real sitting, and keep doing so."""
    from vocabgen.services import refitting

    _show(refitting.refit(), format_name)


@difficulty.command()
@text_or_json
def reset(format_name: str) -> None:
    """Go back to the start, until the next refit."""
    from vocabgen.services import refitting

    _show(refitting.reset(), format_name)


def _show(model: "DifficultyModel", format_name: str) -> None:
    if format_name == "json":
        show_json(model)
        return
    show("Predicted difficulty is in logits; 0 is a typical item on a level 4 word.")
    if model.sittings:
        show(
            f"Refitted. Sittings: {model.sittings:,}. Items: {model.items:,}. "
            f"Answers: {model.answers:,}."
        )
    else:
        show("It has learnt from none of your sittings.")
    rows = (
        (e.feature, f"{e.start:+.3f} ± {e.start_sd:.3f}", f"{e.now:+.3f} ± {e.sd:.3f}")
        for e in model.effects
    )
    show_table([("For each unit of", "Start", "Now"), *rows])
    show(f"What the features leave unexplained has an SD of {model.item_sd:.2f}.")
    if not model.automatic:
        show("It was reset, and stays so until `vocabgen difficulty refit`.")
