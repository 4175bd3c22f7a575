"""Run the migrations inside the transaction that `database.py` has opened."""

from alembic import context

from vocabgen.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
context.run_migrations()
