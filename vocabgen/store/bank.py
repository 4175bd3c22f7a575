"""Saved items. Every edit adds a version, so that none is ever changed under a student."""

import re
import time
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import Field, TypeAdapter
from sqlalchemy import Connection, and_, delete, func, insert, select, update

from vocabgen.errors import InputError
from vocabgen.items import MAX_LEVEL, AnyItem, Item, Model
from vocabgen.store.batches import batches
from vocabgen.store.names import require_name
from vocabgen.store.tables.bank import bank_items, bank_tags, bank_words, item_versions

Status = Literal["draft", "approved", "rejected"]
ITEM: TypeAdapter[AnyItem] = TypeAdapter(AnyItem)
CURRENT = and_(
    item_versions.c.item_id == bank_items.c.id, item_versions.c.version == bank_items.c.version
)


class Versioned(NamedTuple):
    """An item as one of its versions has it."""

    item: AnyItem
    version: int


class Added(Model):
    """What became of the items offered to the bank, by id."""

    new: list[str] = Field([], description="Added.")
    same: list[str] = Field([], description="Already there, exactly so.")
    differing: list[str] = Field([], description="Already there in another form, which was kept.")


def add(
    connection: Connection,
    items: Iterable[AnyItem],
    status: Status = "draft",
    tags: Sequence[str] = (),
) -> Added:
    """Add the items whose ids are new. The others keep their text, status and tags."""
    added = Added()
    for batch in batches(items):
        held = {id: item for id, (item, _) in current(connection, [i.id for i in batch]).items()}
        fresh = []
        for item in batch:
            if item.id not in held:
                held[item.id] = item
                fresh.append(item)
            else:
                (added.same if held[item.id] == item else added.differing).append(item.id)
        if fresh:
            _insert(connection, fresh, status)
            added.new.extend(item.id for item in fresh)
    tag(connection, added.new, tags)
    return added


def _insert(connection: Connection, items: Sequence[AnyItem], status: Status) -> None:
    first = connection.scalar(select(func.max(bank_items.c.place))) or 0
    numbers = _add_versions(connection, items)
    placed = list(enumerate(items, first + 1))
    rows = [
        {"id": item.id, "place": place, "status": status, "version": number, "revision": number}
        | _facets(item)
        for (place, item), number in zip(placed, numbers, strict=True)
    ]
    connection.execute(insert(bank_items), rows)
    connection.execute(insert(bank_words), [{"place": n, "words": _words(i)} for n, i in placed])


def _add_versions(connection: Connection, items: Sequence[AnyItem]) -> list[int]:
    """Store a next version of each. A deleted item may have left frozen ones behind."""
    query = (
        select(item_versions.c.item_id, func.max(item_versions.c.version))
        .where(item_versions.c.item_id.in_([item.id for item in items]))
        .group_by(item_versions.c.item_id)
    )
    last = dict(connection.execute(query).all())
    numbers = [last.get(item.id, 0) + 1 for item in items]
    rows = [
        {"item_id": item.id, "version": number, "body": item.model_dump_json()}
        for item, number in zip(items, numbers, strict=True)
    ]
    connection.execute(insert(item_versions).values(frozen=False, saved_at=time.time()), rows)
    return numbers


def revise(connection: Connection, item: AnyItem) -> None:
    """Make this the current version of an item that is in the bank."""
    [number] = _add_versions(connection, [item])
    row = bank_items.c.id == item.id
    connection.execute(update(bank_items).where(row).values(version=number, **_facets(item)))
    place = select(bank_items.c.place).where(row).scalar_subquery()
    connection.execute(
        update(bank_words).where(bank_words.c.place == place).values(words=_words(item))
    )


def touch(connection: Connection, ids: Iterable[str], status: Status | None = None) -> None:
    """Count a change to these items, and give them a status if one is named."""
    values = {"revision": bank_items.c.revision + 1, **({"status": status} if status else {})}
    for batch in batches(ids):
        connection.execute(update(bank_items).where(bank_items.c.id.in_(batch)).values(values))


def tag(connection: Connection, ids: Sequence[str], tags: Iterable[str]) -> None:
    """Give each item these tags, beside those that it has."""
    for name in {name.strip() for name in tags}:
        untag(connection, ids, [name])
        for batch in batches(dict.fromkeys(ids)):
            connection.execute(insert(bank_tags), [{"item_id": id, "tag": name} for id in batch])


