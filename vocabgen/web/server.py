"""Serve the application with waitress."""

import errno
import logging
import os
import socket
from urllib.parse import urlencode

from waitress.server import create_server

from vocabgen.errors import InputError
from vocabgen.services import signin
from vocabgen.web.app import MAX_BODY, create_app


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
            message = (
                f"Port {port} is in use. Stop the program that has it, or give another --port."
            )
        else:
            message = f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        raise InputError("bad-address", message) from None


def signin_link(listener: socket.socket) -> str:
    """The address that signs in a browser on this machine."""
    address, port, *_ = listener.getsockname()
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/?{urlencode({'token': signin.token()})}"


def run(listener: socket.socket) -> None:
    """Answer requests until interrupted."""
    # Requests that wait their turn are normal here, and no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Waitress refuses a body in plain text; its wider limit leaves the application to explain.
    create_server(
        create_app(), sockets=[listener], ident="vocabgen", max_request_body_size=8 * MAX_BODY
    ).run()
