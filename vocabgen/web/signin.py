"""Who may call: a script with the token, or a browser that has signed in with it."""

import secrets

from flask import Blueprint, Response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from vocabgen.errors import InputError
from vocabgen.services import signin
from vocabgen.web.errors import is_api_call, refuse
from vocabgen.web.throttle import WRONG_TOKENS

blueprint = Blueprint("signin", __name__)

# Everything else needs the teacher. The students' pages keep a guard of their own.
OPEN_ENDPOINTS = frozenset(
    {"static", "signin.submit", "health.check"}
    | {f"students.{view}" for view in ("asset", "page", "join", "consent", "save", "leave")}
)
SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})

NO_TOKEN = InputError(
    "unauthorized",
    "The token is missing or wrong. Run `vocabgen token` on the server to print it "
    "(VOCABGEN_TOKEN sets it), and send the header `Authorization: Bearer TOKEN`.",
)
STALE_FORM = InputError(
    "csrf", "This form is out of date, or came from another site. Reload the page and try again."
)


@blueprint.before_app_request
def _guard() -> ResponseReturnValue | None:
    if request.endpoint in OPEN_ENDPOINTS:
        return None
    if request.path == "/" and request.method == "GET" and "token" in request.args:
        return _sign_in(request.args["token"])
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return None if _is_token(offered) else _challenge()
    if not _signed_in():
        return _challenge()
    # A browser sends its cookie whichever page posts the form; only our pages know this value.
    if request.method not in SAFE_METHODS:
        proof = request.headers.get("X-CSRF-Token") or request.form.get("csrf", "")
        if not signin.same_secret(proof, session["csrf"]):
            return refuse(STALE_FORM, 403)
    return None


@blueprint.post("/signin")
def submit() -> ResponseReturnValue:
    """Sign in with a token typed into the page."""
    return _sign_in(request.form.get("token", ""))


@blueprint.post("/signout")
def sign_out() -> ResponseReturnValue:
    """Forget this browser."""
    session.clear()
    return redirect(url_for("make.form"), 303)


def csrf() -> Markup:
    """The hidden field that every form needs."""
    return Markup('<input type="hidden" name="csrf" value="{}">').format(session.get("csrf", ""))


def _is_token(offered: str) -> bool:
    # Past the limit the right token is refused too, or guessing could go on.
    WRONG_TOKENS.require()
    if not (right := signin.is_token(offered)):
        WRONG_TOKENS.spend()
    return right


def _signed_in() -> bool:
    return "mark" in session and signin.same_secret(session["mark"], signin.session_mark())


def _sign_in(offered: str) -> ResponseReturnValue:
    if not _is_token(offered):
        return _challenge(wrong=True)
    # Following the link again must not spoil the forms that are open in other tabs.
    if not _signed_in():
        session.update(mark=signin.session_mark(), csrf=secrets.token_urlsafe())
        session.permanent = True
    # The redirect takes the token out of the address bar. Its target is never the caller's choice.
    return redirect(url_for("make.form"), 303)


def _challenge(*, wrong: bool = False) -> Response:
    if is_api_call():
        response = refuse(NO_TOKEN, 401)
    else:
        response = Response(render_template("signin.html", wrong=wrong), 401)
    response.headers["WWW-Authenticate"] = 'Bearer realm="vocabgen"'
    return response
