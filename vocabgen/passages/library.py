"""The library: stored texts, in named collections, searched by surface form."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Row, and_, bindparam, func, select

from vocabgen.errors import InputError
from vocabgen.items import Context, Origin
from vocabgen.passages import search
from vocabgen.passages.builtin import install_builtin, restore_builtin
from vocabgen.passages.document import Document
from vocabgen.passages.indexing import FORM, INDEX_VERSION, Batch, Postings, fingerprint
from vocabgen.passages.licensing import is_open
from vocabgen.passages.shelving import CHUNKS, AddReport, chunk_document, discard, reindex, shelve
from vocabgen.passages.windows import ANY_GRADE
from vocabgen.store import settings
from vocabgen.store.database import engine, reading, writing
from vocabgen.store.names import require_name
from vocabgen.store.tables import library as tables

__all__ = ["AddReport", "CollectionStats", "Hit", "Library", "TextSummary"]

# About 400,000 words: a segment of the index, and a transaction of about a second.
_BATCH_LENGTH = 2_400_000
_CHUNK = CHUNKS.where(tables.chunks.c.id == bindparam("chunk"))
_DOCUMENTS_KEPT = 2_000
_INDEXED_AS = "library_index_version"


class Hit(NamedTuple):
    """A form at `document.text[start:end]`. The document may be one chunk of a long text."""

    document: Document
    sentence: int
    start: int
    end: int


class TextSummary(NamedTuple):
    """A stored text, without its words."""

    text_id: str
    collection: str
    title: str | None
    source: str | None
    licence: str | None
    model_written: bool
    words: int
    fk_grade: float | None


class CollectionStats(NamedTuple):
    """A collection's size, and how many of its texts are openly licensed."""

    collection: str
    texts: int
    words: int
    open_texts: int


