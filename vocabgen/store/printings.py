"""Quizzes as they were handed out, so that a paper's answers can be read after later edits."""

import time
from collections.abc import Sequence
from typing import Literal

from pydantic import Field, TypeAdapter
from sqlalchemy import Connection, insert, select

from vocabgen.items import Model
from vocabgen.store import bank
from vocabgen.store.tables.bank import printings

Letter = Literal["A", "B"]


class Placed(Model):
    """One question of a paper."""

    id: str
    version: int
    order: list[int] = Field(description="Place n on the paper shows the item's option `order[n]`.")


class Printing(Model):
    """A quiz as it was exported."""

    id: int
    letter: Letter | None = Field(description="Null for the teacher's own order.")
    printed_at: float = Field(description="Seconds since 1970.")
    layout: list[Placed]


_LAYOUT = TypeAdapter(list[Placed])


def record(
    connection: Connection, quiz: int, letter: Letter | None, layout: Sequence[Placed]
) -> None:
    """Keep a layout of current versions, and freeze them. A repeat of the last is not kept."""
    bank.freeze(connection, [placed.id for placed in layout])
    values = {"quiz_id": quiz, "letter": letter, "layout": _LAYOUT.dump_json(list(layout)).decode()}
    earlier = select(printings.c.layout).filter_by(quiz_id=quiz, letter=letter)
    if connection.scalar(earlier.order_by(printings.c.id.desc()).limit(1)) != values["layout"]:
        connection.execute(insert(printings).values(**values, printed_at=time.time()))


def of(connection: Connection, quiz: int) -> list[Printing]:
    """A quiz's printings, newest first."""
    query = select(printings).where(printings.c.quiz_id == quiz).order_by(printings.c.id.desc())
    return [
        Printing(
            id=row.id,
            letter=row.letter,
            printed_at=row.printed_at,
            layout=_LAYOUT.validate_json(row.layout),
        )
        for row in connection.execute(query)
    ]
