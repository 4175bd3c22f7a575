"""Run the migrations inside the transaction that `database.py` has opened."""

from alembic import context

from vocabgen.store.tables import whole_schema

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=whole_schema(),
    render_as_batch=True,
)
context.run_migrations()