class Library:
    """The texts in the user's database. Opening it for the first time adds the built-in news."""

    def __init__(self, *, builtin: bool = True) -> None:
        self._database = engine()
        self._refresh_index()
        if builtin:
            install_builtin(self._database)

    def add(self, texts: Iterable[tuple[str, Origin]], collection: str) -> AddReport:
        """Clean, store and index texts. One that the collection already has changes nothing.

        Whatever goes wrong with one text or with the iterable, the texts read so far are kept.
        """
        require_name(collection, "collection")
        reports = [AddReport(0, 0, 0)]
        pending: list[Document] = []
        empty: list[str] = []
        length = 0
        try:
            for text, origin in texts:
                document = Document.from_text(text, origin)
                if not FORM.search(document.text):
                    empty.append(origin.title or origin.source or "a text")
                    continue
                pending.append(document)
                length += len(document.text)
                if length >= _BATCH_LENGTH:
                    full, pending, length = pending, [], 0
                    reports.append(self._store(full, collection))
        finally:
            if pending:
                reports.append(self._store(pending, collection))
        if empty:
            raise InputError(
                "empty-text", f"There are no words in {', '.join(empty[:5])}. The rest was added."
            )
        return AddReport(*map(sum, zip(*reports, strict=True)))

    def remove(self, *, collection: str | None = None, text_id: str | None = None) -> int:
        """Delete a collection, a text from every collection, or a text from one; count them."""
        given = {tables.texts.c.collection: collection, tables.texts.c.text_id: text_id}
        conditions = [column == value for column, value in given.items() if value is not None]
        if not conditions:
            raise InputError("bad-request", "Name a collection or a text to remove.")
        with writing(self._database) as connection:
            return discard(connection, and_(*conditions))

    def restore_builtin(self) -> AddReport:
        """Bring back whatever was removed from the built-in news."""
        return restore_builtin(self._database)

    def texts(
        self, collection: str | None = None, limit: int | None = None, offset: int = 0
    ) -> list[TextSummary]:
        """Summaries, in the order that the texts were added."""
        if offset < 0 or (limit or 0) < 0:
            raise InputError("bad-request", "`limit` and `offset` cannot be negative.")
        columns = tables.texts.c
        query = select(*columns[TextSummary._fields]).order_by(columns.id)
        if collection is not None:
            query = query.where(columns.collection == collection)
        with reading(self._database) as connection:
            rows = connection.execute(query.limit(limit).offset(offset))
            return [TextSummary(*row) for row in rows]

    def collections(self) -> list[str]:
        """The names of the collections that have texts."""
        with reading(self._database) as connection:
            return sorted(connection.scalars(select(tables.segments.c.collection).distinct()))

    def stats(self) -> list[CollectionStats]:
        """Each collection's size, by name."""
        columns = tables.texts.c
        groups = (columns.collection, columns.licence)
        query = select(*groups, func.count(), func.sum(columns.words)).group_by(*groups)
        found: dict[str, CollectionStats] = {}
        with reading(self._database) as connection:
            for name, licence, texts, words in connection.execute(query):
                old = found.get(name, CollectionStats(name, 0, 0, 0))
                found[name] = CollectionStats(
                    name,
                    old.texts + texts,
                    old.words + words,
                    old.open_texts + texts * is_open(licence),
                )
        return sorted(found.values())

    def find(
        self,
        forms: Collection[str],
        *,
        collections: Sequence[str] | None = None,
        open_only: bool = False,
        grades: tuple[float, float] = ANY_GRADE,
        context: Context = "passage",
        seed: int = 0,
        limit: int | None = None,
    ) -> Iterator[Hit]:
        """Where the forms of a word or phrase occur in prose, lazily and in seeded order.

        Hits in a text's opening passage come first, since it is the surest to stand alone.
        No sentence with a window inside `grades` is missed. With one bound, a whole number, every
        hit has such a window; with others, a few may not.
        """
        forms = _normal(forms)
        with reading(self._database) as connection:
            found = search.within(
                search.candidates(connection, forms, collections), open_only, grades, context
            )
        return islice(self._hits(forms, found, seed), limit)

    def _store(self, documents: Sequence[Document], collection: str) -> AddReport:
        batch = Batch.of(documents)
        with writing(self._database) as connection:
            return shelve(connection, batch, collection)

    def _hits(self, forms: Sequence[str], found: Postings, seed: int) -> Iterator[Hit]:
        pattern = search.pattern(forms)
        load = lru_cache(maxsize=256)(self._chunk)
        seen = set()
        for chunk, index, mark in search.shuffled(found, f"{seed} {forms}"):
            document = load(chunk)
            # The chunk may have been removed, and its number reused, since the index was read.
            if document is None or fingerprint(document) != mark:
                continue
            place = (document.text_id, document.offset, index)
            # Spares a phrase the splitting of chunks in which its words are only scattered.
            if place in seen or not any(form in document.text.lower() for form in forms):
                continue
            seen.add(place)
            for sentence in document.sentences[index : index + 1]:
                for match in pattern.finditer(document.text, sentence.start, sentence.end):
                    yield Hit(document, index, *match.span())

    def _chunk(self, chunk: int) -> Document | None:
        with reading(self._database) as connection:
            row = connection.execute(_CHUNK, {"chunk": chunk}).one_or_none()
        return None if row is None else _document(row)

    def _refresh_index(self) -> None:
        """Postings count sentences, so a release that splits them otherwise must index afresh."""
        with reading(self._database) as connection:
            if settings.read(connection, _INDEXED_AS) == INDEX_VERSION:
                return
        with writing(self._database) as connection:
            if settings.read(connection, _INDEXED_AS) != INDEX_VERSION:
                reindex(connection)
                settings.write(connection, _INDEXED_AS, INDEX_VERSION)


@lru_cache(_DOCUMENTS_KEPT)
def _document(row: Row[Any]) -> Document:
    """The same document for the same row, so that its sentences and passages are found once."""
    return chunk_document(row)


def _normal(forms: Collection[str]) -> list[str]:
    spaced = {" ".join(form.lower().split()) for form in forms}
    return sorted(form for form in spaced if FORM.search(form) and form.isprintable())
