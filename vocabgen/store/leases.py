"""What the leases on jobs' batches say about the workers."""

from sqlalchemy import Connection, func, select

from vocabgen.store.jobs import RUNNING
from vocabgen.store.tables.jobs import job_batches, jobs


def unattended_since(connection: Connection) -> float | None:
    """From when a job has waited with no lease held on any batch. None if no job is running."""
    oldest = connection.scalar(select(func.min(jobs.c.created_at)).where(jobs.c.state == RUNNING))
    if oldest is None:
        return None
    return float(max(oldest, connection.scalar(select(func.max(job_batches.c.leased_until))) or 0))
