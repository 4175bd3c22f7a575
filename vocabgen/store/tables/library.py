"""The library's texts and index, graded lists, feeds, fetched pages and settings."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from vocabgen.store.tables import metadata

texts = Table(
    "texts",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("collection", Text, nullable=False),
    Column("text_id", Text, nullable=False),
    Column("title", Text),
    Column("source", Text),
    Column("licence", Text),
    Column("model_written", Boolean, nullable=False),
    Column("words", Integer, nullable=False),
    Column("fk_grade", Double),
    Column("segment", Integer, ForeignKey("segments.id"), nullable=False, index=True),
    UniqueConstraint("text_id", "collection"),
)

# A text's cleaned words, in pieces short enough to split into sentences for a single hit.
chunks = Table(
    "chunks",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("text", Integer, ForeignKey("texts.id"), nullable=False, index=True),
    Column("start", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

# The index is cut into segments, so that adding or removing a text rewrites only a part of it.
segments = Table(
    "segments",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("collection", Text, nullable=False),
    Column("words", Integer, nullable=False),
)

# For each surface form, the sentences of a segment that hold it, as a packed array.
postings = Table(
    "postings",
    metadata,
    Column("form", Text, primary_key=True),
    Column("segment", Integer, ForeignKey("segments.id"), primary_key=True, index=True),
    Column("sentences", LargeBinary, nullable=False),
)

graded_words = Table(
    "graded_words",
    metadata,
    Column("list_name", Text, primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("lemma", Text, nullable=False),
    Column("pos", Text),
    Column("level", Double, nullable=False),
)

feeds = Table(
    "feeds",
    metadata,
    Column("url", Text, primary_key=True),
    Column("collection", Text, nullable=False),
)

fetched_pages = Table(
    "fetched_pages",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
    Column("fetched_at", Double, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
