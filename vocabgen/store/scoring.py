"""Corrections to how a sitting's items are scored."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from vocabgen.store.tables.scoring import corrected_scoring

# Built once, because it runs for every answer.
_OF = select(corrected_scoring).where(corrected_scoring.c.sitting_id == bindparam("sitting"))


class Scoring(NamedTuple):
    """An item's keys, as places in its own options, and those that it had at first."""

    keys: list[int]
    dropped: bool
    original: list[int]


def of(connection: Connection, sitting_id: str) -> dict[int, Scoring]:
    """The corrected items, by their place among the sitting's columns."""
    rows = connection.execute(_OF, {"sitting": sitting_id})
    return {place: Scoring(*rest) for _, place, *rest in rows}


def replace(connection: Connection, sitting_id: str, corrected: Mapping[int, Scoring]) -> None:
    """Store all of a sitting's corrections, in place of its earlier ones."""
    own = corrected_scoring.c.sitting_id == sitting_id
    connection.execute(delete(corrected_scoring).where(own))
    if rows := [(sitting_id, place, *each) for place, each in corrected.items()]:
        names = [column.name for column in corrected_scoring.c]
        connection.execute(
            insert(corrected_scoring), [dict(zip(names, row, strict=True)) for row in rows]
        )
