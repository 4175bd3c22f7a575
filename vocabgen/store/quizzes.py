"""Ordered sets of the bank's items. A quiz always shows its items' current versions."""

from collections.abc import Iterable, Sequence

from pydantic import Field
from sqlalchemy import Connection, delete, func, insert, select, update

from vocabgen.errors import InputError, LimitError
from vocabgen.items import MAX_TARGETS, AnyItem, ItemSet, Model
from vocabgen.seeds import seed_or_drawn
from vocabgen.store import bank
from vocabgen.store.batches import batches
from vocabgen.store.names import require_name
from vocabgen.store.tables.bank import printings, quiz_items, quizzes

MAX_ITEMS = MAX_TARGETS
MAX_ID = 2**31 - 1


class Quiz(ItemSet):
    """A quiz with its items, in the teacher's order."""

    id: int
    title: str
    revision: int = Field(description="Rises with each change to the title or the list.")
    seed: int = Field(description="Fixes the shuffles of versions A and B.")

    @property
    def ids(self) -> list[str]:
        """The ids of its items."""
        return [item.id for item in self.items]


class Listed(Model):
    """A quiz, as a list shows it."""

    id: int
    title: str
    revision: int
    size: int


def create(connection: Connection, title: str, ids: Sequence[str], seed: int | None = None) -> Quiz:
    """Make a quiz of items that are in the bank."""
    require_name(title, "quiz")
    seed = seed_or_drawn(seed)
    values = {"title": title.strip(), "seed": seed, "revision": 1}
    id = connection.execute(insert(quizzes).values(values).returning(quizzes.c.id)).scalar_one()
    return Quiz(id=id, title=title.strip(), seed=seed, revision=1, items=_fill(connection, id, ids))


def get(connection: Connection, id: int) -> Quiz:
    """A quiz, or an InputError if there is none."""
    query = select(quizzes).where(quizzes.c.id == id)
    row = connection.execute(query).first() if 0 < id <= MAX_ID else None
    if row is None:
        raise InputError("not-found", f"There is no quiz {id}.")
    listed = select(quiz_items.c.item_id).where(quiz_items.c.quiz_id == id)
    ids = connection.scalars(listed.order_by(quiz_items.c.place)).all()
    return Quiz(**row._asdict(), items=[item for item, _ in bank.get(connection, ids)])


def listing(connection: Connection, holding: str | None = None) -> list[Listed]:
    """Every quiz, or those that hold an item, newest first."""
    own = quiz_items.c.quiz_id == quizzes.c.id
    size = select(func.count()).where(own).scalar_subquery().label("size")
    query = select(quizzes.c.id, quizzes.c.title, quizzes.c.revision, size)
    if holding is not None:
        query = query.where(select(quiz_items).where(own, quiz_items.c.item_id == holding).exists())
    rows = connection.execute(query.order_by(quizzes.c.id.desc()))
    return [Listed(**row._asdict()) for row in rows]


def outlines(connection: Connection) -> dict[int, tuple[str, int, list[str]]]:
    """Every quiz's title, seed and item ids, oldest first."""
    query = select(quizzes, quiz_items.c.item_id).outerjoin(quiz_items)
    found: dict[int, tuple[str, int, list[str]]] = {}
    for row in connection.execute(query.order_by(quizzes.c.id, quiz_items.c.place)):
        ids = found.setdefault(row.id, (row.title, row.seed, []))[2]
        ids.extend(filter(None, [row.item_id]))
    return found


def rewrite(connection: Connection, id: int, title: str, ids: Sequence[str]) -> None:
    """Give a quiz this title and these items."""
    require_name(title, "quiz")
    values = {"title": title.strip(), "revision": quizzes.c.revision + 1}
    connection.execute(update(quizzes).where(quizzes.c.id == id).values(values))
    connection.execute(delete(quiz_items).where(quiz_items.c.quiz_id == id))
    _fill(connection, id, ids)


def withdraw(connection: Connection, ids: Iterable[str]) -> None:
    """Take items out of every quiz."""
    for batch in batches(ids):
        held = quiz_items.c.item_id.in_(batch)
        changed = quizzes.c.id.in_(select(quiz_items.c.quiz_id).where(held))
        connection.execute(update(quizzes).where(changed).values(revision=quizzes.c.revision + 1))
        connection.execute(delete(quiz_items).where(held))


def remove(connection: Connection, id: int) -> None:
    """Delete a quiz and the record of its printings. Its items stay in the bank."""
    connection.execute(delete(printings).where(printings.c.quiz_id == id))
    connection.execute(delete(quiz_items).where(quiz_items.c.quiz_id == id))
    connection.execute(delete(quizzes).where(quizzes.c.id == id))


def require_one_of_each_family(items: Sequence[AnyItem]) -> None:
    """Raise an InputError if one item would give another away."""
    first: dict[str, int] = {}
    for number, item in enumerate(items, 1):
        if item.family and first.setdefault(item.family, number) != number:
            raise InputError(
                "same-family",
                f"Items {first[item.family]} and {number} are variants of one question. "
                "A quiz takes one item of a family, so leave one out.",
            )


def _fill(connection: Connection, id: int, ids: Sequence[str]) -> list[AnyItem]:
    ids = list(dict.fromkeys(ids))
    if len(ids) > MAX_ITEMS:
        raise LimitError("too-large", f"A quiz holds at most {MAX_ITEMS:,} items. Split it.")
    items = [item for item, _ in bank.get(connection, ids)]
    require_one_of_each_family(items)
    for batch in batches(enumerate(ids)):
        rows = [{"quiz_id": id, "item_id": item_id, "place": place} for place, item_id in batch]
        connection.execute(insert(quiz_items), rows)
    return items
