"""Save, find, change and delete the items of the bank."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator
from sqlalchemy import Connection

from vocabgen.errors import ConflictError, InputError
from vocabgen.items import AnyItem, Model, Word
from vocabgen.store import bank, bank_search, item_statistics, quizzes
from vocabgen.store.bank import Added, Status
from vocabgen.store.bank_search import Counts, Entry, Filter, Version
from vocabgen.store.database import reading, writing
from vocabgen.store.item_statistics import Statistics

MAX_IDS = 100_000
Tags = Annotated[list[Word], Field(max_length=50)]


class Search(Filter):
    """A filter, and which page of its matches to show."""

    page: int = Field(1, ge=1, description="Past the end, the last page is shown.")
    per_page: int = Field(25, ge=1, le=500)

    @model_validator(mode="before")
    @classmethod
    def _blank_numbers(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value not in ("", None)}


class Page(Model):
    """Some of a search's matches, last added first."""

    total: int
    page: int
    pages: int
    entries: list[Entry]


class Selection(Model):
    """Some of the bank's items: those named, or all that match a filter."""

    ids: list[Word] | None = Field(None, max_length=MAX_IDS)
    filter: Filter | None = Field(None, description="An empty one selects the whole bank.")
    revisions: dict[str, int] = Field(
        {}, description="By id. If any has moved on, nothing is done."
    )

    @field_validator("ids")
    @classmethod
    def _once_each(cls, ids: list[str] | None) -> list[str] | None:
        return ids and list(dict.fromkeys(ids))

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.ids is None) == (self.filter is None):
            raise ValueError("give either `ids` or `filter`")
        return self

    def resolve(self, connection: Connection) -> list[str]:
        """The ids, which all exist and are at the revisions given."""
        now = bank_search.revisions(connection, [*(self.ids or ()), *self.revisions])
        for id in (*(self.ids or ()), *self.revisions):
            if id not in now:
                raise bank.missing(id)
            if self.revisions.get(id, now[id]) != now[id]:
                raise ConflictError(
                    "conflict",
                    f"Item `{id}` was changed elsewhere. Reload it, then make your change again.",
                )
        return self.ids or (bank_search.matching(connection, self.filter) if self.filter else [])


def add(items: Iterable[AnyItem], status: Status = "draft", tags: Sequence[str] = ()) -> Added:
    """Save the items whose ids are new, and say what became of each."""
    with writing() as connection:
        return bank.add(connection, items, status, tags)


def search(wanted: Search) -> Page:
    """One page of the items that match."""
    with reading() as connection:
        total = bank_search.count(connection, wanted)
        pages = max(1, math.ceil(total / wanted.per_page))
        page = min(wanted.page, pages)
        offset = (page - 1) * wanted.per_page
        ids = bank_search.newest(connection, wanted, offset, wanted.per_page) if total else []
        entries = bank_search.entries(connection, ids)
    return Page(total=total, page=page, pages=pages, entries=entries)


def ids_of(selection: Selection) -> list[str]:
    """The ids selected: as given, or in the order added."""
    with reading() as connection:
        return selection.resolve(connection)


def counts() -> Counts:
    """The statuses, kinds and tags in use."""
    with reading() as connection:
        return bank_search.counts(connection)


def get(id: str) -> Entry:
    """One item, with its status, tags and statistics."""
    with reading() as connection:
        return _entry(connection, id)


def history(id: str) -> list[Version]:
    """An item's versions, newest first. A deleted item has only its frozen ones."""
    with reading() as connection:
        if versions := bank_search.history(connection, id):
            return versions
    raise bank.missing(id)


def quizzes_holding(id: str) -> list[quizzes.Listed]:
    """The quizzes that an edit or a deletion would reach."""
    with reading() as connection:
        return quizzes.listing(connection, _entry(connection, id).item.id)


def update(
    id: str,
    revision: int,
    item: AnyItem | None = None,
    status: Status | None = None,
    tags: Sequence[str] | None = None,
) -> Entry:
    """Store a new version as it is given, a status or a list of tags.

    `editor.save` checks and measures an item first.
    """
    if item and item.id != id:
        raise InputError("bad-request", f"An item keeps its id: `{item.id}` cannot replace it.")
    with writing() as connection:
        Selection(ids=[bank.storable(id)], revisions={id: revision}).resolve(connection)
        entry = _entry(connection, id)
        if item and item != entry.item:
            revise(connection, item, entry.item)
        if tags is not None:
            bank.untag(connection, [id], entry.tags)
            bank.tag(connection, [id], tags)
        bank.touch(connection, [id], status)
        return _entry(connection, id)


def revise(connection: Connection, item: AnyItem, before: AnyItem) -> None:
    """Add a version, unless it would bring two of one family together in a quiz."""
    bank.revise(connection, item)
    if item.family and item.family != before.family:
        for quiz in quizzes.listing(connection, item.id):
            quizzes.require_one_of_each_family(quizzes.get(connection, quiz.id).items)


def revert(id: str, revision: int, version: int) -> Entry:
    """Undo: make a new version that is a copy of an older one."""
    with reading() as connection:
        [item] = bank.versions(connection, [(bank.storable(id), version)])
    return update(id, revision, item)


def mark(
    selection: Selection,
    status: Status | None = None,
    add_tags: Sequence[str] = (),
    remove_tags: Sequence[str] = (),
) -> int:
    """Give many items a status, or add and remove tags. Returns how many they were."""
    with writing() as connection:
        ids = selection.resolve(connection)
        bank.untag(connection, ids, remove_tags)
        bank.tag(connection, ids, add_tags)
        bank.touch(connection, ids, status)
    return len(ids)


def delete(selection: Selection) -> int:
    """Delete items, from their quizzes too. Versions that students were given are kept."""
    with writing() as connection:
        ids = selection.resolve(connection)
        quizzes.withdraw(connection, ids)
        bank.remove(connection, ids)
    return len(ids)


def record_statistics(
    sitting: str, title: str, results: Mapping[tuple[str, int], Statistics], *, simulated: bool
) -> None:
    """Keep a sitting's results with the versions answered, or with none, drop its old ones.

    Simulated students say nothing about an item, so their results are not kept.
    """
    with writing() as connection:
        item_statistics.record(connection, sitting, title, {} if simulated else results)


def _entry(connection: Connection, id: str) -> Entry:
    if found := bank_search.entries(connection, [id]):
        return found[0]
    raise bank.missing(id)
