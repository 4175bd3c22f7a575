"""Create the table of corrections to sittings' scoring."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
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