def untag(connection: Connection, ids: Sequence[str], tags: Iterable[str]) -> None:
    """Take these tags from each item."""
    for name in tags:
        require_name(name, "tag")
        for batch in batches(ids):
            rows = and_(bank_tags.c.item_id.in_(batch), bank_tags.c.tag == name.strip())
            connection.execute(delete(bank_tags).where(rows))


def remove(connection: Connection, ids: Iterable[str]) -> None:
    """Delete items that are in no quiz, with all but their frozen versions."""
    for batch in batches(ids):
        places = select(bank_items.c.place).where(bank_items.c.id.in_(batch))
        connection.execute(delete(bank_words).where(bank_words.c.place.in_(places)))
        connection.execute(delete(bank_tags).where(bank_tags.c.item_id.in_(batch)))
        connection.execute(delete(bank_items).where(bank_items.c.id.in_(batch)))
        connection.execute(
            delete(item_versions).where(item_versions.c.item_id.in_(batch), ~item_versions.c.frozen)
        )


def current(connection: Connection, ids: Iterable[str]) -> dict[str, Versioned]:
    """The current version of each of these ids that the bank has."""
    query = select(bank_items.c.id, bank_items.c.version, item_versions.c.body).where(CURRENT)
    return {
        id: Versioned(ITEM.validate_json(body), version)
        for batch in batches(map(storable, ids))
        for id, version, body in connection.execute(query.where(bank_items.c.id.in_(batch)))
    }


def get(connection: Connection, ids: Sequence[str]) -> list[Versioned]:
    """The current versions, in the order asked for."""
    found = current(connection, ids)
    for id in ids:
        if id not in found:
            raise missing(id)
    return [found[id] for id in ids]


def freeze(connection: Connection, ids: Sequence[str]) -> list[Versioned]:
    """The current versions, marked as given to students, so that they are kept for good."""
    found = get(connection, ids)
    for batch in batches(ids):
        given = select(bank_items.c.id).where(CURRENT).exists()
        rows = update(item_versions).where(item_versions.c.item_id.in_(batch), given)
        connection.execute(rows.values(frozen=True))
    return found


def versions(connection: Connection, wanted: Sequence[tuple[str, int]]) -> list[AnyItem]:
    """The item for each pair of id and version, in the order asked for."""
    query = select(item_versions.c.item_id, item_versions.c.version, item_versions.c.body)
    bodies = {
        (id, version): body
        for batch in batches({id for id, _ in wanted})
        for id, version, body in connection.execute(query.where(item_versions.c.item_id.in_(batch)))
    }
    for id, version in wanted:
        if (id, version) not in bodies:
            raise InputError("not-found", f"The bank has no version {version} of item `{id}`.")
    return [ITEM.validate_json(bodies[id, version]) for id, version in wanted]


def missing(id: str) -> InputError:
    """The error for an id that the bank lacks."""
    return InputError("not-found", f"The bank has no item `{storable(id)}`.")


def storable(value: str, longest: int | None = 200) -> str:
    """A value as a column holds it: PostgreSQL takes no NUL, and no long entry in an index."""
    return value.replace("\0", "").encode(errors="replace").decode()[:longest]


def words_of(text: str) -> list[str]:
    """The distinct words that a search matches."""
    return list(dict.fromkeys(re.findall(r"[^\W_]+", text.casefold())))


def _words(item: AnyItem) -> str:
    passage = [item.passage.text, item.passage.title or ""] if item.passage else []
    texts = [item.stem, *item.options, item.feedback, *passage]
    return " " + " ".join(words_of(" ".join(texts)))


def _facets(item: AnyItem) -> dict[str, Any]:
    facets = {"kind": item.kind, "family": item.family and storable(item.family)}
    if not isinstance(item, Item):
        return facets | dict.fromkeys(["lemma", "target", "pos", "level", "profile"])
    return facets | {
        "lemma": storable(item.lemma.casefold()),
        "target": storable(item.target.casefold()),
        "pos": item.pos,
        "level": min(max(item.level, 0), MAX_LEVEL),
        "profile": storable(item.profile),
    }
