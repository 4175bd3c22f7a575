"""Start, watch, cancel and collect jobs."""

import secrets
import zlib

from vocabgen.errors import LimitError
from vocabgen.generation.batches import joined, trimmed
from vocabgen.items import Origin, Reply, Request
from vocabgen.services import generating
from vocabgen.services.jobs import queue
from vocabgen.services.jobs.records import Job, Spec, load_spec, take_stock
from vocabgen.store import jobs as stored
from vocabgen.store.database import reading, writing
from vocabgen.wording import counted

MAX_RUNNING = 20


def submit(request: Request, origin: Origin | None = None) -> Job:
    """Queue a request. Its items will be those that `generate` gives for the same seed."""
    request = generating.seeded(request)
    spec = Spec(request=request, origin=origin or Origin(), plan=generating.plan(request))
    job, written = secrets.token_hex(8), spec.model_dump_json()
    queue.reachable()
    with writing() as connection:
        if stored.running(connection) >= MAX_RUNNING:
            raise LimitError(
                "too-many-jobs", f"{MAX_RUNNING} jobs are running. Wait for one, or cancel one."
            )
        stored.add(connection, job, _title(spec), written, len(spec.plan.batches))
        take_stock(connection, job, request)
    queue.top_up()
    return get(job)


def _title(spec: Spec) -> str:
    request = spec.request
    size = len(request.words or request.at or ()) or request.count or 10
    source = "the library" if request.text is None else spec.origin.title or "your text"
    return f"{counted(size, 'word')} from {source[:100]}"


def get(job: str) -> Job:
    """A job's progress."""
    with reading() as connection:
        return Job.model_validate(stored.summary(connection, job))


def listing() -> list[Job]:
    """Every job, newest first."""
    with reading() as connection:
        return [Job.model_validate(row) for row in stored.summaries(connection)]


def cancel(job: str) -> Job:
    """Stop a job, keeping the items that it has made."""
    with writing() as connection:
        stored.change(connection, job, state="cancelled")
    return get(job)


def remove(job: str) -> None:
    """Delete a job and its items."""
    with writing() as connection:
        stored.summary(connection, job)
        stored.remove(connection, job)


def reply(job: str) -> Reply:
    """The items made so far, with a warning if that is not all."""
    state = get(job).state
    with reading() as connection:
        spec, packed = load_spec(connection, job), stored.replies(connection, job)
    replies = (Reply.model_validate_json(zlib.decompress(each)) for each in packed)
    whole = joined(trimmed(spec.request, spec.plan, replies))
    if state == "done":
        return whole
    warning = f"The job is unfinished ({state}), so some targets have not been tried."
    return whole.model_copy(update={"warnings": [*whole.warnings, warning]})
