"""The entry point for a WSGI server, which calls `create()` once in each of its processes."""

import os

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from vocabgen.errors import SetupError
from vocabgen.services import logs
from vocabgen.services.generating import warm_up
from vocabgen.web.app import create_app


def create() -> Flask:
    """The application, with its models loaded. VOCABGEN_PROXIES says that it is behind TLS."""
    logs.configure()
    proxies = os.environ.get("VOCABGEN_PROXIES", "").strip() or "0"
    if not proxies.isdecimal():
        raise SetupError("proxies", "VOCABGEN_PROXIES must be the number of proxies, such as 1.")
    app = create_app()
    if int(proxies):
        # Anyone can send these headers, so only as many addresses are believed as proxies add.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=int(proxies), x_proto=1)  # type: ignore[method-assign]
        app.config["SESSION_COOKIE_SECURE"] = True
    warm_up()
    return app
