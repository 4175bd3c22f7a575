"""What a teacher has corrected, by lemma and sense."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field
from sqlalchemy import Connection, delete, insert, select

from vocabgen.items import Item, Model, Pos
from vocabgen.store.bank import storable
from vocabgen.store.batches import batches
from vocabgen.store.tables.bank import corrections

Kind = Literal["sentence", "key", "item", "rejected-key", "rejected-distractor"]


class Correction(Model):
    """One thing to do differently next time."""

    id: int = 0
    kind: Kind
    lemma: str
    pos: Pos
    sense: str
    definition: str
    word: str | None = Field(None, description="The key to use, or the option to avoid: a lemma.")
    item: Item = Field(description="The item that the teacher corrected or wrote.")


def add(connection: Connection, correction: Correction) -> int:
    """Store a correction, and return its id."""
    values = {
        "lemma": storable(correction.lemma),
        "sense": storable(correction.sense),
        "kind": correction.kind,
        "value": correction.model_dump_json(exclude={"id"}),
    }
    id: int = connection.scalar(insert(corrections).values(values).returning(corrections.c.id))
    return id


def lemmas(connection: Connection) -> set[str]:
    """The words that have any."""
    return set(connection.scalars(select(corrections.c.lemma).distinct()))


def find(connection: Connection, lemma: str | None = None) -> list[Correction]:
    """Those for one lemma, or all, newest first."""
    query = select(corrections.c.id, corrections.c.value).order_by(corrections.c.id.desc())
    if lemma is not None:
        query = query.where(corrections.c.lemma == storable(lemma))
    return [
        Correction.model_validate_json(value).model_copy(update={"id": id})
        for id, value in connection.execute(query)
    ]


def remove(connection: Connection, ids: Iterable[int]) -> int:
    """Delete corrections, and say how many there were."""
    return sum(
        connection.execute(delete(corrections).where(corrections.c.id.in_(batch))).rowcount
        for batch in batches(id for id in ids if 0 < id < 2**31)
    )
