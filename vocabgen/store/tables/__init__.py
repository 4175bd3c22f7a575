"""The tables, one module for each area. A change needs a migration, and a new REVISION."""

from sqlalchemy import MetaData

# The newest migration. Knowing it spares an up-to-date database the import of Alembic.
REVISION = "0001"

# SQLite alters a table by copying it, which works only if its constraints have names.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def whole_schema() -> MetaData:
    """The metadata, with every area's tables loaded."""
    from vocabgen.discovery import modules_of

    modules_of(__name__)
    return metadata
