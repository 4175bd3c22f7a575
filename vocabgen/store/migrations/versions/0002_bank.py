"""Create the bank, its quizzes and the teacher's corrections."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "bank_items",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("lemma", sa.Text, index=True),
        sa.Column("target", sa.Text, index=True),
        sa.Column("pos", sa.Text),
        sa.Column("level", sa.Double),
        sa.Column("profile", sa.Text),
        sa.Column("family", sa.Text, index=True),
        sa.UniqueConstraint("place"),
    )
    op.create_table(
        "bank_words",
        sa.Column("place", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("words", sa.Text, nullable=False),
    )
    op.create_table(
        "bank_tags",
        sa.Column("item_id", sa.Text, sa.ForeignKey("bank_items.id"), primary_key=True),
        sa.Column("tag", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "item_versions",
        sa.Column("item_id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("frozen", sa.Boolean, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "item_statistics",
        sa.Column("item_id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("sitting", sa.Text, primary_key=True, index=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("students", sa.Integer, nullable=False),
        sa.Column("facility", sa.Double),
        sa.Column("rir", sa.Double),
        sa.Column("difficulty", sa.Double),
        sa.Column("verdict", sa.Text),
        sa.ForeignKeyConstraint(
            ["item_id", "version"], ["item_versions.item_id", "item_versions.version"]
        ),
    )
    op.create_table(
        "quizzes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "quiz_items",
        sa.Column("quiz_id", sa.Integer, sa.ForeignKey("quizzes.id"), primary_key=True),
        sa.Column("item_id", sa.Text, sa.ForeignKey("bank_items.id"), primary_key=True, index=True),
        sa.Column("place", sa.Integer, nullable=False),
    )
    op.create_table(
        "printings",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("quiz_id", sa.Integer, sa.ForeignKey("quizzes.id"), nullable=False, index=True),
        sa.Column("letter", sa.Text),
        sa.Column("printed_at", sa.Double, nullable=False),
        sa.Column("layout", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "corrections",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("lemma", sa.Text, nullable=False, index=True),
        sa.Column("sense", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
