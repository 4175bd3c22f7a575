"""Make one batch of a job, under a lease that lapses if the worker dies."""

import logging
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from vocabgen.errors import InputError, SetupError, SourceError
from vocabgen.generation.batches import by_target
from vocabgen.services import generating
from vocabgen.services.jobs.records import Spec, load_spec, take_stock
from vocabgen.store import jobs as stored
from vocabgen.store.database import writing

LEASE_SECONDS = 15.0
MOST_TRIES = 4

log = logging.getLogger(__name__)


def make_next() -> bool:
    """Claim a waiting batch and make it. False if none was waiting."""
    with writing() as connection:
        if (taken := stored.claim(connection, LEASE_SECONDS)) is None:
            return False
        spec = load_spec(connection, taken.job)
    if taken.tries > MOST_TRIES:
        _fail(taken, f"A part of the job stopped {MOST_TRIES} workers. Their logs have the cause.")
        return True
    try:
        with _held(taken):
            _make(taken, spec)
    except (InputError, SourceError) as error:
        # Trying again would give the same. Any other fault lets the lease lapse, for another try.
        _fail(taken, error.message)
    return True


def _make(taken: stored.Claim, spec: Spec) -> None:
    reply = generating.answer(spec.request, spec.origin, spec.plan.batches[taken.number])
    made = [(group[0].profile, len(group)) for group in by_target(spec.request, reply.items)]
    packed = zlib.compress(reply.model_dump_json().encode(), 1)
    with writing() as connection:
        # A cancelled job stays as the user last saw it.
        if stored.is_running(connection, taken.job):
            stored.finish(connection, taken, made, packed)
            take_stock(connection, taken.job, spec.request)


def _fail(taken: stored.Claim, message: str) -> None:
    log.error("Job %s failed: %s", taken.job, message)
    with writing() as connection:
        stored.change(connection, taken.job, state="failed", error=message)


@contextmanager
def _held(taken: stored.Claim) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE_SECONDS / 4):
            with suppress(SetupError), writing() as connection:
                stored.renew(connection, taken, LEASE_SECONDS)

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()
