"""Upload a result file, see what was matched, and save it."""

import re
from base64 import b64decode, b64encode

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from vocabgen.errors import InputError
from vocabgen.items import explain
from vocabgen.services import classes, importing, quizzes
from vocabgen.services.importing import Wanted
from vocabgen.web.errors import status_of
from vocabgen.wording import counted

blueprint = Blueprint("importing", __name__, url_prefix="/sittings/import")


@blueprint.get("")
def form(**shown: object) -> str:
    """The form. `?quiz=ID` and `?class=ID` tick those."""
    choices = {"quizzes": quizzes.listing(), "classes": classes.listing()}
    return render_template("importing/import.html", **choices, **shown)


@blueprint.post("")
def submit() -> ResponseReturnValue:
    """Preview or save. The page carries the file, so the server keeps no names until then."""
    carried: dict[str, str] = {}
    try:
        name, data = _file()
        if len(data) <= importing.MAX_FILE_BYTES:
            carried = {"name": name, "content": b64encode(data).decode()}
        wanted = _wanted()
        if request.form.get("action") != "save":
            return form(carried=carried, preview=importing.preview(name, data, wanted))
        saved = importing.save(name, data, wanted)
    except InputError as error:
        # What a message has in brackets for the command line is a field of this form.
        message = re.sub(r" \(`--[^()]*\)", "", error.message)
        return form(carried=carried, error=message, code=error.code), status_of(error)
    count = len(saved.students)
    flash(f"Saved the results of {counted(count, 'student')}.")
    return redirect(url_for("sittings.show", sitting_id=saved.sitting), 303)


def _file() -> tuple[str, bytes]:
    if (upload := request.files.get("file")) and upload.filename:
        return upload.filename, upload.read()
    try:
        return request.form["name"], b64decode(request.form["content"])
    except (KeyError, ValueError):
        raise InputError("no-file", "Choose the file of results.") from None


def _wanted() -> Wanted:
    typed = request.form
    fields = {
        # The form lists the newest first, but the oldest quiz should be form A.
        "quizzes": sorted(typed.getlist("quiz", int)),
        "classes": typed.getlist("class"),
        **{name: typed[name] for name in ("title", "version", "blank", "again") if typed.get(name)},
    }
    try:
        return Wanted.model_validate(fields)
    except ValidationError as error:
        raise explain(error.errors()[0], Wanted) from None
