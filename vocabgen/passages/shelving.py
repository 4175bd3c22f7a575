"""Write texts and their index to the database, and take them out again."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from vocabgen.items import Origin
from vocabgen.passages.document import Document
from vocabgen.passages.indexing import FORM, POSTING, Batch, invert
from vocabgen.store.tables.library import chunks, postings, segments, texts

# Small additions join the last segment until it is this full, so a search reads few rows.
SEGMENT_WORDS = 500_000
_PARAMETERS = 900

CHUNKS = select(chunks.c.id.label("chunk"), chunks.c.body, chunks.c.start, texts).join_from(
    chunks, texts
)


class AddReport(NamedTuple):
    """How many texts were new, how many were there already, and the words in the new ones."""

    added: int
    unchanged: int
    words: int


def shelve(connection: Connection, batch: Batch, collection: str) -> AddReport:
    """Store those of a batch's texts that the collection lacks."""
    seen: set[str] = set()
    for ids in _groups([text["text_id"] for text in batch.texts]):
        query = select(texts.c.text_id).where(
            texts.c.collection == collection, texts.c.text_id.in_(ids)
        )
        seen.update(connection.scalars(query))
    kept = []
    for text in batch.texts:
        kept.append(text["text_id"] not in seen)
        seen.add(text["text_id"])
    new = {number: text for number, text in enumerate(batch.texts) if kept[number]}
    report = AddReport(len(new), len(kept) - len(new), sum(text["words"] for text in new.values()))
    if not new:
        return report

    segment, is_new = _segment(connection, collection, report.words)
    first_text, first_chunk = _next_id(connection, texts), _next_id(connection, chunks)
    connection.execute(
        insert(texts).values(collection=collection, segment=segment),
        [{"id": first_text + number, **text} for number, text in new.items()],
    )
    connection.execute(
        insert(chunks),
        [
            {"id": first_chunk + number, "text": first_text + text, "start": start, "body": body}
            for number, (text, start, body) in enumerate(batch.chunks)
            if kept[text]
        ],
    )
    packed = batch.packed(first_chunk, kept)
    stored = {} if is_new else _stored(connection, segment, packed)
    merged = {form: stored.get(form, b"") + data for form, data in packed.items()}
    _rewrite(connection, segment, stored, merged)
    return report


def discard(connection: Connection, condition: ColumnElement[bool]) -> int:
    """Delete the texts that meet a condition, and say how many there were."""
    removed = 0
    touched = select(texts.c.segment, func.count()).where(condition).group_by(texts.c.segment)
    for segment, going in connection.execute(touched).all():
        here = texts.c.segment == segment
        doomed = chunks.c.text.in_(select(texts.c.id).where(here, condition))
        emptied = going == connection.scalar(select(func.count()).where(here))
        if emptied:
            connection.execute(delete(postings).where(postings.c.segment == segment))
        else:
            _unindex(connection, segment, doomed)
        connection.execute(delete(chunks).where(doomed))
        connection.execute(delete(texts).where(here, condition))
        if emptied:
            connection.execute(delete(segments).where(segments.c.id == segment))
        removed += going
    return removed


def reindex(connection: Connection) -> None:
    """Rebuild the postings from the stored chunks."""
    connection.execute(delete(postings))
    for segment in connection.scalars(select(segments.c.id)).all():
        rows = connection.execute(CHUNKS.where(texts.c.segment == segment)).all()
        forms, sizes, found = invert([chunk_document(row) for row in rows])
        found["chunk"] = np.array([row.chunk for row in rows])[found["chunk"]]
        groups = np.split(found, np.cumsum(sizes, dtype=int))
        packed = {form: group.tobytes() for form, group in zip(forms, groups, strict=False)}
        _rewrite(connection, segment, (), packed)


def chunk_document(row: Row[Any]) -> Document:
    """The document in a row of CHUNKS."""
    origin = Origin(**{name: getattr(row, name) for name in Origin.model_fields})
    return Document(row.body, row.text_id, origin, row.start, shelved=True)


def _unindex(connection: Connection, segment: int, doomed: ColumnElement[bool]) -> None:
    rows = connection.execute(select(chunks.c.id, chunks.c.body).where(doomed)).all()
    ids = np.array([row.id for row in rows])
    forms = {form for row in rows for form in FORM.findall(row.body.lower())}
    stored = _stored(connection, segment, forms)
    left = {}
    for form, data in stored.items():
        found = np.frombuffer(data, POSTING)
        left[form] = np.compress(~np.isin(found["chunk"], ids), found).tobytes()
    _rewrite(connection, segment, stored, left)


def _segment(connection: Connection, collection: str, words: int) -> tuple[int, bool]:
    """A segment with room for some words, and whether it is a new one."""
    roomy = select(func.max(segments.c.id)).where(
        segments.c.collection == collection, segments.c.words + words <= SEGMENT_WORDS
    )
    if (segment := connection.scalar(roomy)) is not None:
        connection.execute(
            update(segments).where(segments.c.id == segment).values(words=segments.c.words + words)
        )
        return segment, False
    segment = _next_id(connection, segments)
    connection.execute(insert(segments).values(id=segment, collection=collection, words=words))
    return segment, True


def _next_id(connection: Connection, table: Table) -> int:
    """Postings name their chunks, so rows are numbered here, under the writer's lock."""
    return (connection.scalar(select(func.max(table.c.id))) or 0) + 1


def _stored(connection: Connection, segment: int, forms: Collection[str]) -> dict[str, bytes]:
    query = select(postings.c.form, postings.c.sentences).where(postings.c.segment == segment)
    return {
        form: data
        for group in _groups(list(forms))
        for form, data in connection.execute(query.where(postings.c.form.in_(group)))
    }


def _rewrite(
    connection: Connection, segment: int, old: Collection[str], new: Mapping[str, bytes]
) -> None:
    if old:
        statement = delete(postings).where(
            postings.c.segment == segment, postings.c.form == bindparam("old")
        )
        connection.execute(statement, [{"old": form} for form in old])
    rows = [
        {"form": form, "segment": segment, "sentences": data} for form, data in new.items() if data
    ]
    if rows:
        connection.execute(insert(postings), rows)


def _groups(values: Sequence[str]) -> Iterator[Sequence[str]]:
    """Databases limit the parameters of one statement."""
    return (values[start : start + _PARAMETERS] for start in range(0, len(values), _PARAMETERS))
