"""Item analysis in the browser, of an upload or of a sitting.

The services load SciPy, so each is imported when it is first used.
"""

import base64
from typing import Any, Literal

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from vocabgen.errors import InputError, LimitError
from vocabgen.pilots.item_analysis.records import ItemAnalysis
from vocabgen.pilots.item_analysis.request import EXTRAS, Correction, Wanted
from vocabgen.reports import frame
from vocabgen.services import anova, sittings
from vocabgen.web.downloads import send
from vocabgen.web.errors import status_of

blueprint = Blueprint("analyse", __name__)

# An upload goes back and forth inside the form, a third larger, and must fit a request's limit.
MAX_CARRIED = 20_000_000
BLANKS: dict[str, Literal["wrong", "missing"]] = {"wrong": "wrong", "missing": "missing"}
# The readers' advice names flags, which this page has as fields.
_FLAGS = {
    " (`--blank wrong` or `--blank missing`)": ", under “An empty cell means”",
    "`item,key` with `--key`": "items and their keys under “Key”",
}
_CORRECTIONS = TypeAdapter(list[Correction])

Files = dict[str, tuple[str, bytes]]


@blueprint.get("/analyse")
def form() -> str:
    """The empty form."""
    return _upload_page({}, [])


@blueprint.post("/analyse")
def submit() -> ResponseReturnValue:
    """The analysis, or its report. Nothing is stored, so the form carries the files."""
    from vocabgen.services import item_analysis

    files: Files = {}
    # Corrections belong to the file that they were made on.
    kept = [] if request.files.get("responses") else _read(request.form.get("corrections", "[]"))
    analysis = mistake = None
    try:
        files = _files()
        if "responses" not in files:
            raise InputError("no-file", "Choose a file of answers.")
        given, blank = item_analysis.Files(**files), BLANKS.get(request.form.get("blank", ""))
        wanted = _wanted()
        try:
            analysis = item_analysis.analyse_file(given, blank, wanted, kept + _pressed())
        except InputError as error:
            # A mistyped correction should not cost the teacher the report.
            if error.code not in ("unknown-item", "unknown-option", "no-key", "no-answers"):
                raise
            analysis, mistake = item_analysis.analyse_file(given, blank, wanted, kept), error
    except InputError as error:
        mistake = error
    if analysis and request.form.get("action") == "report":
        return send(item_analysis.report(analysis))
    page = _upload_page(files, analysis.corrections if analysis else kept, analysis, mistake)
    return page, status_of(mistake) if mistake else 200


@blueprint.post("/analyse/anova")
def variance() -> ResponseReturnValue:
    """The report on a bare table of items."""
    try:
        if not (table := request.files.get("table")):
            raise InputError("no-file", "Choose a table of items.")
        report = anova.report(table.filename or "", table.read())
    except InputError as error:
        return _upload_page({}, [], None, error), status_of(error)
    policy = {"Content-Security-Policy": frame.content_security_policy()}
    return Response(report.content, content_type=report.media_type, headers=policy)


@blueprint.get("/sittings/<sitting_id>/analysis")
def sitting(sitting_id: str, mistake: InputError | None = None) -> ResponseReturnValue:
    """A sitting's analysis."""
    from vocabgen.services import sitting_analysis

    found, analysis, settings = sittings.get(sitting_id), None, {}
    try:
        wanted = _wanted()
        settings = wanted.model_dump(include={"model", "group"}, exclude_none=True)
        settings |= {"extras": ",".join(wanted.extras), "pairs": request.args.get("pairs")}
        analysis = sitting_analysis.analyse(found.id, wanted)
    except InputError as error:
        mistake = mistake if error.code == "no-answers" else error
    page = render_template(
        "analysis/sitting.html",
        sitting=found,
        simulated=frame.SIMULATED,
        download=url_for("api.analysis.report_sitting", sitting_id=found.id, **settings),
        **_outcome(analysis, mistake),
    )
    return page, status_of(mistake) if mistake else 200


@blueprint.post("/sittings/<sitting_id>/analysis")
def correct(sitting_id: str) -> ResponseReturnValue:
    """Store the correction that was asked for."""
    from vocabgen.services import sitting_analysis

    try:
        corrections = _pressed() or abort(400)
        sitting_analysis.correct(sitting_id, corrections)
    except InputError as error:
        return sitting(sitting_id, error)
    flash(sitting_analysis.CORRECTED)
    return redirect(url_for(".sitting", sitting_id=sitting_id), 303)


@blueprint.get("/analyse/report.css")
def report_style() -> Response:
    """The reports' own styles, confined to the part of a page that holds one."""
    return Response(f".report {{\n{frame.asset('report.css')}}}\n", mimetype="text/css")


@blueprint.get("/analyse/sorting.js")
def sorting_script() -> Response:
    """The reports' own script."""
    return Response(frame.asset("sorting.js"), mimetype="text/javascript")


def _wanted() -> Wanted:
    names = ("model", "group", "pairs", "adaptive", "names")
    fields = {name: request.values.get(name, "").strip() for name in names}
    return Wanted.parse(extras=request.values.getlist("extras"), **fields)


def _pressed() -> list[Correction]:
    """The correction that the button stands for, if it is such a button."""
    form = request.form
    action, item, keys = (form.get(name, "") for name in ("action", "item", "keys"))
    if action == "accept" or (action == "enter" and keys.strip()):
        return [Correction.accepting(item, keys)]
    if action == "drop":
        return [Correction(item=item, drop=True)]
    return _read(f"[{form.get('correction', '')}]")


def _read(corrections: str) -> list[Correction]:
    try:
        return _CORRECTIONS.validate_json(corrections)
    except ValueError:
        abort(400)


def _files() -> Files:
    files = {}
    for name in ("responses", "key", "design"):
        if upload := request.files.get(name):
            files[name] = upload.filename or "", upload.read()
        elif carried := request.form.get(f"{name}_data"):
            try:
                files[name] = request.form.get(f"{name}_name", ""), base64.b64decode(carried)
            except ValueError:
                abort(400)
    if sum(len(data) for _, data in files.values()) > MAX_CARRIED:
        raise LimitError(
            "too-large",
            f"This page takes {MAX_CARRIED // 10**6} MB of files. Remove the columns that are not "
            "needed, or use the command line, which takes more.",
        )
    return files


def _upload_page(
    files: Files,
    corrections: list[Correction],
    analysis: ItemAnalysis | None = None,
    mistake: InputError | None = None,
) -> str:
    carried = {"corrections": _CORRECTIONS.dump_json(corrections).decode()}
    for name, (label, data) in files.items():
        carried |= {f"{name}_name": label, f"{name}_data": base64.b64encode(data).decode()}
    outcome = _outcome(analysis, mistake)
    return render_template("analysis/upload.html", files=files, carried=carried, **outcome)


def _outcome(analysis: ItemAnalysis | None, mistake: InputError | None) -> dict[str, Any]:
    error = mistake.message if mistake else ""
    for flag, field in _FLAGS.items():
        error = error.replace(flag, field)
    outcome = {"analysis": analysis, "error": error, "extras": EXTRAS}
    if analysis:
        from vocabgen.reports.item_analysis import body, opening

        outcome |= {"opening": opening(analysis), "report": body(analysis)}
    return outcome
