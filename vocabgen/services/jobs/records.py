"""What a job is asked to do, and how far it has got."""

from datetime import datetime
from typing import Literal

from pydantic import Field
from sqlalchemy import Connection

from vocabgen.generation.batches import Plan, Quota
from vocabgen.items import Model, Origin, Request
from vocabgen.store import jobs as stored


class Spec(Model):
    """All that a worker needs to make any batch, again if need be."""

    request: Request
    origin: Origin
    plan: Plan


class Job(Model):
    """A job's progress. Whatever its state, the items made so far can be fetched."""

    id: str
    title: str
    created_at: datetime
    state: Literal["running", "done", "cancelled", "failed"]
    error: str | None
    items: int = Field(description="How many items are made.")
    progress: float = Field(description="From 0 to 1.")


def load_spec(connection: Connection, job: str) -> Spec:
    """A stored job's request and plan."""
    return Spec.model_validate_json(stored.spec(connection, job))


def take_stock(connection: Connection, job: str, request: Request) -> None:
    """Record a job's progress, and end it if it has all that was asked for."""
    made = stored.made(connection, job)
    quota, items, finished, unbroken = Quota(request), 0, 0, True
    for targets in made:
        if quota.full:
            break
        if targets is None:
            # An earlier batch takes precedence, so the result never depends on which came first.
            unbroken = False
            continue
        finished += 1
        items += sum(size for profile, size in targets if quota.admit(profile))
    share = max(finished / (len(made) or 1), quota.admitted / quota.count if quota.count else 0)
    state, progress = ("done", 1.0) if unbroken else (stored.RUNNING, min(share, 0.99))
    stored.change(connection, job, state=state, items=items, progress=progress)
