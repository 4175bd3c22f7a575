"""What a user can do with the library. Only `add` reads paths, so HTTP must never call it."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import PureWindowsPath
from typing import Unpack

from pydantic import Field

from vocabgen.errors import InputError
from vocabgen.items import Model, Origin
from vocabgen.passages import starter
from vocabgen.passages.library import CollectionStats, Library
from vocabgen.passages.licensing import is_open
from vocabgen.passages.readability import score
from vocabgen.services.intake import AddReport, Batch, Stated
from vocabgen.store import feeds

DEFAULT_COLLECTION = "default"

_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


class TextEntry(Origin):
    """A stored text, without its words."""

    text_id: str
    collection: str
    words: int
    fk_grade: float | None
    open: bool = Field(description="Whether its licence is an open one.")


class Listing(Model):
    """Some or all of the texts, and how many there are in all."""

    texts: list[TextEntry]
    total: int


class CollectionEntry(Model):
    """A collection's size, and how many of its texts are openly licensed."""

    collection: str
    texts: int
    words: int
    open_texts: int


class FeedEntry(Model):
    """A feed that `--source feeds` searches."""

    url: str
    collection: str


class Stats(Model):
    """The whole library."""

    texts: int
    words: int
    collections: list[CollectionEntry]
    feeds: list[FeedEntry]


class Removal(Model):
    """How many texts were deleted, and which feeds are no longer followed."""

    removed: int
    feeds: list[str] = Field([], description="The feeds no longer followed.")


def add(
    places: Iterable[str], collection: str = DEFAULT_COLLECTION, **stated: Unpack[Stated]
) -> AddReport:
    """Add files, folders, web pages and feeds. The keywords replace what the texts state."""
    batch = Batch(collection, stated)
    return batch.store(
        batch.url(place) if _URL.match(place) else batch.path(place) for place in places
    )


def add_uploads(
    files: Iterable[tuple[str, bytes]],
    collection: str = DEFAULT_COLLECTION,
    **stated: Unpack[Stated],
) -> AddReport:
    """Add files that were sent as a name and bytes. A name is never opened."""
    batch = Batch(collection, stated)
    # Some browsers send the whole path, with either kind of slash.
    return batch.store(
        batch.file(PureWindowsPath(name).name or "upload", data) for name, data in files
    )


def add_texts(
    texts: Iterable[tuple[str, Origin]],
    collection: str = DEFAULT_COLLECTION,
    **stated: Unpack[Stated],
) -> AddReport:
    """Add texts that were typed or pasted."""
    batch = Batch(collection, stated)
    return batch.store(
        batch.english(text[1].title or f"Text {number}", text)
        for number, text in enumerate(texts, 1)
    )


def add_urls(
    urls: Iterable[str], collection: str = DEFAULT_COLLECTION, **stated: Unpack[Stated]
) -> AddReport:
    """Add web pages and feeds. Anything but an http or https URL is a failure."""
    batch = Batch(collection, stated)
    return batch.store(map(batch.url, urls))


def listing(collection: str | None = None, limit: int | None = None, offset: int = 0) -> Listing:
    """The texts of one collection or of all, in the order that they were added."""
    library = _opened(collection)
    sizes = {entry.collection: entry.texts for entry in library.stats()}
    own = _starter_texts() if collection in (None, starter.COLLECTION) else []
    if collection not in (None, starter.COLLECTION, *sizes):
        raise _no_collection(str(collection), [*sizes, starter.COLLECTION])
    stored = sum(sizes.values()) if collection is None else sizes.get(collection, 0)
    texts = [
        TextEntry(**text._asdict(), open=is_open(text.licence))
        for text in library.texts(collection, limit, offset)
    ]
    # The starter passages are not in the database, and come after what is.
    return Listing(texts=(texts + own[max(0, offset - stored) :])[:limit], total=stored + len(own))


@cache
def _starter_texts() -> list[TextEntry]:
    documents = (each.document for pair in starter.pairs() for each in (pair.low, pair.high))
    return [
        TextEntry(
            **dict(document.origin),
            text_id=document.text_id,
            collection=starter.COLLECTION,
            words=document.words,
            fk_grade=score(document.sentences).fk_grade,
            open=True,
        )
        for document in documents
    ]


def stats() -> Stats:
    """Each collection's size, and the feeds that are followed."""
    own = _starter_texts()
    sizes = CollectionStats(starter.COLLECTION, len(own), sum(t.words for t in own), len(own))
    collections = [
        CollectionEntry(**each._asdict()) for each in sorted([*Library().stats(), sizes])
    ]
    return Stats(
        texts=sum(entry.texts for entry in collections),
        words=sum(entry.words for entry in collections),
        collections=collections,
        feeds=[FeedEntry(**feed._asdict()) for feed in feeds.all()],
    )


def remove(*, collection: str | None = None, text_id: str | None = None) -> Removal:
    """Delete a collection with its feeds, a text from every collection, or a text from one."""
    if collection == starter.COLLECTION:
        raise InputError(
            "reserved-name",
            "The starter passages are part of vocabgen. To leave them out of a request, "
            "name its `collections`.",
        )
    library = _opened(collection)
    removed = library.remove(collection=collection, text_id=text_id)
    if text_id is not None:
        if not removed:
            where = "the library" if collection is None else f"`{collection}`"
            raise InputError("not-found", f"There is no text `{text_id}` in {where}.")
        return Removal(removed=removed)
    dropped = [url for url, home in feeds.all() if home == collection and feeds.remove(url)]
    if not removed and not dropped:
        raise _no_collection(str(collection), library.collections())
    return Removal(removed=removed, feeds=dropped)


def remove_feed(url: str) -> Removal:
    """Stop following a feed. Its articles stay."""
    if not feeds.remove(url.strip()):
        raise InputError("not-found", f"{url} is not one of your feeds.")
    return Removal(removed=0, feeds=[url.strip()])


def restore() -> AddReport:
    """Bring back whatever was removed from the ABC news."""
    added, unchanged, words = Library(builtin=False).restore_builtin()
    return AddReport(collection="abc", added=added, unchanged=unchanged, words=words)


def _opened(collection: str | None) -> Library:
    """Work on the user's own collection need not wait for the news to be installed."""
    return Library(builtin=collection in (None, "abc"))


def _no_collection(name: str, known: Iterable[str]) -> InputError:
    return InputError(
        "not-found", f"There is no collection `{name}`. There are: {', '.join(known) or 'none'}."
    )
