"""Create the library, graded lists, feeds, fetched pages and settings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "segments",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("collection", sa.Text, nullable=False),
        sa.Column("words", sa.Integer, nullable=False),
    )
    op.create_table(
        "texts",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("collection", sa.Text, nullable=False),
        sa.Column("text_id", sa.Text, nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("source", sa.Text),
        sa.Column("licence", sa.Text),
        sa.Column("model_written", sa.Boolean, nullable=False),
        sa.Column("words", sa.Integer, nullable=False),
        sa.Column("fk_grade", sa.Double),
        sa.Column("segment", sa.Integer, sa.ForeignKey("segments.id"), nullable=False, index=True),
        sa.UniqueConstraint("text_id", "collection"),
    )
    op.create_table(
        "chunks",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("text", sa.Integer, sa.ForeignKey("texts.id"), nullable=False, index=True),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "postings",
        sa.Column("form", sa.Text, primary_key=True),
        sa.Column(
            "segment", sa.Integer, sa.ForeignKey("segments.id"), primary_key=True, index=True
        ),
        sa.Column("sentences", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "graded_words",
        sa.Column("list_name", sa.Text, primary_key=True),
        sa.Column("place", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("lemma", sa.Text, nullable=False),
        sa.Column("pos", sa.Text),
        sa.Column("level", sa.Double, nullable=False),
    )
    op.create_table(
        "feeds",
        sa.Column("url", sa.Text, primary_key=True),
        sa.Column("collection", sa.Text, nullable=False),
    )
    op.create_table(
        "fetched_pages",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("fetched_at", sa.Double, nullable=False),
    )
    op.create_table(
        "settings",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
