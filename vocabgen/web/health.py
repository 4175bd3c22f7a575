"""The route that a monitor asks. It is open to all, so the cause of a fault goes to the log."""

from collections.abc import Callable

from flask import Blueprint, Response, current_app, jsonify, request

from vocabgen.errors import SetupError
from vocabgen.services import signin
from vocabgen.services.jobs import queue
from vocabgen.web.throttle import HEALTH_CHECKS

blueprint = Blueprint("health", __name__)

CHALLENGE, IDENTITY = "X-Challenge", "X-Identity"


@blueprint.get("/health")
def check() -> Response:
    """Whether the database and the queue of jobs answer."""
    HEALTH_CHECKS.require()
    HEALTH_CHECKS.spend()
    parts = {"database": _state(signin.session_key), "queue": _state(queue.reachable)}
    response = jsonify(parts)
    response.status_code = 503 if "down" in parts.values() else 200
    response.cache_control.no_store = True
    if CHALLENGE in request.headers and parts["database"] == "ok":
        response.headers[IDENTITY] = signin.identify(request.headers[CHALLENGE])
    return response


def _state(ask: Callable[[], object]) -> str:
    try:
        ask()
    except SetupError as error:
        current_app.logger.error(error.message)
        return "down"
    return "ok"
