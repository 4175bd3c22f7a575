"""The user's own tables of words and levels."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select

from vocabgen.errors import InputError
from vocabgen.items import Pos
from vocabgen.store.database import reading, writing
from vocabgen.store.names import require_name
from vocabgen.store.tables.library import graded_words


class GradedWord(NamedTuple):
    """A level for a lemma, in one part of speech or (with None) in all."""

    lemma: str
    pos: Pos | None
    level: float


def save(name: str, rows: Iterable[tuple[str, str | None, float]]) -> None:
    """Store a list, in place of any with the same name."""
    require_name(name, "graded list")
    values = [
        {"list_name": name, "place": place, "lemma": lemma, "pos": pos, "level": level}
        for place, (lemma, pos, level) in enumerate(rows)
    ]
    if not values:
        raise InputError("empty-list", f"The graded list '{name}' has no words.")
    with writing() as connection:
        connection.execute(delete(graded_words).where(graded_words.c.list_name == name))
        connection.execute(insert(graded_words), values)


def load(name: str) -> list[GradedWord] | None:
    """A list's rows in the order saved, or None if there is no such list."""
    query = (
        select(graded_words.c.lemma, graded_words.c.pos, graded_words.c.level)
        .where(graded_words.c.list_name == name)
        .order_by(graded_words.c.place)
    )
    with reading() as connection:
        return [GradedWord(*row) for row in connection.execute(query)] or None


def names() -> dict[str, int]:
    """Each list's number of rows."""
    query = select(graded_words.c.list_name, func.count()).group_by(graded_words.c.list_name)
    with reading() as connection:
        return dict(sorted((name, size) for name, size in connection.execute(query)))


def remove(name: str) -> bool:
    """Delete a list, and say whether there was one."""
    with writing() as connection:
        statement = delete(graded_words).where(graded_words.c.list_name == name)
        return connection.execute(statement).rowcount > 0
