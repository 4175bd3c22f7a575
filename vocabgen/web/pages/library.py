"""The library's page. It only reads: each change goes through the API."""

import math

from flask import Blueprint, render_template, request

from vocabgen.services import graded_lists, library
from vocabgen.services.intake import RESERVED

blueprint = Blueprint("library", __name__, url_prefix="/library")

PER_PAGE = 25


@blueprint.get("")
def show() -> str:
    """The collections, the texts of one of the teacher's own, the feeds and the graded lists."""
    stats = library.stats()
    own = {c.collection: c.texts for c in stats.collections if c.collection not in RESERVED}
    asked = request.args.get("collection", "")
    opened = asked if asked in own else next(iter(own), None)
    pages = math.ceil(own[opened] / PER_PAGE) if opened else 1
    page = max(1, min(request.args.get("page", 1, int), pages))
    return render_template(
        "library/page.html",
        stats=stats,
        own=own,
        opened=opened,
        texts=library.listing(opened, PER_PAGE, (page - 1) * PER_PAGE).texts if opened else [],
        page=page,
        pages=pages,
        default=library.DEFAULT_COLLECTION,
        word_lists=graded_lists.names(),
    )
