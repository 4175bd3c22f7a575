"""The bank's items."""

from flask import Blueprint
from pydantic import Field

from vocabgen.items import MAX_TARGETS, AnyItem, Model
from vocabgen.services import bank, bank_files, editor
from vocabgen.services.bank import Page, Search, Selection, Tags
from vocabgen.store.bank import Added, Status
from vocabgen.store.bank_search import Counts, Entry, Version
from vocabgen.store.quizzes import Listed
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Upload

blueprint = Blueprint("bank", __name__, url_prefix="/bank")


class NewItems(Model):
    """Items to save."""

    items: list[AnyItem] = Field(max_length=8 * MAX_TARGETS)
    status: Status = "draft"
    tags: Tags = Field([])


class Seen(Model):
    """The revision that the client last saw. If the item has moved on, the answer is 409."""

    revision: int


class Update(Seen):
    """What to change in an entry."""

    item: AnyItem | None = Field(None, description="Measured again, and stored as a new version.")
    status: Status | None = None
    tags: Tags | None = Field(None, description="The whole list.")
    terms: editor.Terms = editor.Terms()


class Revert(Seen):
    """The version to go back to."""

    version: int


class Marking(Selection):
    """A status or tags for many items."""

    status: Status | None = None
    add_tags: Tags = Field([])
    remove_tags: Tags = Field([])


class Done(Model):
    """How many items were concerned."""

    items: int


class BankUpload(Model):
    """JSON from an export or from `generate`."""

    file: Upload
    replace: bool = Field(False, description="Where an item differs, prefer the file's form.")


@Operation(Page, takes=Search, via="query").at(blueprint, "GET", "/items")
def search_bank(search: Search) -> Page:
    """A page of the items that match, last added first."""
    return bank.search(search)


@Operation(Added, takes=NewItems).at(blueprint, "POST", "/items")
def add_items(new: NewItems) -> Added:
    """Save items. One whose id is already there is left as it is."""
    return bank.add(new.items, new.status, new.tags)


@Operation(Counts).at(blueprint, "GET", "/counts")
def count_items() -> Counts:
    """The statuses, kinds and tags in use."""
    return bank.counts()


@Operation(Entry).at(blueprint, "GET", "/items/<id>")
def get_item(id: str) -> Entry:
    """An item with its status, tags, revision and pilot statistics."""
    return bank.get(id)


@Operation(editor.Saved, takes=Update).at(blueprint, "PATCH", "/items/<id>")
def update_item(update: Update, id: str) -> editor.Saved:
    """Store an edit, a status or tags."""
    return editor.save(id, **dict(update))


@Operation(Done, takes=Seen, via="query").at(blueprint, "DELETE", "/items/<id>")
def delete_item(seen: Seen, id: str) -> Done:
    """Delete an item, from its quizzes too."""
    return Done(items=bank.delete(Selection(ids=[id[:200]], revisions={id[:200]: seen.revision})))


@Operation(list[Version]).at(blueprint, "GET", "/items/<id>/versions")
def list_versions(id: str) -> list[Version]:
    """An item's history, newest first."""
    return bank.history(id)


@Operation(Entry, takes=Revert).at(blueprint, "POST", "/items/<id>/revert")
def revert_item(revert: Revert, id: str) -> Entry:
    """Make a copy of an older version the current one."""
    return bank.revert(id, revert.revision, revert.version)


@Operation(list[Listed]).at(blueprint, "GET", "/items/<id>/quizzes")
def list_quizzes_of_item(id: str) -> list[Listed]:
    """The quizzes that hold an item."""
    return bank.quizzes_holding(id)


@Operation(Done, takes=Marking).at(blueprint, "POST", "/mark")
def mark_items(marking: Marking) -> Done:
    """Give many items a status, or add and remove tags."""
    return Done(items=bank.mark(marking, marking.status, marking.add_tags, marking.remove_tags))


@Operation(Done, takes=Selection).at(blueprint, "POST", "/delete")
def delete_items(selection: Selection) -> Done:
    """Delete many items, from their quizzes too."""
    return Done(items=bank.delete(selection))


@Operation(bank_files.Imported, takes=BankUpload, via="multipart").at(blueprint, "POST", "/import")
def import_items(upload: BankUpload) -> bank_files.Imported:
    """Add a file's items, tags, statuses and quizzes."""
    return bank_files.take_in(bank_files.read(*upload.file), replace=upload.replace)
