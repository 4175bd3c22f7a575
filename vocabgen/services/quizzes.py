"""Make and change quizzes."""

from collections.abc import Sequence

from vocabgen.store import quizzes
from vocabgen.store.database import reading, writing
from vocabgen.store.quizzes import Listed, Quiz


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
