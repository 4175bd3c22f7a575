"""The API's manual, drawn from the OpenAPI document."""

from flask import Blueprint, abort, render_template

from vocabgen.web.api import openapi
from vocabgen.web.reference import Reference, fields, literal, prose

blueprint = Blueprint("api_docs", __name__, url_prefix="/docs")


@blueprint.get("")
def overview() -> str:
    """The areas, and a tour in examples."""
    reference = Reference(openapi.described())
    return render_template(
        "api_docs/overview.html", reference=reference, examples=openapi.examples(), prose=prose
    )


@blueprint.get("/<name>")
def area(name: str) -> str:
    """One area's routes, and the records that they take and return."""
    reference = Reference(openapi.described())
    if name not in reference.areas:
        abort(404)
    wording = {"fields": fields, "literal": literal, "prose": prose}
    return render_template("api_docs/area.html", reference=reference, name=name, **wording)
