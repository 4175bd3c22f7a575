"""The page that makes items from a template."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from vocabgen.errors import InputError
from vocabgen.exports.registry import FORMATS
from vocabgen.passages.readers.decoding import decode
from vocabgen.services import templates
from vocabgen.templates.making import MAX_ITEMS
from vocabgen.web import unsaved
from vocabgen.web.errors import status_of

blueprint = Blueprint("templates", __name__, url_prefix="/templates")


@blueprint.get("")
def form() -> str:
    """The form, empty or holding an example."""
    name, examples = request.args.get("example"), templates.examples()
    if name and name not in examples:
        abort(404)
    return _page(examples[name] if name else "")


@blueprint.post("")
def submit() -> ResponseReturnValue:
    """The items, a file of them, or the mistake above the template as it was typed."""
    upload = request.files.get("file")
    text = decode(upload.read()) if upload else request.form.get("template", "")
    # Browsers send line breaks as CRLF.
    text, made = text.replace("\r\n", "\n"), None
    try:
        count = unsaved.number("count", "The number of questions", 1, MAX_ITEMS)
        wanted = templates.TemplateRequest(template=text, count=count, seed=unsaved.seed())
        made = templates.make(wanted)
        return unsaved.act(made, made.family, lambda **outcome: _page(text, **outcome))
    except InputError as error:
        return _page(text, made=made, error=error.message), status_of(error)


def _page(text: str, **outcome: object) -> str:
    return render_template(
        "templates/page.html",
        text=text,
        examples=templates.examples(),
        max_count=MAX_ITEMS,
        formats=[(name, entry.label) for name, entry in FORMATS.items()],
        shown=unsaved.SHOWN,
        **outcome,
    )
