"""Notice that no worker is taking the jobs."""

import time

from pydantic import Field

from vocabgen.items import Model
from vocabgen.store import leases
from vocabgen.store.database import reading

# Long enough for a worker that has only just been started.
PATIENCE_SECONDS = 20


class Workers(Model):
    """Whether the jobs are being seen to."""

    absent: bool = Field(description="A job is waiting, and no worker has taken a part lately.")


def workers() -> Workers:
    """Workers do not announce themselves, so this goes by their leases."""
    with reading() as connection:
        since = leases.unattended_since(connection)
    return Workers(absent=since is not None and time.time() - since > PATIENCE_SECONDS)
