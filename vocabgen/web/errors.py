"""Turn every failure into a JSON error on the API, and into a page elsewhere."""

import errno

from flask import Blueprint, Response, current_app, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from vocabgen.errors import (
    ConflictError,
    InputError,
    LimitError,
    SetupError,
    SourceError,
    VocabgenError,
)

blueprint = Blueprint("errors", __name__)

STATUSES = {LimitError: 413, ConflictError: 409, InputError: 400, SourceError: 502, SetupError: 503}
_DISK_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES}


def status_of(error: VocabgenError) -> int:
    """The HTTP status for one of our errors."""
    # A name in a posted body is a mistake in that body, not a missing resource.
    if error.code in ("not-found", "unknown-list") and (
        request.view_args or request.method != "POST"
    ):
        return 404
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 500)


def is_api_call() -> bool:
    """Whether a program, rather than a person, will read the answer."""
    return request.path.startswith("/api/") or request.path in ("/api", "/openapi.json")


@blueprint.app_errorhandler(VocabgenError)
def refuse(error: VocabgenError, status: int | None = None) -> Response:
    """The answer that carries an error."""
    if is_api_call():
        response = jsonify(error.body())
    else:
        response = Response(render_template("error.html", message=error.message))
    response.status_code = status or status_of(error)
    return response


@blueprint.app_errorhandler(OSError)
def _disk_error(error: OSError) -> Response:
    if error.errno not in _DISK_FAULTS:
        raise error
    return refuse(SetupError("disk", f"The server cannot use its disk: {error.strerror}."))


@blueprint.app_errorhandler(HTTPException)
def _http_error(error: HTTPException) -> Response:
    limit = current_app.config["MAX_CONTENT_LENGTH"] // 1_000_000
    code, message = {
        404: ("not-found", "There is nothing at this address."),
        405: ("method-not-allowed", f"This address does not take {request.method}."),
        413: ("too-large", f"That is too much to send at once. The limit is {limit} MB."),
        500: ("internal-error", "The server failed. Its log has the cause."),
    }.get(error.code or 500, (error.name.lower().replace(" ", "-"), str(error.description)))
    response = refuse(VocabgenError(code, message), error.code)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response
