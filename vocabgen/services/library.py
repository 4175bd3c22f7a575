"""What a user can do with the library. Only `add` reads paths, so HTTP must never call it."""

import builtins
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from pathlib import Path, PureWindowsPath

from pydantic import Field

from vocabgen.errors import InputError, SourceError, VocabgenError
from vocabgen.items import Model, Origin
from vocabgen.passages import readers, starter
from vocabgen.passages.cleaning import clean
from vocabgen.passages.language import require_english
from vocabgen.passages.library import CollectionStats, Library, is_open
from vocabgen.passages.readability import score
from vocabgen.passages.readers import Text, folder
from vocabgen.services import settings
from vocabgen.store import feeds

DEFAULT_COLLECTION = "default"
RESERVED = ("abc", starter.COLLECTION)

_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


class Failure(Model):
    """A file, line, page or text that was not added. The message names it."""

    place: str
    code: str
    message: str


class AddReport(Model):
    """What became of a batch."""

    collection: str
    added: int
    unchanged: int = Field(description="Texts that the collection already had.")
    words: int = Field(description="In the texts that were added.")
    failures: builtins.list[Failure] = Field([], description="What was not added, and why.")
    passed_over: builtins.list[str] = Field([], description="A folder's files of other kinds.")
    feeds: builtins.list[str] = Field([], description="The feeds in the batch, now followed.")


class TextEntry(Origin):
    """A stored text, without its words."""

    text_id: str
    collection: str
    words: int
    fk_grade: float | None
    open: bool = Field(description="Whether its licence is an open one.")


class Listing(Model):
    """Some or all of the texts, and how many there are in all."""

    texts: builtins.list[TextEntry]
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
    collections: builtins.list[CollectionEntry]
    feeds: builtins.list[FeedEntry]


class Removal(Model):
    """How many texts were deleted, and which feeds are no longer followed."""

    removed: int
    feeds: builtins.list[str] = Field([], description="The feeds no longer followed.")


def add(
    places: Iterable[str],
    collection: str = DEFAULT_COLLECTION,
    *,
    title: str | None = None,
    source: str | None = None,
    licence: str | None = None,
) -> AddReport:
    """Add files, folders, web pages and feeds. The keywords replace what the texts state."""
    batch = _Batch(collection, title, source, licence)
    return batch.store(
        batch.url(place) if _URL.match(place) else batch.path(place) for place in places
    )


def add_uploads(
    files: Iterable[tuple[str, bytes]],
    collection: str = DEFAULT_COLLECTION,
    *,
    title: str | None = None,
    source: str | None = None,
    licence: str | None = None,
) -> AddReport:
    """Add files that were sent as a name and bytes. A name is never opened."""
    batch = _Batch(collection, title, source, licence)
    # Some browsers send the whole path, with either kind of slash.
    return batch.store(
        batch.file(PureWindowsPath(name).name or "upload", data) for name, data in files
    )


def add_texts(
    texts: Iterable[tuple[str, Origin]],
    collection: str = DEFAULT_COLLECTION,
    *,
    title: str | None = None,
    source: str | None = None,
    licence: str | None = None,
) -> AddReport:
    """Add texts that were typed or pasted."""
    batch = _Batch(collection, title, source, licence)
    return batch.store(
        batch.english(text[1].title or f"Text {number}", text)
        for number, text in enumerate(texts, 1)
    )


def add_urls(
    urls: Iterable[str],
    collection: str = DEFAULT_COLLECTION,
    *,
    title: str | None = None,
    source: str | None = None,
    licence: str | None = None,
) -> AddReport:
    """Add web pages and feeds. Anything but an http or https URL is a failure."""
    batch = _Batch(collection, title, source, licence)
    return batch.store(map(batch.url, urls))


def list(collection: str | None = None, limit: int | None = None, offset: int = 0) -> Listing:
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
def _starter_texts() -> builtins.list[TextEntry]:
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


