"""The form, its results and their downloads."""

import io
from string import ascii_uppercase

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from vocabgen.errors import InputError, VocabgenError
from vocabgen.exports.attribution import credit
from vocabgen.exports.registry import FORMATS
from vocabgen.items import MAX_LEVEL, POS_NAMES, Bounds, Reply
from vocabgen.passages import starter
from vocabgen.services import graded_lists, library
from vocabgen.services.generating import generate
from vocabgen.web.errors import status_of
from vocabgen.web.form import DEFAULTS, FormError, read_form

blueprint = Blueprint("make", __name__)


@blueprint.get("/")
def form() -> str:
    """The empty form."""
    return _page()


@blueprint.post("/")
def submit() -> ResponseReturnValue:
    """The items, or the mistake, above the form as it was filled."""
    try:
        reply = generate(read_form(request.form))
    except VocabgenError as error:
        faulty = error.field if isinstance(error, FormError) else None
        return _page(error=error.message, faulty=faulty), status_of(error)
    return _page(
        reply=reply,
        formats=FORMATS.values(),
        credit=credit,
        letters=ascii_uppercase,
        pos_names=POS_NAMES,
    )


@blueprint.post("/download")
def download() -> ResponseReturnValue:
    """The items that a page of results carries, as a file."""
    try:
        chosen = FORMATS[request.form["format"]]
        reply = Reply.model_validate_json(request.form["reply"])
        file = chosen.render(reply).download(f"quiz-{reply.seed}")
    except (LookupError, ValidationError):
        raise InputError(
            "bad-download", "These questions cannot be downloaded. Make them again."
        ) from None
    content = io.BytesIO(file.content)
    return send_file(content, file.media_type, as_attachment=True, download_name=file.name)


def _page(**outcome: object) -> str:
    stored = (entry.collection for entry in library.stats().collections)
    return render_template(
        "make/page.html",
        values=DEFAULTS | request.form.to_dict(),
        ticked=request.form.getlist("collections"),
        levels=[(level, level) for level in range(1, MAX_LEVEL + 1)],
        bounds=Bounds(),
        collections=sorted({starter.COLLECTION, *stored}),
        word_lists=graded_lists.names(),
        **outcome,
    )
