"""Read files, folders, pages and feeds into the library, past those that fail."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypedDict

from pydantic import Field

from vocabgen.errors import InputError, SourceError, VocabgenError
from vocabgen.items import Model
from vocabgen.passages import readers, starter
from vocabgen.passages.cleaning import clean
from vocabgen.passages.language import require_english
from vocabgen.passages.library import Library
from vocabgen.passages.readers import Text, folder
from vocabgen.services import settings
from vocabgen.store import feeds

RESERVED = ("abc", starter.COLLECTION)


class Stated(TypedDict, total=False):
    """What to record in place of what the texts state."""

    title: str | None
    source: str | None
    licence: str | None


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
    failures: list[Failure] = Field([], description="What was not added, and why.")
    passed_over: list[str] = Field([], description="A folder's files of other kinds.")
    feeds: list[str] = Field([], description="The feeds in the batch, now followed.")


class Batch:
    """Reads texts as the library asks for them, and notes each failure instead of stopping."""

    def __init__(self, collection: str, stated: Stated) -> None:
        self.collection = collection.strip()
        if self.collection.lower() in RESERVED:
            raise InputError(
                "reserved-name", f"`{self.collection}` is a built-in collection. Use another name."
            )
        self.overrides = {field: value for field, value in stated.items() if value}
        self.failures: list[Failure] = []
        self.passed_over: list[str] = []
        self.feeds: list[str] = []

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
