"""Settings for `gunicorn -c python:vocabgen.web.gunicorn_settings`. Flags override them."""

from typing import Any

from vocabgen.services.logs import Discreet

# Each process loads the models itself: their threads would not survive a fork.
wsgi_app = "vocabgen.web.wsgi:create()"
bind = "127.0.0.1:8765"
worker_class = "gthread"
threads = 8
# A process that has not loaded the models by then is taken for stuck.
timeout = 300
keepalive = 75
# Two gunicorns of one user would contend for the same socket in the home folder.
control_socket_disable = True
# By default gunicorn believes any proxy on loopback. That is for VOCABGEN_PROXIES to decide.
secure_scheme_headers: dict[str, str] = {}
forwarded_allow_ips = ""
# The route's pattern stands for the address, which may hold a token, a link or a name.
access_log_format = "%(t)s %(h)s %(m)s %({x-route}o)s %(s)s %(B)s %(M)sms"


def on_starting(arbiter: Any) -> None:
    """Keep addresses out of gunicorn's own reports of faults too."""
    for handler in arbiter.log.error_log.handlers:
        handler.setFormatter(Discreet())
