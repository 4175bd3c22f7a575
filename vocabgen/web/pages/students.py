"""The students' pages: all under /s/, and the only ones that need no sign-in."""

import hashlib
import re
import secrets
from datetime import timedelta
from string import ascii_uppercase
from urllib.parse import urlsplit

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from vocabgen.errors import ConflictError, InputError, VocabgenError
from vocabgen.items import explain
from vocabgen.pilots.kinds import kind_of
from vocabgen.pilots.papers import paper
from vocabgen.services import attempts, links
from vocabgen.services.abilities import ability_of
from vocabgen.services.signin import same_secret
from vocabgen.web.errors import status_of

blueprint = Blueprint("students", __name__, url_prefix="/s")

MAX_BODY = 2**18
ASSETS = {
    "icon.svg": "icon.svg",
    "screen.css": "screen.css",
    **{name: f"students/{name}" for name in ("students.css", "paper.js", "outbox.js")},
}
# The first holds the browser's secret. The second says that others use the device.
DEVICE, SHARED = "vocabgen_student", "vocabgen_shared"
KEPT = timedelta(days=30)


@blueprint.get("/assets/<name>")
def asset(name: str) -> Response:
    """A style sheet or script that these pages need."""
    return current_app.send_static_file(ASSETS.get(name) or abort(404))


@blueprint.get("/<link>")
def page(link: str) -> ResponseReturnValue:
    """Whatever this browser should see now."""
    if link != link.upper():
        # The cookie's path has to match, however the link was typed.
        return _back_to(link)
    return _page(link)


@blueprint.post("/<link>")
def join(link: str) -> ResponseReturnValue:
    """Take a name or a code."""
    form = request.form
    try:
        device, address = _proven_device(), request.remote_addr or ""
        attempts.join(link, device, address, form.get("who", ""), form.get("class", ""))
    except InputError as error:
        return _page(link, error), 429 if error.code == "too-many-tries" else status_of(error)
    response, shared = _back_to(link), "shared" in form
    _set_cookie(response, link, DEVICE, device, lasting=not shared)
    if shared or SHARED in request.cookies:
        _set_cookie(response, link, SHARED, "yes" if shared else "")
    return response


@blueprint.post("/<link>/consent")
def consent(link: str) -> Response:
    """Take the answer to the consent page."""
    attempts.consent(link, _proven_device(), request.form.get("agreed") == "yes")
    return _back_to(link)


@blueprint.post("/<link>/answers")
def save(link: str) -> Response:
    """Save a batch of changes."""
    device = _proven_device()
    try:
        batch = attempts.Batch.model_validate_json(request.get_data())
    except ValidationError as error:
        raise explain(error.errors()[0], attempts.Batch) from None
    receipt = attempts.save(link, device, batch.changes, batch.finish)
    return Response(receipt.model_dump_json(), mimetype="application/json")


@blueprint.post("/<link>/leave")
def leave(link: str) -> Response:
    """Make way for the next student."""
    return _signed_out(_back_to(link), link, _proven_device())


def _page(link: str, error: InputError | None = None) -> Response:
    device = _device() or secrets.token_hex(24)
    visit = attempts.visit(link, device)
    plan, attempt = visit.plan, visit.attempt

    def render(name: str, **more: object) -> Response:
        going_back = kind_of(plan.rules).going_back
        common = {"visit": visit, "link": link, "proof": _proof(device), "going_back": going_back}
        return make_response(render_template(f"students/{name}.html", **common, **more))

    if attempt is None:
        # The secret is set before the form is sent, so that sending it twice starts one attempt.
        response = render("join", error=error, class_pairs=[(c.id, c.name) for c in visit.classes])
        return response if _device() else _set_cookie(response, link, DEVICE, device)
    if visit.status == "working":
        return render("paper", paper=paper(plan, attempt), letters=ascii_uppercase)
    if visit.status == "not-started" and visit.state == "open":
        return render("consent")
    shared = bool(request.cookies.get(SHARED))
    ability = ability_of(plan, attempt.steps) if visit.marked else None
    response = render("ended", marked=visit.marked, ability=ability, signed_out=shared)
    return _signed_out(response, link, device) if shared else response


def _signed_out(response: Response, link: str, device: str) -> Response:
    attempts.leave(link, device)
    return _set_cookie(response, link, DEVICE, secrets.token_hex(24))


def _device() -> str | None:
    secret = request.cookies.get(DEVICE, "")
    return secret if re.fullmatch("[0-9a-f]{48}", secret) else None


def _proof(device: str) -> str:
    return hashlib.sha256(f"proof {device}".encode()).hexdigest()


def _proven_device() -> str:
    """The browser's secret, unless the page is another site's or an earlier student's."""
    device, proof = _device(), request.headers.get("X-Proof") or request.form.get("proof", "")
    if device is None or not same_secret(proof, _proof(device)):
        raise ConflictError(
            "stale-page", "This page is out of date, or cookies are blocked. Reload it."
        )
    return device


def _set_cookie(
    response: Response, link: str, name: str, value: str, lasting: bool = False
) -> Response:
    public = urlsplit(links.public_url() or "")
    response.set_cookie(
        name,
        value,
        max_age=KEPT if lasting else None,
        path=url_for("students.page", link=link.upper()),
        secure=request.is_secure or (public.scheme, public.netloc) == ("https", request.host),
        httponly=True,
        samesite="Lax",
    )
    return response


def _back_to(link: str) -> Response:
    return make_response(redirect(url_for("students.page", link=link.upper()), 303))


@blueprint.before_request
def _limit_body() -> None:
    request.max_content_length = MAX_BODY


@blueprint.after_request
def _never_store(response: Response) -> Response:
    # The Back button on a shared computer must not show the last student's page.
    if request.endpoint != "students.asset":
        response.cache_control.no_store = True
    return response


@blueprint.errorhandler(VocabgenError)
def refuse(error: VocabgenError, status: int | None = None) -> ResponseReturnValue:
    """An error for a student, who must not be shown the server's paths or sent to sign in."""
    if not isinstance(error, InputError):
        current_app.logger.error(error.message)
        error, status = InputError(error.code, "The server has a fault. Tell your teacher."), 503
    if request.endpoint == "students.save":
        return jsonify(error.body()), status or status_of(error)
    return render_template("students/error.html", message=error.message), status or status_of(error)


@blueprint.errorhandler(HTTPException)
def refuse_http(error: HTTPException) -> ResponseReturnValue:
    """The same, for an address or a request that makes no sense."""
    message = "There is no test at this address." if error.code == 404 else f"{error.name}."
    return refuse(InputError("http", f"{message} Ask your teacher for help."), error.code)
