"""Serve the application with waitress."""

import errno
import logging
import os
import secrets
import socket
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode

from flask import Flask
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from vocabgen.errors import InputError, VocabgenError
from vocabgen.services import links, logs, signin
from vocabgen.store.database import POOL_SIZE
from vocabgen.web import health, throttle
from vocabgen.web.app import MAX_BODY, create_app
from vocabgen.web.network import urls_of
from vocabgen.web.pages import students
from vocabgen.web.student_app import create_student_app

_OPEN_FILES = 10_240

log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    """Take an address, or say why it cannot be had."""
    try:
        family, *_, address = socket.getaddrinfo(
            host, port, socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM
        )[0]
        # Unlike waitress's own socket, this one cannot share a busy port on Windows.
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise InputError("bad-address", f"No address is known for the host `{host}`.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                "port-in-use",
                f"Port {port} is in use. Stop the program that has it, or give another --port.",
            ) from None
        message = f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        raise InputError("bad-address", message) from None


def signin_link(host: str, port: int) -> str:
    """The address that signs in a browser on this machine."""
    return f"http://{_authority(host, port)}/?{urlencode({'token': signin.token()})}"


def is_running(host: str, port: int) -> bool:
    """Whether this install's server has the port. No other program may be sent the token."""
    challenge = secrets.token_hex()
    try:
        # A server that is still loading its models answers once it has.
        with closing(HTTPConnection(_authority(host, port), timeout=30)) as connection:
            connection.request("GET", "/health", headers={health.CHALLENGE: challenge})
            identity = connection.getresponse().getheader(health.IDENTITY, "")
    except (OSError, HTTPException):
        return False
    return signin.same_secret(identity, signin.identify(challenge))


def _authority(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def run(listener: socket.socket) -> None:
    """Answer the teacher's and the students' requests until interrupted."""
    logs.configure()
    app = create_app()
    door = app.extensions["door"] = StudentDoor(listener)
    try:
        door.reopen()
    except VocabgenError as error:
        log.warning("The students' pages are not open to the network. %s", error.message)
    _waitress(app, listener, 8 * MAX_BODY).run()


def run_for_students(listener: socket.socket) -> None:
    """Answer only the students' requests until interrupted."""
    logs.configure()
    _for_students(listener).run()


class StudentDoor:
    """A second listener, opened and closed at will, that serves only the students' pages."""

    def __init__(self, teachers: socket.socket, host: str = "0.0.0.0") -> None:
        self._teachers, self._host = teachers, host
        self._lock = threading.Lock()
        self._serving: tuple[BaseWSGIServer, threading.Thread] | None = None
        self._channels: dict[int, Any] = {}
        self._address = teachers.getsockname()[:2]

    @property
    def is_open(self) -> bool:
        return self._serving is not None

    @property
    def urls(self) -> list[str]:
        """Where the server listens for students: here if open, or else with the teacher."""
        return urls_of(*(self._address if self.is_open else self._teachers.getsockname()[:2]))

    def open(self) -> None:
        """Listen on the port that was used last, so that links already given out still work."""
        with self._lock:
            if self._serving:
                return
            port, _ = links.last_door()
            try:
                listener = listen(self._host, port or (self._address[1] + 1) % 2**16)
            except InputError:
                listener = listen(self._host, 0)
            self._address = listener.getsockname()[:2]
            server = _for_students(listener, self._channels)
            self._serving = server, threading.Thread(target=server.run, daemon=True)
            self._serving[1].start()
            links.note_door(self._address[1], is_open=True)

    def reopen(self) -> None:
        """After a crash or a restart in mid-lesson, the waiting answers need the same door."""
        _, recently_open = links.last_door()
        if recently_open:
            self.open()
            log.warning("The students' pages are still open to the network: %s", self.urls[0])

    def close(self) -> None:
        """Stop listening, and drop the connections that are open."""
        with self._lock:
            if self._serving:
                (server, thread), self._serving = self._serving, None
                server.task_dispatcher.shutdown()
                # Only the server's own thread may close the sockets that it is watching.
                trigger: Any = server.trigger
                trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
                thread.join()
                links.note_door(self._address[1], is_open=False)


def _for_students(
    listener: socket.socket, channels: dict[int, Any] | None = None
) -> BaseWSGIServer:
    app = create_student_app()
    app.register_blueprint(throttle.blueprint)
    return _waitress(app, listener, 2 * students.MAX_BODY, channels)


def _waitress(
    app: Flask, listener: socket.socket, largest_body: int, channels: dict[int, Any] | None = None
) -> BaseWSGIServer:
    # Requests that wait their turn are normal here, and no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Saving an answer yields the interpreter a dozen times, and by default waits 5 ms for each.
    sys.setswitchinterval(0.001)
    # Otherwise every thread compiles them at once, as a class arrives.
    for name in app.jinja_env.list_templates():
        if name.startswith("students/") or name == "parts.html":
            app.jinja_env.get_template(name)
    server = create_server(
        app,
        channels,
        sockets=[listener],
        ident="vocabgen",
        # Waitress refuses a body in plain text; its wider limit leaves the application to explain.
        max_request_body_size=largest_body,
        threads=POOL_SIZE,
        connection_limit=_connection_limit(),
        asyncore_use_poll=True,
        # Every idle connection slows waitress's loop, and a browser opens another unasked.
        channel_timeout=10,
        cleanup_interval=2,
    )
    assert isinstance(server, BaseWSGIServer)
    return server


def _connection_limit() -> int:
    """Waitress's own limit is 100, and each student's browser holds a connection or more."""
    if sys.platform == "win32":
        # Its select() watches at most 512 sockets.
        return 500
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    # Two listeners share the files with the database and the models.
    return files * 2 // 5
