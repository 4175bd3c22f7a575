"""The printable page, shown in the browser instead of downloaded."""

import base64
import hashlib
import re
from typing import TypeVar

from flask import Blueprint, Response, request
from pydantic import Json, ValidationError

from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS, Export
from vocabgen.items import AnyItem, ItemSet, explain
from vocabgen.services import exporting, quizzes
from vocabgen.store.printings import Letter

blueprint = Blueprint("printing", __name__)

Fields = TypeVar("Fields", bound=Options)


class Unsaved(Options):
    """Items that a form carries."""

    items: Json[list[AnyItem]]


class Saved(Options):
    """A version of a quiz, or one of the papers that were printed from it."""

    version: Letter | None = None
    printing: int | None = None


@blueprint.post("/print")
def unsaved() -> Response:
    """The worksheet or the key for the items of a review."""
    wanted = _read(Unsaved)
    return _inline(exporting.items(ItemSet(items=wanted.items), FORMATS["html"], wanted))


@blueprint.get("/quizzes/<int:id>/print")
def quiz(id: int) -> Response:
    """The worksheet or the key for a quiz."""
    wanted = _read(Saved)
    if wanted.printing is None:
        options = Options(part=wanted.part)
        return _inline(exporting.quiz(id, wanted.version, FORMATS["html"], options))
    paper = quizzes.printed_paper(id, wanted.printing)
    options = Options(part=wanted.part, title=paper.title)
    return _inline(exporting.items(paper, FORMATS["html"], options))


def _read(model: type[Fields]) -> Fields:
    given = {name: value for name, value in request.values.items() if value and name != "csrf"}
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise explain(error.errors()[0], model) from None


def _inline(export: Export) -> Response:
    # Text is escaped, so the one style element is the template's own.
    [style] = re.findall(rb"<style>(.*?)</style>", export.content, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(style).digest()).decode()
    policy = (
        f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return Response(export.content, headers={"Content-Security-Policy": policy})
