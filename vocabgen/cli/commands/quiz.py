"""`vocabgen quiz`."""

from typing import TYPE_CHECKING, Any, Literal

import click

from vocabgen.cli.selecting import LETTERS, parsed, selecting, selection
from vocabgen.cli.terminal import show, show_json, show_table, tell, text_or_json

if TYPE_CHECKING:
    from vocabgen.store.quizzes import Quiz

_quiz_id = click.argument("id", type=int, metavar="QUIZ")
_item_ids = click.argument("ids", nargs=-1, required=True, metavar="ID...")


@click.group()
def quiz() -> None:
    """Put the bank's items together as quizzes.

    \b
    vocabgen quiz create "Unit 3" --tag unit-3 --status approved
    vocabgen export --quiz 1 --version A --out unit-3-a.docx
    """


@quiz.command()
@click.argument("title")
@selecting
def create(title: str, **chosen: Any) -> None:
    """Make a quiz of the items named, or of those that match."""
    from vocabgen.services import bank, quizzes

    _report(quizzes.create(title, bank.ids_of(selection(**chosen))))


@quiz.command("list")
@text_or_json
def list_quizzes(format_name: str) -> None:
    """Show every quiz."""
    from vocabgen.services import quizzes

    listed = quizzes.listing()
    if format_name == "json":
        show_json(listed)
    elif listed:
        show_table([("Quiz", "Title", "Items"), *((q.id, q.title, q.size) for q in listed)])
    else:
        tell("There are no quizzes. `vocabgen quiz create TITLE --all` makes one.")


@quiz.command("show")
@_quiz_id
@click.option("--version", type=LETTERS, help="In the order of this shuffled version.")
@click.option("--printing", type=int, help="As it was exported: see `quiz printings`.")
@text_or_json
def show_quiz(
    id: int, version: Literal["A", "B"] | None, printing: int | None, format_name: str
) -> None:
    """Show a quiz's items and keys, in order."""
    from vocabgen.services import quizzes

    paper = quizzes.paper(id, version) if printing is None else quizzes.printed_paper(id, printing)
    if format_name == "json":
        show_json(paper)
        return
    rows = [
        (number, item.id, getattr(item, "target", item.stem)[:40], chr(65 + item.answer), item.key)
        for number, item in enumerate(paper.items, 1)
    ]
    show(paper.title)
    show_table([("No.", "Id", "Item", "Answer", "Key"), *rows])


@quiz.command()
@_quiz_id
@text_or_json
def printings(id: int, format_name: str) -> None:
    """Show the different papers that were exported from a quiz."""
    from datetime import datetime

    from vocabgen.services import quizzes

    found = quizzes.printings(id)
    if format_name == "json":
        show_json(found)
        return
    rows = [
        (p.id, p.letter, f"{datetime.fromtimestamp(p.printed_at):%Y-%m-%d %H:%M}", len(p.layout))
        for p in found
    ]
    show_table([("Printing", "Version", "Exported", "Items"), *rows])


@quiz.command()
@_quiz_id
@selecting
def add(id: int, **chosen: Any) -> None:
    """Put items at the end."""
    from vocabgen.services import bank

    _change(id, add=bank.ids_of(selection(**chosen)))


@quiz.command()
@_quiz_id
@_item_ids
def remove(id: int, ids: tuple[str, ...]) -> None:
    """Take items out. They stay in the bank."""
    _change(id, remove=ids)


@quiz.command()
@_quiz_id
@_item_ids
def order(id: int, ids: tuple[str, ...]) -> None:
    """Put these items first, in this order."""
    from vocabgen.services import quizzes

    held = quizzes.get(id)
    _change(id, ids=list(dict.fromkeys([*ids, *held.ids])), revision=held.revision)


@quiz.command()
@_quiz_id
@click.argument("title")
def rename(id: int, title: str) -> None:
    """Give a quiz another title."""
    _change(id, title=title)


@quiz.command()
@_quiz_id
def delete(id: int) -> None:
    """Delete a quiz. Its items stay in the bank."""
    from vocabgen.services import quizzes

    quizzes.delete(id)
    show(f"Deleted quiz {id}.")


def _change(id: int, **fields: Any) -> None:
    from vocabgen.services import quizzes

    _report(quizzes.change(id, parsed(quizzes.QuizChange, **fields)))


def _report(made: "Quiz") -> None:
    show(f"Quiz {made.id}: {made.title}. Items: {len(made.items):,}.")
