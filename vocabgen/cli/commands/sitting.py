"""`vocabgen sitting`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from vocabgen.cli.commands.classes import spreadsheet, write_sheet
from vocabgen.cli.terminal import show, show_json, show_table, tell, text_or_json

if TYPE_CHECKING:
    from vocabgen.items import Model
    from vocabgen.store.sittings import Rules, Sitting

Fields = TypeVar("Fields", bound="Model")

which = click.argument("sitting_id", metavar="SITTING")
for_classes = click.option(
    "--class", "class_names", metavar="NAME", multiple=True, help="Let in this class."
)
time_limit = click.option(
    "--minutes", default=30, show_default=True, help="The time limit; 0 for none."
)
consent = click.option(
    "--consent", "consent_file", metavar="FILE", help="Begin with this consent text."
)
by_name = click.option("--by-name", is_flag=True, help="Let a class give names instead of codes.")


@click.group()
def sitting() -> None:
    """Give quizzes to students. SITTING is an id, or the last part of the link."""


@sitting.command()
@click.argument("quiz_ids", metavar="QUIZ...", type=int, nargs=-1, required=True)
@for_classes
@click.option("--title", default="", help="By default, the first quiz's.")
@time_limit
@consent
@by_name
@click.option("--shuffle-options/--no-shuffle-options", default=True, show_default=True)
@click.option("--shuffle-items", is_flag=True, help="Give each student their own order.")
@click.option("--one-way", is_flag=True, help="Allow no going back.")
@text_or_json
def new(
    quiz_ids: tuple[int, ...],
    class_names: tuple[str, ...],
    title: str,
    consent_file: str | None,
    one_way: bool,
    format_name: str,
    **flags: object,
) -> None:
    """Open a sitting. Several quizzes are dealt out as forms."""
    from vocabgen.services.sittings import give_quizzes

    rules = _rules(consent_file, kind="one-way" if one_way else "fixed", **flags)
    _show_opened(give_quizzes(quiz_ids, class_names, rules, title), format_name)


@sitting.command()
@for_classes
@click.option("--title", default="")
@click.option("--bank", "source", flag_value="bank", help="Use the bank's approved items.")
@click.option("--tag", help="With --bank, only the items with this tag.")
@click.option("--level", type=int, help="The word level to start at (4).")
@click.option("--error", type=float, help="Stop at this standard error, in logits (0.4).")
@click.option("--shortest", type=int, help="The fewest items for a student (10).")
@click.option("--longest", type=int, help="The most items for a student (40).")
@click.option("--exposure", type=float, help="The largest share who get any one item (0.3).")
@time_limit
@consent
@by_name
@text_or_json
def adaptive(
    class_names: tuple[str, ...],
    title: str,
    minutes: int,
    consent_file: str | None,
    by_name: bool,
    format_name: str,
    **flags: object,
) -> None:
    """Open an adaptive test. Its items are generated as they are needed."""
    from vocabgen.pilots.adaptive import Design
    from vocabgen.services.adaptive import create

    design = _checked(Design, {name: value for name, value in flags.items() if value is not None})
    rules = _rules(consent_file, minutes=minutes, by_name=by_name)
    _show_opened(create(design, class_names, rules, title), format_name)


def _rules(consent_file: str | None, **flags: object) -> "Rules":
    from vocabgen.cli.inputs import load_text
    from vocabgen.store.sittings import Rules

    return _checked(Rules, {**flags, "consent": load_text(consent_file)[0] if consent_file else ""})


def _checked(model: type[Fields], fields: dict[str, object]) -> Fields:
    from pydantic import ValidationError

    from vocabgen.items import explain

    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise explain(error.errors()[0], model) from None


def _show_opened(made: "Sitting", format_name: str) -> None:
    if format_name == "json":
        show_json(made)
    else:
        show(f"Opened sitting {made.id}.")
        _show_link(made)


def _show_link(made: "Sitting") -> None:
    from vocabgen.services.links import public_url, url_of

    base = public_url()
    show(f"Link: {url_of(made, base or '')}")
    if not base:
        tell("Students need a server's address before that: `vocabgen sitting serve` gives it.")


@sitting.command("list")
@text_or_json
def list_sittings(format_name: str) -> None:
    """Show the sittings, newest first."""
    from vocabgen.services.invigilating import listing

    found = listing()
    if format_name == "json":
        show_json(found)
    elif found:
        rows = (
            (s.id, s.day, s.title, "simulated" if s.simulated else s.state, row.attempts)
            for row in found
            for s in [row.sitting]
        )
        show_table([("Sitting", "Date", "Title", "State", "Students"), *rows])
    else:
        tell("There are no sittings. `vocabgen sitting new QUIZ` opens one.")


@sitting.command("show")
@which
@spreadsheet
@text_or_json
def show_sitting(sitting_id: str, out: Path | None, format_name: str) -> None:
    """Show who has finished, and their marks."""
    from vocabgen.services.invigilating import STATUS_NAMES, progress
    from vocabgen.services.marks import sitting_sheet

    if out:
        write_sheet(out, partial(sitting_sheet, sitting_id))
        return
    now = progress(sitting_id)
    if format_name == "json":
        show_json(now)
        return
    state = "simulated: the students are made up" if now.sitting.simulated else now.sitting.state
    show(f"{now.sitting.title} ({state})")
    if now.sitting.link:
        _show_link(now.sitting)
    if now.sitting.rules.kind == "adaptive":
        abilities = (
            (
                s.name,
                s.class_name,
                STATUS_NAMES[s.status],
                a and a.figure,
                a and a.in_words,
                s.attempt_id,
            )
            for s in now.students
            for a in [s.ability]
        )
        show_table([("Name", "Class", "Status", "Ability", "Rough level", "Attempt"), *abilities])
        return
    rows = (
        (s.name, s.class_name, s.form, STATUS_NAMES[s.status], score, s.attempt_id)
        for s in now.students
        for score in [f"{s.score:g}/{s.out_of}" if s.shown else None]
    )
    show_table([("Name", "Class", "Form", "Status", "Score", "Attempt"), *rows])


@sitting.command()
@which
def close(sitting_id: str) -> None:
    """Take no more answers, and show no keys."""
    from vocabgen.services.sittings import set_state

    show(f"Closed {set_state(sitting_id, 'closed').title}.")


@sitting.command()
@which
def reopen(sitting_id: str) -> None:
    """Take answers again."""
    from vocabgen.services.sittings import set_state

    show(f"Opened {set_state(sitting_id, 'open').title} again.")


@sitting.command()
@which
def release(sitting_id: str) -> None:
    """Close a sitting, and show students their scores and the keys."""
    from vocabgen.services.sittings import set_state

    show(f"Released {set_state(sitting_id, 'released').title}.")


@sitting.command("return-code")
@which
@click.argument("student")
def return_code(sitting_id: str, student: str) -> None:
    """Print a code with which a student goes on, on another device."""
    from vocabgen.services.invigilating import issue_return_code

    show(issue_return_code(sitting_id, student))


@sitting.command("more-time")
@which
@click.argument("student")
@click.argument("minutes", type=int)
def more_time(sitting_id: str, student: str, minutes: int) -> None:
    """Give a student more minutes."""
    from vocabgen.services.invigilating import give_time

    give_time(sitting_id, student, minutes)
    show("The student can go on.")


@sitting.command()
@which
def forgive(sitting_id: str) -> None:
    """Let in those who are kept out for typing too many wrong codes."""
    from vocabgen.services.invigilating import forgive_guesses

    forgive_guesses(sitting_id)
    show("Everyone can try their code again.")


@sitting.command()
@which
@click.option("--student", metavar="NAME_OR_CODE", help="Delete only this student's answers.")
def remove(sitting_id: str, student: str | None) -> None:
    """Delete a sitting and its answers."""
    from vocabgen.services import invigilating, sittings

    if student is None:
        sittings.remove(sitting_id)
    else:
        invigilating.remove_attempt(sitting_id, student)
    show("Deleted the sitting." if student is None else "Deleted the student's answers.")


@sitting.command("public-url")
@click.argument("url", required=False)
def public_url(url: str | None) -> None:
    """Show or set what links begin with behind a proxy. "" forgets it."""
    from vocabgen.services import links

    show((links.public_url() if url is None else links.set_public_url(url)) or "None is set.")


@sitting.command()
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8766, show_default=True)
def serve(host: str, port: int) -> None:
    """Serve the students' pages, and only those, to the local network."""
    from vocabgen.services import invigilating, links
    from vocabgen.services.generating import warm_up
    from vocabgen.web import network, server

    with server.listen(host, port) as listener:
        base = links.public_url() or network.urls_of(*listener.getsockname()[:2])[0]
        tell(f"The students' pages are at {base}. Ctrl-C stops them.")
        given = [row.sitting for row in invigilating.listing() if row.sitting.state == "open"]
        for each in given:
            show(f"{links.url_of(each, base)}  {each.title}")
        if any(each.rules.settings.get("source") == "generated" for each in given):
            # Loading the models in mid-test would hold up the first answers.
            warm_up()
        server.run_for_students(listener)
