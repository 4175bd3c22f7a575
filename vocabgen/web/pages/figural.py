"""The page that makes figural analogies."""

from typing import Any, get_args

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from vocabgen.errors import InputError
from vocabgen.exports.registry import FORMATS
from vocabgen.figural.layouts import sheet
from vocabgen.figural.request import MAX_COUNT, Angle
from vocabgen.items import explain
from vocabgen.services import figural
from vocabgen.services.figural import PICTURE_FORMATS
from vocabgen.web import unsaved
from vocabgen.web.downloads import send
from vocabgen.web.errors import status_of

blueprint = Blueprint("figural", __name__, url_prefix="/figural")

RULE_NAMES = {
    "rotation": "Rotation of the main shape",
    "reflection": "Reflection of the main shape",
    "trapezium": "Rotation of the trapezium",
    "subtraction": "Subtraction of a line",
    "dot": "Movement of the dot",
}


@blueprint.get("")
def form() -> str:
    """The empty form."""
    return _page()


@blueprint.post("")
def submit() -> ResponseReturnValue:
    """The items, a file of them, or the mistake above the form as it was filled."""
    made = None
    try:
        made = figural.make(_read_form())
        drawn = PICTURE_FORMATS.get(request.form.get("format", ""))
        if drawn and request.form.get("action") == "download":
            return send(figural.archive(made, drawn))
        return unsaved.act(made, "Figural analogies", _page)
    except InputError as error:
        return _page(made=made, error=error.message), status_of(error)


def _read_form() -> figural.FiguralRequest:
    typed = {name: value for name, value in request.form.items() if value}
    fields: dict[str, Any] = {
        "count": unsaved.number("count", "The number of items", 1, MAX_COUNT),
        "seed": unsaved.seed(),
        "rules": request.form.getlist("rules"),
        "start_flipped": typed.get("start_flipped"),
        "correct": list(range(1, 10)) if "none_correct" in typed else None,
        **{name: typed.get(name) for name in ("form", "trapezium_form", "layout", "language")},
    }
    for name in ("start_rotation", "start_trapezium", "start_dot"):
        if place := unsaved.number(name, "A starting position", 1, 8):
            fields[name] = [place]
    for rule, label in RULE_NAMES.items():
        pair = [unsaved.number(f"{rule}_{to}", label, -135, 180) for to in "bc"]
        if pair.count(None) == 1:
            raise InputError("bad-form", f"{label}: choose both values, or leave both at Any.")
        fields[rule] = None if None in pair else pair
    try:
        return figural.FiguralRequest(**{name: v for name, v in fields.items() if v is not None})
    except ValidationError as error:
        message = explain(error.errors()[0], figural.FiguralRequest).message
        raise InputError("bad-form", message.replace("Bad request", "Check the rules")) from None


def _page(**outcome: object) -> str:
    return render_template(
        "figural/page.html",
        rule_names=RULE_NAMES,
        angles=get_args(Angle),
        max_count=MAX_COUNT,
        formats=[
            *((name, f"{name.upper()} pictures and key") for name in PICTURE_FORMATS),
            *((name, entry.label) for name, entry in FORMATS.items()),
        ],
        shown=unsaved.SHOWN,
        sheet=sheet,
        **outcome,
    )
