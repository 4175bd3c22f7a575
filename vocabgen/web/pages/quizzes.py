"""The quizzes' pages. They only read: each change goes through the API."""

from flask import Blueprint, render_template, request

from vocabgen.services import quizzes
from vocabgen.store.printings import Letter

blueprint = Blueprint("quizzes", __name__, url_prefix="/quizzes")

LETTERS: dict[str | None, Letter] = {"A": "A", "B": "B"}


@blueprint.get("")
def listing() -> str:
    """Every quiz."""
    return render_template("quizzes/list.html", listed=quizzes.listing())


@blueprint.get("/<int:id>")
def show(id: int) -> str:
    """A quiz in the teacher's order, or with `?version=A` as that version has it."""
    quiz, letter = quizzes.get(id), LETTERS.get(request.args.get("version"))
    return render_template(
        "quizzes/show.html",
        quiz=quiz,
        letter=letter,
        items=quizzes.paper(id, letter).items if letter else quiz.items,
        printings=quizzes.printings(id),
    )
