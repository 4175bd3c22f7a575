"""`vocabgen pilot`."""

from pathlib import Path
from typing import Any

import click

from vocabgen.cli import pilot_flags
from vocabgen.cli.flags import INPUT_FILE, comma_separated
from vocabgen.cli.pilot_flags import brief_of, rehearsal_of
from vocabgen.cli.pilot_text import show_pilot, show_report, state_power
from vocabgen.cli.terminal import show, show_json, show_table, tell, text_or_json

which = click.argument("id", metavar="PILOT")
class_names = click.option("--class", "classes", metavar="NAME", multiple=True, help="Repeatable.")
folder = click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Write the report, its JSON and CSV, and the archive here.",
)


@click.group()
def pilot() -> None:
    """Design a study of item difficulty, run it and report on it. PILOT is an id."""


@pilot.command()
@pilot_flags.sizes
@pilot_flags.assumptions
@text_or_json
def power(format_name: str, **flags: Any) -> None:
    """Show what a design, and the other kind, can hope to find."""
    from vocabgen.services.pilots.designing import compare

    brief, given = brief_of(flags), rehearsal_of(flags)
    if format_name == "json":
        show_json(compare(brief, given.students, given))
    else:
        state_power(brief, given, show)


@pilot.command()
@pilot_flags.sizes
@pilot_flags.materials
@pilot_flags.assumptions
@text_or_json
def design(format_name: str, **flags: Any) -> None:
    """Make a pilot's forms, and save them as quizzes."""
    from vocabgen.services.pilots.designing import start

    brief = brief_of(flags)
    state_power(brief, rehearsal_of(flags), tell)
    id = start(brief).id
    tell(f"If this is interrupted, `vocabgen pilot show {id}` goes on with it.")
    show_pilot(id, format_name)


@pilot.command("list")
@text_or_json
def list_pilots(format_name: str) -> None:
    """Show the pilots, newest first."""
    from vocabgen.services.pilots.records import listing

    found = listing()
    if format_name == "json":
        show_json(found)
    elif found:
        rows = ((p.id, p.brief.title, p.brief.kind, p.brief.targets, p.state) for p in found)
        show_table([("Pilot", "Title", "Design", "Targets", "State"), *rows])
    else:
        tell("There are no pilots. `vocabgen pilot design` makes one.")


@pilot.command("show")
@which
@text_or_json
def show_one(id: str, format_name: str) -> None:
    """Show the forms, what edits have broken, and the sittings."""
    show_pilot(id, format_name)


@pilot.command()
@which
@click.argument("word")
@click.option("--by", metavar="WORD", help="By default, the next word of the reserve.")
def replace(id: str, word: str, by: str | None) -> None:
    """Give a target's places and profiles to another word."""
    from vocabgen.services.pilots import reviewing

    show(f"{reviewing.replace(id, word, by)} has taken the place of {word}.")


@pilot.command()
@which
@class_names
@text_or_json
def groups(id: str, classes: tuple[str, ...], format_name: str) -> None:
    """Show who would take which form."""
    from vocabgen.services.pilots import running

    if not classes:
        raise click.UsageError("Name a class with --class.")
    dealt = running.groups(id, classes)
    if format_name == "json":
        show_json(dealt)
    else:
        rows = ((group.form, s.name, s.outside_score) for group in dealt for s in group.students)
        show_table([("Form", "Name", "Outside score"), *rows])


@pilot.command("open")
@which
@class_names
@click.option("--minutes", default=30, show_default=True, help="The time limit; 0 for none.")
@click.option("--consent", metavar="FILE", type=INPUT_FILE, help="Begin with this consent text.")
@click.option("--by-name", is_flag=True, help="Let a class give names instead of codes.")
@text_or_json
def open_sitting(id: str, classes: tuple[str, ...], format_name: str, **flags: Any) -> None:
    """Open a sitting in which those groups take the forms."""
    from vocabgen.cli.inputs import load_text
    from vocabgen.cli.validating import given
    from vocabgen.services.pilots import running
    from vocabgen.store.sittings import Rules

    flags["consent"] = flags["consent"] and load_text(flags["consent"])[0]
    made = running.open_sitting(id, classes, given(Rules, flags))
    if format_name == "json":
        show_json(made)
    else:
        show(f"Opened sitting {made.id}. `vocabgen sitting show {made.id}` gives its link.")


@pilot.command()
@which
@click.argument("sitting_id", metavar="SITTING")
@click.option("--leave-out", is_flag=True, help="Do not count it, as for a trial run.")
def pool(id: str, sitting_id: str, leave_out: bool) -> None:
    """Choose whether the report counts a sitting. At first it counts them all."""
    from vocabgen.services.pilots import running

    running.set_pooled(id, sitting_id, not leave_out)
    show(f"The report {'leaves out' if leave_out else 'counts'} that sitting.")


@pilot.command()
@which
@click.option("--outside", type=click.Choice(["roster", "figural"]), help="Which score to use.")
@click.option("--name", "outside_name", help="Such as TOEIC.")
@click.option(
    "--limits",
    "band_limits",
    multiple=True,
    callback=comma_separated,
    help="The top of each band but the last. Default: 495,690, or thirds of the figural scores.",
)
def bands(id: str, **flags: Any) -> None:
    """Set the report's proficiency bands."""
    from vocabgen.cli.validating import given
    from vocabgen.pilots.bands import StudySettings
    from vocabgen.services.pilots import designing, reporting

    flags["outside"] = flags["outside"] or designing.progress(id).pilot.settings.outside
    reporting.set_bands(id, given(StudySettings, flags))
    show("The report now uses these bands.")


@pilot.command()
@which
@folder
@text_or_json
def report(id: str, out: Path | None, format_name: str) -> None:
    """Analyse the pooled sittings."""
    from vocabgen.services.pilots.reporting import observed

    evidence = observed(id)
    if out:
        out.mkdir(parents=True, exist_ok=True)
    show_report(evidence, out, format_name)


@pilot.command()
@click.argument("id", metavar="[PILOT]", required=False)
@pilot_flags.sizes
@pilot_flags.materials
@pilot_flags.assumptions
@folder
@text_or_json
def simulate(id: str | None, out: Path | None, format_name: str, **flags: Any) -> None:
    """Rehearse a pilot with made-up students, who are no evidence about real ones.

    With no PILOT, one is designed for the purpose. Nothing is stored.
    """
    from vocabgen.pilots.brief import Brief
    from vocabgen.seeds import seed_or_drawn
    from vocabgen.services.pilots import reporting

    if id and any(flags[name] is not None for name in Brief.model_fields if name != "seed"):
        raise click.UsageError("A named pilot has its design. Give only students, effects or seed.")
    flags["seed"] = seed_or_drawn(flags["seed"])
    brief, given = brief_of(flags), rehearsal_of(flags)
    if out:
        out.mkdir(parents=True, exist_ok=True)
    tell(f"Seed {given.seed}." + ("" if id else f" Making items for {brief.wanted} targets."))
    evidence = reporting.rehearsed(id, given) if id else reporting.imagined(brief, given)
    show_report(evidence, out, format_name)


@pilot.command()
@which
def delete(id: str) -> None:
    """Delete a pilot. Its quizzes and sittings stay."""
    from vocabgen.services.pilots.records import remove

    remove(id)
    show("Deleted the pilot.")
