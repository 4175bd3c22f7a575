"""Refuse a JSON body that has too many entries to validate."""

from flask import Blueprint, request

from vocabgen.passages.readers.decoding import decode
from vocabgen.services.request_json import MAX_ENTRIES, read_request
from vocabgen.web.errors import is_api_call

blueprint = Blueprint("bodies", __name__)


@blueprint.before_app_request
def _refuse_long_lists() -> None:
    # The students' pages take only small bodies, and must not have a large one read for them.
    if is_api_call() and request.is_json and request.get_data().count(b",") >= MAX_ENTRIES:
        read_request("The body", decode(request.get_data()))