class _Batch:
    """Reads texts as the library asks for them, and notes each failure instead of stopping."""

    def __init__(
        self, collection: str, title: str | None, source: str | None, licence: str | None
    ) -> None:
        self.collection = collection.strip()
        if self.collection.lower() in RESERVED:
            raise InputError(
                "reserved-name", f"`{self.collection}` is a built-in collection. Use another name."
            )
        stated = {"title": title, "source": source, "licence": licence}
        self.overrides = {field: value for field, value in stated.items() if value}
        self.failures: builtins.list[Failure] = []
        self.passed_over: builtins.list[str] = []
        self.feeds: builtins.list[str] = []

    def store(self, parts: Iterable[Iterable[Text]]) -> AddReport:
        texts = (
            (text, origin.model_copy(update=self.overrides))
            for text, origin in chain.from_iterable(parts)
        )
        added, unchanged, words = Library(builtin=False).add(texts, self.collection)
        return AddReport(
            collection=self.collection,
            added=added,
            unchanged=unchanged,
            words=words,
            failures=self.failures,
            passed_over=self.passed_over,
            feeds=self.feeds,
        )

    def fail(self, place: str, error: VocabgenError) -> None:
        self.failures.append(
            Failure(place=_shown(place), code=error.code, message=_shown(error.message))
        )

    def path(self, place: str) -> Iterator[Text]:
        # Unlike Path's own test, this takes "" for no folder, and cannot raise.
        if not os.path.isdir(place):  # noqa: PTH112
            yield from self._stored_file(Path(place))
            return
        paths = []
        for path in folder.files(Path(place), partial(self.fail, place)):
            if path.suffix.lower() in readers.FORMATS and not path.is_fifo():
                paths.append(path)
            else:
                self.passed_over.append(_shown(str(path.relative_to(place))))
        if not paths:
            kinds = " ".join(readers.FORMATS)
            self.fail(place, InputError("empty-folder", f"{place} has no file ending in {kinds}."))
        for path in paths:
            yield from self._stored_file(path)

    def _stored_file(self, path: Path) -> Iterator[Text]:
        try:
            data = readers.load(path)
        except InputError as error:
            self.fail(str(path), error)
        else:
            yield from self.file(_shown(path.name), data, str(path))

    def file(self, name: str, data: bytes, place: str | None = None) -> Iterator[Text]:
        place = place or name
        try:
            texts = readers.read(name, data, partial(self.fail, place))
        except InputError as error:
            self.fail(place, error)
            return
        for number, text in enumerate(texts, 1):
            label = name if len(texts) == 1 else f"{name}, {text[1].title or f'text {number}'}"
            yield from self.english(label, text, place)

    def url(self, url: str) -> Iterator[Text]:
        from vocabgen.passages.online import feeds as online_feeds
        from vocabgen.passages.online import pages

        url, policy = url.strip(), settings.load().policy
        texts: Iterable[Text]
        try:
            page = pages.download(url, policy)
            if pages.is_feed(page):
                entries = online_feeds.entries(url, page, self.fail)
                texts = online_feeds.articles(url, entries, policy, self.fail)
                feeds.save(url, self.collection)
                self.feeds.append(url)
            else:
                texts = pages.texts(url, page, partial(self.fail, url))
        except (InputError, SourceError) as error:
            self.fail(url, error)
            return
        for text in texts:
            yield from self.english(text[1].source or url, text)

    def english(self, label: str, text: Text, place: str | None = None) -> Iterator[Text]:
        try:
            # Cleaning can leave nothing of a short text.
            require_english(text[0] if len(text[0]) > 1000 else clean(text[0]).text)
        except InputError as error:
            self.fail(place or label, InputError(error.code, f"{label}: {error.message}"))
        else:
            yield text


def _shown(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which cannot be stored or printed."""
    return text.encode(errors="replace").decode()
