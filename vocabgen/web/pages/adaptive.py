"""The form with which a teacher opens an adaptive test."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from vocabgen.errors import InputError
from vocabgen.pilots.adaptive import MAX_LENGTH, Design
from vocabgen.services import adaptive, classes, difficulty
from vocabgen.web.errors import status_of
from vocabgen.web.pages import sittings

blueprint = Blueprint("adaptive", __name__, url_prefix="/sittings/adaptive")

_LENGTHS = f"Give from 1 to {MAX_LENGTH} questions, with the fewest no more than the most."
ADVICE = sittings.ADVICE | {
    "source": "Choose where the questions come from.",
    "tag": "Shorten the tag.",
    "level": "Choose a level to start at.",
    "error": "Give a standard error from 0.1 to 1.",
    "exposure": "Give a share of students from 0.05 to 1.",
}


@blueprint.get("")
def new(error: str | None = None) -> str:
    """The form. `?class=ID` ticks that class."""
    return render_template(
        "sittings/adaptive.html",
        error=error,
        classes=classes.listing(),
        approved=adaptive.approved_count(),
        design=adaptive.DEFAULT_DESIGN,
        title=adaptive.DEFAULT_TITLE,
        longest=MAX_LENGTH,
        levels=[(n, f"Level {n} (about {band})") for n, band in difficulty.scales().cefr.items()],
    )


@blueprint.post("")
def create() -> ResponseReturnValue:
    """Open the test."""
    form = request.form
    fields = {name: value for name in Design.model_fields if (value := form.get(name, "").strip())}
    if fields.get("source") != "bank":
        fields.pop("tag", None)
    try:
        design, rules = Design.model_validate(fields), sittings.rules_in_form()
        sitting = adaptive.create(design, form.getlist("class"), rules, form.get("title", ""))
    except ValidationError as error:
        field = next(iter(error.errors()[0]["loc"]), "")
        return new(ADVICE.get(str(field), _LENGTHS)), 400
    except InputError as error:
        return new(error.message), status_of(error)
    return redirect(url_for("sittings.show", sitting_id=sitting.id), 303)
