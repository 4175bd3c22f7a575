"""The bank as JSON: out with its tags, statuses and quizzes, and in again."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from pydantic import ConfigDict, Field, ValidationError
from sqlalchemy import Connection

from vocabgen.errors import InputError
from vocabgen.items import AnyItem, ItemSet, Model, Word
from vocabgen.passages.readers.decoding import decode
from vocabgen.passages.readers.sizes import require_size
from vocabgen.services.bank import Selection, revise
from vocabgen.services.quizzes import Ids
from vocabgen.store import bank, bank_search, quizzes
from vocabgen.store.bank import Added, Status
from vocabgen.store.database import reading, writing
from vocabgen.versions import refuse_later

FORMAT_VERSION = 1
MAX_FILE_BYTES = 500_000_000


class Marks(Model):
    """What the teacher has said of an item."""

    status: Status = "draft"
    tags: list[Word] = Field([])


class SavedQuiz(Model):
    """A quiz. With its seed, versions A and B come out the same anywhere."""

    title: Word
    seed: int = Field(ge=0, le=quizzes.MAX_ID)
    ids: Ids


class BankFile(ItemSet):
    """Items, their marks by id, and the quizzes made of them alone."""

    # A `generate` reply is read as one of these, without its `skipped` and `seed`.
    model_config = ConfigDict(extra="ignore")

    items: list[AnyItem] = Field(fail_fast=True)
    format: Literal["vocabgen-bank"] = "vocabgen-bank"
    format_version: int = Field(FORMAT_VERSION, le=FORMAT_VERSION)
    marks: dict[str, Marks] = Field({})
    quizzes: list[SavedQuiz] = Field([], fail_fast=True)


class Imported(Added):
    """What an import did."""

    replaced: list[str] = Field([], description="Given the file's form, as a new version.")
    quizzes: list[int] = Field([], description="The ids of the quizzes made.")


def export(selection: Selection, quiz: int | None = None) -> BankFile:
    """The items selected, with one quiz, or else each quiz that lies wholly among them."""
    with reading() as connection:
        entries = bank_search.entries(connection, selection.resolve(connection))
        whole_bank = selection.filter == bank_search.Filter()
        outlines = quizzes.outlines(connection)
    marks = {entry.item.id: Marks(status=entry.status, tags=entry.tags) for entry in entries}
    saved = [
        SavedQuiz(title=title, seed=seed, ids=ids)
        for id, (title, seed, ids) in outlines.items()
        if (id == quiz if quiz else (ids or whole_bank) and marks.keys() >= set(ids))
    ]
    return BankFile(items=[entry.item for entry in entries], marks=marks, quizzes=saved)


def read(name: str, data: bytes) -> BankFile:
    """A file of the bank's, or any JSON that vocabgen wrote with `items` in it."""
    require_size(name, len(data), MAX_FILE_BYTES)
    try:
        return BankFile.model_validate_json(decode(data))
    except ValidationError as error:
        refuse_later(name, error)
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(
            "bad-file",
            f"{name} is not JSON with items as vocabgen writes them "
            f"({f'`{place}`: ' if place else ''}{fault['msg']}). Export it with the format json.",
        ) from None


def take_in(file: BankFile, tags: Sequence[str] = (), *, replace: bool = False) -> Imported:
    """Add all of a file or, on a fault, none. Items already here keep their status.

    One that differs keeps its text too, unless `replace` makes the file's a new version of it.
    """
    items = {item.id: item for item in file.items}
    if twice := [item.id for item in file.items if item != items[item.id]]:
        raise InputError("bad-file", f"Two different items have the id `{twice[0]}`. Change one.")
    marks = {id: file.marks.get(id, Marks()) for id in items}
    with writing() as connection:
        added = bank.add(connection, items.values())
        replaced = added.differing if replace else []
        for id, (before, _) in bank.current(connection, replaced).items():
            revise(connection, items[id], before)
        _mark(connection, marks, added.new, [*added.same, *replaced], tags)
        made = _add_quizzes(connection, file.quizzes)
    differing = [] if replace else added.differing
    return Imported(
        new=added.new, same=added.same, differing=differing, replaced=replaced, quizzes=made
    )


def _mark(
    connection: Connection,
    marks: dict[str, Marks],
    new: list[str],
    old: list[str],
    tags: Sequence[str],
) -> None:
    by_status: defaultdict[Status, list[str]] = defaultdict(list)
    by_tag = defaultdict(list)
    for id in new:
        by_status[marks[id].status].append(id)
    for id in (*new, *old):
        for tag in (*marks[id].tags, *tags):
            by_tag[tag].append(id)
    for status, ids in by_status.items():
        bank.touch(connection, ids, status)
    for tag, ids in by_tag.items():
        bank.tag(connection, ids, [tag])
    bank.touch(connection, old)


def _add_quizzes(connection: Connection, saved: list[SavedQuiz]) -> list[int]:
    held = list(quizzes.outlines(connection).values()) if saved else []
    return [
        quizzes.create(connection, quiz.title, quiz.ids, quiz.seed).id
        for quiz in saved
        if (quiz.title, quiz.seed, quiz.ids) not in held
    ]
