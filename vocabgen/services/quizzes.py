"""Make and change quizzes, and lay them out as versions A and B."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection

from vocabgen.errors import ConflictError, InputError
from vocabgen.items import ItemSet, Model, Word
from vocabgen.services import shuffling
from vocabgen.store import bank, quizzes
from vocabgen.store import printings as printed
from vocabgen.store.database import reading, writing
from vocabgen.store.printings import Letter, Placed, Printing
from vocabgen.store.quizzes import MAX_ITEMS, Listed, Quiz

Ids = Annotated[list[Word], Field(max_length=MAX_ITEMS)]


class QuizChange(Model):
    """What to change in a quiz."""

    revision: int | None = Field(None, description="The one last seen. Needed with `ids`.")
    title: Word | None = None
    ids: Ids | None = Field(None, description="The whole list, in its new order.")
    add: Ids = Field([], description="Put these at the end.")
    remove: Ids = Field([])


class Paper(ItemSet):
    """A quiz as students see it: `items` and their options are in the order shown."""

    title: str
    letter: Letter | None
    layout: list[Placed]


def create(title: str, ids: Sequence[str]) -> Quiz:
    """Make a quiz of items that are in the bank."""
    with writing() as connection:
        return quizzes.create(connection, title, ids)


def get(id: int) -> Quiz:
    """A quiz with its items."""
    with reading() as connection:
        return quizzes.get(connection, id)


def listing() -> list[Listed]:
    """Every quiz, newest first."""
    with reading() as connection:
        return quizzes.listing(connection)


def change(id: int, wanted: QuizChange) -> Quiz:
    """Rename, reorder, add or remove."""
    if wanted.ids is not None and wanted.revision is None:
        raise InputError("bad-request", "`ids` replaces the whole list, so give `revision` too.")
    with writing() as connection:
        quiz = _unchanged(connection, id, wanted.revision)
        if absent := set(wanted.remove) - set(quiz.ids):
            raise InputError("not-found", f"Quiz {id} has no item `{bank.storable(min(absent))}`.")
        listed, removed = quiz.ids if wanted.ids is None else wanted.ids, set(wanted.remove)
        ids = [each for each in (*listed, *wanted.add) if each not in removed]
        quizzes.rewrite(connection, id, quiz.title if wanted.title is None else wanted.title, ids)
        return quizzes.get(connection, id)


def delete(id: int, revision: int | None = None) -> None:
    """Delete a quiz. Its items stay in the bank."""
    with writing() as connection:
        _unchanged(connection, id, revision)
        quizzes.remove(connection, id)


def paper(id: int, letter: Letter | None = None) -> Paper:
    """Version A or B as it would be printed now; with no letter, the teacher's own order."""
    with reading() as connection:
        quiz = quizzes.get(connection, id)
        found = bank.get(connection, quiz.ids)
    layout, items = [], []
    for place in shuffling.item_order(quiz.items, quiz.seed, letter):
        item, version = found[place]
        order = shuffling.option_order(item, quiz.seed, letter)
        layout.append(Placed(id=item.id, version=version, order=order))
        items.append(item.reordered(order))
    return Paper(title=_titled(quiz, letter), letter=letter, items=items, layout=layout)


def record_printing(id: int, shown: Paper) -> None:
    """Keep a paper that is handed out, so that `printed_paper` gives it after any later edit."""
    with writing() as connection:
        quizzes.get(connection, id)
        now = bank.current(connection, [placed.id for placed in shown.layout])
        if any(each.id not in now or now[each.id].version != each.version for each in shown.layout):
            raise ConflictError("conflict", "An item changed during the export. Export it again.")
        printed.record(connection, id, shown.letter, shown.layout)


def printings(id: int) -> list[Printing]:
    """The different papers exported from a quiz, newest first."""
    with reading() as connection:
        quizzes.get(connection, id)
        return printed.of(connection, id)


def printed_paper(id: int, printing: int) -> Paper:
    """One of a quiz's `printings`, exactly as it was exported."""
    with reading() as connection:
        quiz = quizzes.get(connection, id)
        found = next((each for each in printed.of(connection, id) if each.id == printing), None)
        if found is None:
            raise InputError("not-found", f"Quiz {id} has no printing {printing}.")
        stored = bank.versions(connection, [(each.id, each.version) for each in found.layout])
    items = [item.reordered(each.order) for item, each in zip(stored, found.layout, strict=True)]
    title = _titled(quiz, found.letter)
    return Paper(title=title, letter=found.letter, items=items, layout=found.layout)


def _titled(quiz: Quiz, letter: Letter | None) -> str:
    return f"{quiz.title[:188]} (version {letter})" if letter else quiz.title


def _unchanged(connection: Connection, id: int, revision: int | None) -> Quiz:
    quiz = quizzes.get(connection, id)
    if revision not in (None, quiz.revision):
        raise ConflictError(
            "conflict", "This quiz was changed elsewhere. Reload it, then make your change again."
        )
    return quiz
