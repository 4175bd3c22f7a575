"""Quizzes, their versions A and B, and the papers that were printed."""

from flask import Blueprint
from pydantic import Field

from vocabgen.items import Model, Word
from vocabgen.services import quizzes
from vocabgen.services.quizzes import Ids, Paper, QuizChange
from vocabgen.store.printings import Letter, Printing
from vocabgen.store.quizzes import Listed, Quiz
from vocabgen.web.api.operations import Operation

blueprint = Blueprint("quizzes", __name__, url_prefix="/quizzes")


class NewQuiz(Model):
    """A title, and items of the bank in order."""

    title: Word
    ids: Ids = Field([])


class QuizSeen(Model):
    """The revision that the client last saw."""

    revision: int | None = None


class Lettered(Model):
    """Which order to use."""

    version: Letter | None = Field(None, description="By default, the teacher's own order.")


@Operation(list[Listed]).at(blueprint, "GET", "")
def list_quizzes() -> list[Listed]:
    """Every quiz, newest first."""
    return quizzes.listing()


@Operation(Quiz, takes=NewQuiz).at(blueprint, "POST", "")
def create_quiz(new: NewQuiz) -> Quiz:
    """Make a quiz."""
    return quizzes.create(new.title, new.ids)


@Operation(Quiz).at(blueprint, "GET", "/<int:id>")
def get_quiz(id: int) -> Quiz:
    """A quiz with its items."""
    return quizzes.get(id)


@Operation(Quiz, takes=QuizChange).at(blueprint, "PATCH", "/<int:id>")
def change_quiz(change: QuizChange, id: int) -> Quiz:
    """Rename, reorder, add or remove."""
    return quizzes.change(id, change)


@Operation(list[Listed], takes=QuizSeen, via="query").at(blueprint, "DELETE", "/<int:id>")
def delete_quiz(seen: QuizSeen, id: int) -> list[Listed]:
    """Delete a quiz but not its items, and return the quizzes that remain."""
    quizzes.delete(id, seen.revision)
    return quizzes.listing()


@Operation(Paper, takes=Lettered, via="query").at(blueprint, "GET", "/<int:id>/paper")
def get_paper(lettered: Lettered, id: int) -> Paper:
    """The items and options in the order that a version shows them now."""
    return quizzes.paper(id, lettered.version)


@Operation(list[Printing]).at(blueprint, "GET", "/<int:id>/printings")
def list_printings(id: int) -> list[Printing]:
    """The different papers exported from a quiz, newest first."""
    return quizzes.printings(id)


@Operation(Paper).at(blueprint, "GET", "/<int:id>/printings/<int:printing>")
def get_printed_paper(id: int, printing: int) -> Paper:
    """A paper exactly as it was exported."""
    return quizzes.printed_paper(id, printing)
