"""Corrections to how a sitting's items are scored."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text

from vocabgen.store.tables import metadata

corrected_scoring = Table(
    "corrected_scoring",
    metadata,
    Column("sitting_id", Text, ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("accepted", JSON, nullable=False),
    Column("dropped", Boolean, nullable=False),
    # Marking again overwrites the scores, so undoing it needs the keys that gave them.
    Column("original", JSON, nullable=False),
)
