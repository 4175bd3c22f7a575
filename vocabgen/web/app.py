"""The application factory."""

import mimetypes
from datetime import timedelta

from flask import Flask, Response, request

from vocabgen.discovery import modules_of
from vocabgen.exports.attribution import credit
from vocabgen.services.signin import session_key
from vocabgen.web import errors, health, signin, throttle
from vocabgen.web.api import openapi

MAX_BODY = 32_000_000

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

# On Windows the registry may call these plain text, which `nosniff` makes a browser refuse.
for suffix, media_type in {".js": "text/javascript", ".css": "text/css"}.items():
    mimetypes.add_type(media_type, suffix)


def create_app() -> Flask:
    """The teacher's pages and the HTTP API, behind one sign-in."""
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=session_key(),
        # Cookies ignore ports, so Flask's usual name would clash with other local servers.
        SESSION_COOKIE_NAME="vocabgen_session",
        SESSION_COOKIE_HTTPONLY=True,
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
        MAX_CONTENT_LENGTH=MAX_BODY,
        MAX_FORM_MEMORY_SIZE=MAX_BODY,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.add_template_global(signin.csrf)
    app.add_template_global(credit)
    for area in (errors, health, signin, throttle, *modules_of("vocabgen.web.pages").values()):
        app.register_blueprint(area.blueprint)
    for area in modules_of("vocabgen.web.api").values():
        if blueprint := getattr(area, "blueprint", None):
            prefix = f"/api/v1{blueprint.url_prefix or ''}"
            app.register_blueprint(blueprint, url_prefix=prefix, name_prefix="api")
    app.add_url_rule("/openapi.json", view_func=openapi.document)
    app.after_request(_secure)
    return app


def _secure(response: Response) -> Response:
    # A self-contained report brings a policy of its own.
    for name, value in SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
    if request.endpoint != "static":
        response.cache_control.private = True
    if request.url_rule:
        # For access logs, in place of the address.
        response.headers["X-Route"] = request.url_rule.rule
    return response
