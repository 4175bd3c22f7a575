"""A pilot's findings and report: of its real students, of a rehearsal, or of the demonstration."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vocabgen.errors import InputError
from vocabgen.reports import frame
from vocabgen.services.pilots import designing, reporting, running
from vocabgen.services.pilots.reporting import DEMO, FILE_NAMES, Evidence, Rehearsal
from vocabgen.web import pilot_forms
from vocabgen.web.downloads import send
from vocabgen.web.errors import status_of

blueprint = Blueprint("pilot_reports", __name__, url_prefix="/pilots")


@blueprint.get("/<id>/results")
def results(id: str, error: str | None = None) -> str:
    """The findings, the report's files, and the bands."""
    pilot = designing.progress(id).pilot
    try:
        found = _findings(reporting.observed(id), partial(url_for, ".real_file", id=id))
    except InputError as lack:
        found = {"lack": lack.message}
    sittings = [row for row in running.sittings_of(id) if row.pooled]
    return render_template(
        "pilots/results.html", pilot=pilot, sittings=sittings, error=error, **found
    )


@blueprint.post("/<id>/results")
def set_bands(id: str) -> ResponseReturnValue:
    """Store the bands."""
    try:
        reporting.set_bands(id, pilot_forms.read_bands(request.form))
    except InputError as error:
        return results(id, error.message), status_of(error)
    flash("The report now uses these bands.")
    return redirect(url_for(".results", id=id), 303)


@blueprint.get("/<id>/results/<name>")
def real_file(id: str, name: str) -> Response:
    """One of the report's files."""
    return _file(name, partial(reporting.observed, id))


@blueprint.route("/demo", methods=["GET", "POST"], defaults={"id": None})
@blueprint.route("/<id>/rehearsal", methods=["GET", "POST"])
def rehearse(id: str | None) -> ResponseReturnValue:
    """Say what a rehearsal is; or if posted to, run one."""
    pilot = designing.progress(id).pilot if id else None
    page = partial(
        render_template,
        "pilots/rehearsal.html",
        pilot=pilot,
        demo=DEMO,
        assumed=Rehearsal(),
        simulated=frame.SIMULATED,
    )
    if request.method != "POST":
        return page()
    try:
        given = pilot_forms.read_rehearsal(request.form)
        link = partial(url_for, ".rehearsal_file", id=id, **given.model_dump(exclude_defaults=True))
        return page(**_findings(_rehearsed(id, given), link))
    except InputError as error:
        return page(error=error.message), status_of(error)


@blueprint.get("/demo/<name>", defaults={"id": None})
@blueprint.get("/<id>/rehearsal/<name>")
def rehearsal_file(id: str | None, name: str) -> Response:
    """One of a rehearsal's files. Nothing was stored, so the address says how to make it again."""
    return _file(name, lambda: _rehearsed(id, pilot_forms.read_rehearsal(request.args)))


def _rehearsed(id: str | None, given: Rehearsal) -> Evidence:
    return reporting.rehearsed(id, given) if id else reporting.imagined(DEMO, given)


def _findings(evidence: Evidence, link: Callable[..., str]) -> dict[str, object]:
    from vocabgen.reports import findings

    study = evidence.study()
    return {"study": study, "sentences": findings.of_study(study), "link": link}


def _file(name: str, evidence: Callable[[], Evidence]) -> Response:
    if name == "report":
        report = evidence().file("report.html")
        policy = {"Content-Security-Policy": frame.content_security_policy()}
        return Response(report.content, content_type=report.media_type, headers=policy)
    known = next((each for each in FILE_NAMES if each == name), None) or abort(404)
    return send(evidence().file(known))
