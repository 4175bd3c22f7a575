"""Bulk jobs."""

from flask import Blueprint

from vocabgen.downloads import Download
from vocabgen.exports.losses import Loss
from vocabgen.items import Reply, Request, Word
from vocabgen.services.jobs import collecting, control
from vocabgen.services.jobs.records import Job
from vocabgen.store.bank import Added
from vocabgen.web.api.exporting import Wanted
from vocabgen.web.api.operations import Operation

blueprint = Blueprint("jobs", __name__, url_prefix="/jobs")


class JobFormat(Wanted):
    """How to write a job's items."""

    format: Word = "json"


@Operation(Job, takes=Request).at(blueprint, "POST", "")
def start_job(request: Request) -> Job:
    """Queue a request that is too large to wait for."""
    return control.submit(request)


@Operation(list[Job]).at(blueprint, "GET", "")
def list_jobs() -> list[Job]:
    """Every job, newest first."""
    return control.listing()


@Operation(Job).at(blueprint, "GET", "/<job>")
def get_job(job: str) -> Job:
    """A job's progress."""
    return control.get(job)


@Operation(Job).at(blueprint, "POST", "/<job>/cancel")
def cancel_job(job: str) -> Job:
    """Stop a job, keeping the items that it has made."""
    return control.cancel(job)


@Operation(list[Job]).at(blueprint, "DELETE", "/<job>")
def delete_job(job: str) -> list[Job]:
    """Delete a job and its items, and return the jobs that remain."""
    control.remove(job)
    return control.listing()


@Operation(Reply).at(blueprint, "GET", "/<job>/reply")
def get_job_reply(job: str) -> Reply:
    """The items made so far, and the words skipped."""
    return control.reply(job)


@Operation(Download, takes=JobFormat, via="query").at(blueprint, "GET", "/<job>/export")
def export_job(chosen: JobFormat, job: str) -> Download:
    """The items made so far, as a file."""
    return collecting.export(job, chosen.format, chosen.options).download()


@Operation(list[Loss], takes=JobFormat, via="query").at(blueprint, "GET", "/<job>/losses")
def get_job_losses(chosen: JobFormat, job: str) -> list[Loss]:
    """What that file cannot hold."""
    return collecting.export(job, chosen.format, chosen.options).losses


@Operation(Added).at(blueprint, "POST", "/<job>/save")
def save_job(job: str) -> Added:
    """Put the items made so far in the bank, as drafts."""
    return collecting.save(job)
