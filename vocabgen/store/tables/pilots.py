"""Pilots. Their forms are quizzes and their answers are sittings, which outlive them."""

from sqlalchemy import JSON, Column, Double, Table, Text

from vocabgen.store.tables import metadata

pilots = Table(
    "pilots",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", Double, nullable=False),
    # The brief, the forms as they were planned, and the report's settings.
    Column("body", JSON, nullable=False),
)
