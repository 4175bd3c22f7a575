"""Find the bank's items, and read them with their status, tags and statistics."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, field_validator
from sqlalchemy import ColumnElement, Connection, exists, false, func, or_, select

from vocabgen.items import AnyItem, Model, Pos, Word, level_range
from vocabgen.store import bank, item_statistics
from vocabgen.store.bank import Status, storable
from vocabgen.store.batches import batches
from vocabgen.store.tables.bank import bank_items, bank_tags, bank_words, item_versions


class Filter(Model):
    """What an item must match. An empty field matches all."""

    word: Word | None = Field(None, description="The beginning of the target or its lemma.")
    text: Word | None = Field(
        None, description="Words, or their beginnings, in the passage, stem, options or feedback."
    )
    kind: Literal["vocabulary", "figural", "template", "written"] | None = None
    status: Status | None = None
    tag: Word | None = None
    level: str | None = Field(None, description="`4`, or `3-6`.")
    profile: Annotated[str, StringConstraints(pattern="^[LHXlhx]{3}$")] | None = Field(
        None, description="Three letters, in which X matches any."
    )
    pos: Pos | None = None
    family: Word | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _blank_is_absent(cls, value: object) -> object:
        # A form sends its empty fields too.
        return (storable(value.strip(), None) or None) if isinstance(value, str) else value

    @field_validator("level")
    @classmethod
    def _level_range(cls, value: str | None) -> str | None:
        return None if value is None else level_range(value)


class Entry(Model):
    """An item in the bank."""

    item: AnyItem
    status: Status
    tags: list[str]
    version: int
    revision: int = Field(description="Rises with every change. Send it back with the next one.")
    statistics: list[item_statistics.Result] = Field(description="By version and sitting.")


class Version(Model):
    """One saved state of an item."""

    version: int
    saved_at: float = Field(description="Seconds since 1970.")
    frozen: bool = Field(description="Given to students, so kept even if the item is deleted.")
    item: AnyItem


class Counts(Model):
    """How many items there are of each status and kind, and with each tag."""

    total: int
    statuses: dict[str, int]
    kinds: dict[str, int]
    tags: dict[str, int]


def count(connection: Connection, wanted: Filter) -> int:
    """How many items match."""
    query = select(func.count()).select_from(bank_items).where(*_conditions(wanted))
    return connection.execute(query).scalar_one()


def newest(connection: Connection, wanted: Filter, offset: int, limit: int) -> list[str]:
    """A page of the matching ids, last added first."""
    query = select(bank_items.c.id).where(*_conditions(wanted)).order_by(bank_items.c.place.desc())
    return list(connection.scalars(query.offset(offset).limit(limit)))


def matching(connection: Connection, wanted: Filter) -> list[str]:
    """Every matching id, in the order added."""
    query = select(bank_items.c.id).where(*_conditions(wanted)).order_by(bank_items.c.place)
    return list(connection.scalars(query))


def entries(connection: Connection, ids: Sequence[str]) -> list[Entry]:
    """The entries for those of some ids that the bank has, in the same order."""
    found: dict[str, Entry] = {}
    columns = (bank_items.c[name] for name in ("id", "status", "version", "revision"))
    query = select(*columns, item_versions.c.body).where(bank.CURRENT)
    for batch in batches(map(storable, ids)):
        tags, statistics = defaultdict(list), item_statistics.of(connection, batch)
        for id, tag in connection.execute(select(bank_tags).where(bank_tags.c.item_id.in_(batch))):
            tags[id].append(tag)
        for row in connection.execute(query.where(bank_items.c.id.in_(batch))):
            found[row.id] = Entry(
                item=bank.ITEM.validate_json(row.body),
                status=row.status,
                tags=sorted(tags[row.id]),
                version=row.version,
                revision=row.revision,
                statistics=statistics.get(row.id, []),
            )
    return [found[id] for id in ids if id in found]


def revisions(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    """The revision of each of these ids that the bank has."""
    query = select(bank_items.c.id, bank_items.c.revision)
    return {
        id: revision
        for batch in batches(map(storable, ids))
        for id, revision in connection.execute(query.where(bank_items.c.id.in_(batch)))
    }


def history(connection: Connection, id: str) -> list[Version]:
    """An item's versions, newest first."""
    query = select(item_versions).where(item_versions.c.item_id == storable(id))
    return [
        Version(
            version=row.version,
            saved_at=row.saved_at,
            frozen=row.frozen,
            item=bank.ITEM.validate_json(row.body),
        )
        for row in connection.execute(query.order_by(item_versions.c.version.desc()))
    ]


def counts(connection: Connection) -> Counts:
    """What there is to filter by."""

    def by(column: ColumnElement[Any]) -> dict[str, int]:
        rows = connection.execute(select(column, func.count()).group_by(column))
        return dict(sorted((name, size) for name, size in rows))

    statuses = by(bank_items.c.status)
    kinds, tags = by(bank_items.c.kind), by(bank_tags.c.tag)
    return Counts(total=sum(statuses.values()), statuses=statuses, kinds=kinds, tags=tags)


def _conditions(wanted: Filter) -> list[ColumnElement[bool]]:
    row = bank_items.c
    exact = {name: getattr(wanted, name) for name in ("kind", "status", "pos", "family")}
    found = [row[name] == value for name, value in exact.items() if value]
    if wanted.word:
        word = wanted.word.casefold()
        found.append(or_(*(c.startswith(word, autoescape=True) for c in (row.lemma, row.target))))
    if wanted.tag:
        found.append(row.id.in_(select(bank_tags.c.item_id).where(bank_tags.c.tag == wanted.tag)))
    if wanted.level:
        # A phrase's level is a mean, and counts as the nearest whole one.
        lowest, highest = map(int, wanted.level.split("-"))
        found += [row.level >= lowest - 0.5, row.level < highest + 0.5]
    if wanted.profile:
        found.append(row.profile.like(wanted.profile.upper().replace("X", "_")))
    if words := bank.words_of(wanted.text or ""):
        # A pattern that begins with a space is tried at every word, so a quicker one goes first.
        holds = (bank_words.c.words.like(f"%{gap}{word}%") for gap in ("", " ") for word in words)
        # Unlike IN, EXISTS lets the search stop when a page is full.
        found.append(exists().where(bank_words.c.place == row.place, *holds))
    elif wanted.text:
        # Signs alone are not searched for, and must not select everything for a deletion.
        found.append(false())
    return found
