"""Bulk jobs, and the batches that workers claim."""

from sqlalchemy import Column, Double, ForeignKey, Integer, LargeBinary, Table, Text

from vocabgen.store.tables import metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("error", Text),
    Column("items", Integer, nullable=False),
    Column("progress", Double, nullable=False),
    # The request, its text's origin and its plan, as JSON.
    Column("spec", Text, nullable=False),
)

job_batches = Table(
    "job_batches",
    metadata,
    Column("job", Text, ForeignKey("jobs.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("tries", Integer, nullable=False),
    # A worker keeps pushing this forward. Once it has passed, the worker is taken for dead.
    Column("leased_until", Double, nullable=False),
    # For each target made, its profile and how many items it has, as JSON.
    Column("made", Text),
    Column("reply", LargeBinary),
)
