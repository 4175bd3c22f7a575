"""The jobs' pages. They only read: each change goes through the API."""

from flask import Blueprint, render_template

from vocabgen.services.jobs import control, watching
from vocabgen.services.making import plain_reason

blueprint = Blueprint("jobs", __name__, url_prefix="/jobs")


@blueprint.get("")
def listing() -> str:
    """Every job, with its progress."""
    return render_template("jobs/list.html", listed=control.listing(), workers=watching.workers())


@blueprint.get("/<job>/skipped")
def skipped(job: str) -> str:
    """The words that a job has made no item for."""
    return render_template(
        "jobs/skipped.html", job=control.get(job), reply=control.reply(job), why=plain_reason
    )
