"""The bank's items and their versions, quizzes, and the teacher's corrections."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    Table,
    Text,
)

from vocabgen.store.tables import metadata

# What lists filter by. It is kept narrow, so that a scan of it is quick.
bank_items = Table(
    "bank_items",
    metadata,
    Column("id", Text, primary_key=True),
    Column("place", Integer, nullable=False, unique=True),
    Column("version", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("lemma", Text, index=True),
    Column("target", Text, index=True),
    Column("pos", Text),
    Column("level", Double),
    Column("profile", Text),
    Column("family", Text, index=True),
)

# An item's distinct words, each after a space, so that LIKE finds them by their beginning.
bank_words = Table(
    "bank_words",
    metadata,
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("words", Text, nullable=False),
)

bank_tags = Table(
    "bank_tags",
    metadata,
    Column("item_id", Text, ForeignKey("bank_items.id"), primary_key=True),
    Column("tag", Text, primary_key=True, index=True),
)

# No key points to `bank_items`, because a frozen version outlives the deletion of its item.
item_versions = Table(
    "item_versions",
    metadata,
    Column("item_id", Text, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("frozen", Boolean, nullable=False),
    Column("saved_at", Double, nullable=False),
    Column("body", Text, nullable=False),
)

item_statistics = Table(
    "item_statistics",
    metadata,
    Column("item_id", Text, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("sitting", Text, primary_key=True, index=True),
    Column("title", Text, nullable=False),
    Column("students", Integer, nullable=False),
    Column("facility", Double),
    Column("rir", Double),
    Column("difficulty", Double),
    Column("verdict", Text),
    ForeignKeyConstraint(
        ["item_id", "version"], ["item_versions.item_id", "item_versions.version"]
    ),
)

quizzes = Table(
    "quizzes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("seed", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    sqlite_autoincrement=True,
)

quiz_items = Table(
    "quiz_items",
    metadata,
    Column("quiz_id", Integer, ForeignKey("quizzes.id"), primary_key=True),
    Column("item_id", Text, ForeignKey("bank_items.id"), primary_key=True, index=True),
    Column("place", Integer, nullable=False),
)

# A quiz as it was exported: each item's version, and the order of its options, as JSON.
printings = Table(
    "printings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("quiz_id", Integer, ForeignKey("quizzes.id"), nullable=False, index=True),
    Column("letter", Text),
    Column("printed_at", Double, nullable=False),
    Column("layout", Text, nullable=False),
    sqlite_autoincrement=True,
)

corrections = Table(
    "corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("lemma", Text, nullable=False, index=True),
    Column("sense", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("value", Text, nullable=False),
    sqlite_autoincrement=True,
)
