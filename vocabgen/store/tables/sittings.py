"""Classes and their rosters, sittings, and each student's attempt."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from vocabgen.store.tables import metadata

classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
)

students = Table(
    "students",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("place", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("code", Text, nullable=False),
    # The name and the code as they are compared with what a student types.
    Column("name_key", Text, nullable=False, index=True),
    Column("code_key", Text, nullable=False, index=True),
    Column("outside_score", Double),
    UniqueConstraint("class_id", "code_key"),
)

sittings = Table(
    "sittings",
    metadata,
    Column("id", Text, primary_key=True),
    # Imported and simulated results have no link.
    Column("link", Text, unique=True),
    Column("title", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("simulated", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("rules", JSON, nullable=False),
    # Each form's name, and the places of its items in `sitting_items`.
    Column("forms", JSON, nullable=False),
    Column("exclusions", JSON, nullable=False),
)

sitting_items = Table(
    "sitting_items",
    metadata,
    Column("sitting_id", Text, ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("version", Integer),
    # The copy of recorded results or an adaptive test. Without it, name and version are the bank's.
    Column("recorded", JSON(none_as_null=True)),
    # How many students an adaptive test has given it to.
    Column("uses", Integer, nullable=False, server_default="0"),
)

sitting_classes = Table(
    "sitting_classes",
    metadata,
    Column("sitting_id", Text, ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "class_id", Text, ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True, index=True
    ),
)

form_assignments = Table(
    "form_assignments",
    metadata,
    Column("sitting_id", Text, ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "student_id",
        Text,
        ForeignKey("students.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
    Column("form", Text, nullable=False),
)

attempts = Table(
    "attempts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("sitting_id", Text, ForeignKey("sittings.id", ondelete="CASCADE"), nullable=False),
    Column("student_id", Text, ForeignKey("students.id", ondelete="CASCADE"), index=True),
    Column("place", Integer, nullable=False),
    Column("label", Text, nullable=False),
    # Whose it is: a sitting has one attempt for each roster student, or for each typed name.
    Column("owner", Text, nullable=False),
    # A digest of the cookie of the one browser that holds the attempt.
    Column("device", Text, unique=True),
    Column("return_code", Text),
    Column("form", Text),
    Column("class_name", Text),
    Column("outside_score", Double),
    Column("consent", Boolean),
    Column("started_at", Double),
    Column("deadline", Double),
    Column("finished_at", Double),
    # The whole sequence is one value, so saving an answer reads one row and writes one row.
    Column("steps", JSON, nullable=False),
    Column("shown", Integer, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("out_of", Integer, nullable=False),
    Column("score", Double, nullable=False),
    UniqueConstraint("sitting_id", "owner"),
    UniqueConstraint("sitting_id", "return_code"),
)

failed_guesses = Table(
    "failed_guesses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("sitting_id", Text, ForeignKey("sittings.id", ondelete="CASCADE"), nullable=False),
    Column("guesser", Text, nullable=False),
    Column("at", Double, nullable=False, index=True),
)
