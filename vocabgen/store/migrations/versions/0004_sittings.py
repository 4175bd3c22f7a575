"""Create the classes, the sittings and the attempts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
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
