"""The form and the review screen, and the parts of them that the page's script asks for."""

from flask import Blueprint, Response, get_template_attribute, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field, ValidationError

from vocabgen.errors import VocabgenError
from vocabgen.items import MAX_TARGETS, POS_NAMES, AnyItem, Bounds, Model, explain
from vocabgen.passages import starter
from vocabgen.passages.library import Library
from vocabgen.services import difficulty, graded_lists, making, tinting
from vocabgen.web.errors import status_of
from vocabgen.web.form import DEFAULTS, FormError, read_form, text_of

blueprint = Blueprint("make", __name__)
blueprint.add_app_template_global(difficulty.cefr_band)
blueprint.add_app_template_global(POS_NAMES.get, "pos_name")


class Shown(Model):
    """Items to be drawn."""

    items: list[AnyItem] = Field(max_length=MAX_TARGETS)


@blueprint.get("/")
def form() -> str:
    """The page. What was typed and made is kept by the browser."""
    return render_template(
        "make/page.html",
        defaults=DEFAULTS,
        scales=difficulty.scales(),
        bounds=Bounds(),
        licence=starter.LICENCE,
        collections=sorted({starter.COLLECTION, *Library(builtin=False).collections()}),
        word_lists=graded_lists.names(),
    )


@blueprint.post("/make")
def submit() -> ResponseReturnValue:
    """What the form asks for, as `POST /api/v1/make` gives it."""
    try:
        made = making.make(read_form(request.form))
    except VocabgenError as error:
        return _refusal(error)
    return Response(made.model_dump_json(), mimetype="application/json")


@blueprint.post("/make/text")
def tinted_text() -> ResponseReturnValue:
    """The form's text with its readability, and a box to tick for each testable word."""
    try:
        found = tinting.tint(text_of(request.form), request.form.get("word_list") or None)
    except VocabgenError as error:
        return _refusal(error)
    return jsonify(render_template("make/text.html", found=found))


@blueprint.post("/make/cards")
def cards() -> ResponseReturnValue:
    """Each item as a student sees it, and the facts about it that the teacher sees."""
    try:
        shown = Shown.model_validate_json(request.get_data())
    except ValidationError as error:
        return _refusal(explain(error.errors()[0], Shown))
    card = get_template_attribute("make/item.html", "card")
    return jsonify([card(item) for item in shown.items])


def _refusal(error: VocabgenError) -> ResponseReturnValue:
    field = error.field if isinstance(error, FormError) else None
    fault = {"code": error.code, "message": error.message, "field": field}
    return jsonify(error=fault), status_of(error)
