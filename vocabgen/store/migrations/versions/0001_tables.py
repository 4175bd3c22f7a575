"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _library()
    _bank()
    _jobs()
    _sittings()
    _pilots()
    _scoring()


def _library() -> None:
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


def _bank() -> None:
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


def _jobs() -> None:
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("state", sa.Text, nullable=False, index=True),
        sa.Column("error", sa.Text),
        sa.Column("items", sa.Integer, nullable=False),
        sa.Column("progress", sa.Double, nullable=False),
        sa.Column("spec", sa.Text, nullable=False),
    )
    op.create_table(
        "job_batches",
        sa.Column("job", sa.Text, sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("leased_until", sa.Double, nullable=False),
        sa.Column("made", sa.Text),
        sa.Column("reply", sa.LargeBinary),
    )


def _sittings() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "students",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "class_id", sa.Text, sa.ForeignKey("classes.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False, index=True),
        sa.Column("code_key", sa.Text, nullable=False, index=True),
        sa.Column("outside_score", sa.Double),
        sa.UniqueConstraint("class_id", "code_key"),
    )
    op.create_table(
        "sittings",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("link", sa.Text, unique=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("simulated", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("rules", sa.JSON, nullable=False),
        sa.Column("forms", sa.JSON, nullable=False),
        sa.Column("exclusions", sa.JSON, nullable=False),
    )
    op.create_table(
        "sitting_items",
        sa.Column(
            "sitting_id",
            sa.Text,
            sa.ForeignKey("sittings.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("place", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("version", sa.Integer),
        sa.Column("recorded", sa.JSON(none_as_null=True)),
        sa.Column("uses", sa.Integer, nullable=False, server_default="0"),
    )
    op.create_table(
        "sitting_classes",
        sa.Column(
            "sitting_id",
            sa.Text,
            sa.ForeignKey("sittings.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column(
            "class_id",
            sa.Text,
            sa.ForeignKey("classes.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
    )
    op.create_table(
        "form_assignments",
        sa.Column(
            "sitting_id",
            sa.Text,
            sa.ForeignKey("sittings.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column(
            "student_id",
            sa.Text,
            sa.ForeignKey("students.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("form", sa.Text, nullable=False),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "sitting_id", sa.Text, sa.ForeignKey("sittings.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column(
            "student_id", sa.Text, sa.ForeignKey("students.id", ondelete="CASCADE"), index=True
        ),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("device", sa.Text, unique=True),
        sa.Column("return_code", sa.Text),
        sa.Column("form", sa.Text),
        sa.Column("class_name", sa.Text),
        sa.Column("outside_score", sa.Double),
        sa.Column("consent", sa.Boolean),
        sa.Column("started_at", sa.Double),
        sa.Column("deadline", sa.Double),
        sa.Column("finished_at", sa.Double),
        sa.Column("steps", sa.JSON, nullable=False),
        sa.Column("shown", sa.Integer, nullable=False),
        sa.Column("answered", sa.Integer, nullable=False),
        sa.Column("out_of", sa.Integer, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.UniqueConstraint("sitting_id", "owner"),
        sa.UniqueConstraint("sitting_id", "return_code"),
    )
    op.create_table(
        "failed_guesses",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "sitting_id", sa.Text, sa.ForeignKey("sittings.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("guesser", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )


def _pilots() -> None:
    op.create_table(
        "pilots",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("body", sa.JSON, nullable=False),
    )


def _scoring() -> None:
    op.create_table(
        "corrected_scoring",
        sa.Column(
            "sitting_id",
            sa.Text,
            sa.ForeignKey("sittings.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("place", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("accepted", sa.JSON, nullable=False),
        sa.Column("dropped", sa.Boolean, nullable=False),
        sa.Column("original", sa.JSON, nullable=False),
    )
