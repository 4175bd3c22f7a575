"""Fetch one URL, within the policy's limits."""

import socket
import ssl
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPException
from threading import Timer
from typing import NamedTuple
from urllib.parse import urljoin

import truststore
from urllib3 import BaseHTTPResponse
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError

from vocabgen.errors import SourceError
from vocabgen.passages.online.addresses import Target, is_public, parse
from vocabgen.passages.online.patience import Busy, retry_after
from vocabgen.passages.online.policy import Policy

_CONNECT_SECONDS = 10


class Page(NamedTuple):
    """What came back, and the URL that it came from in the end."""

    url: str
    media_type: str
    body: bytes
    retry_after: float | None


def fetch(url: str, policy: Policy, name: str | None = None) -> Page:
    """GET a URL. Errors call it `name`, if the URL itself would mean little to the user."""
    target, name = parse(url), name or url
    deadline = time.monotonic() + policy.max_seconds
    for _ in range(policy.max_redirects + 1):
        with _explained(name, policy, deadline), _get(target, name, policy, deadline) as response:
            location = response.get_redirect_location()
            if not location:
                return _page(target, name, response, policy)
        try:
            target = parse(urljoin(target.url, location))
        except ValueError:
            raise SourceError(
                "bad-url", f"{name} redirects to something other than an http or https URL."
            ) from None
    raise SourceError(
        "too-many-redirects", f"{name} redirects more than {policy.max_redirects} times."
    )


@contextmanager
def _explained(name: str, policy: Policy, deadline: float) -> Iterator[None]:
    late = SourceError("time-out", f"{name} timed out; the limit is {policy.max_seconds:g} s.")
    try:
        yield
    except (OSError, HTTPError, HTTPException, UnicodeError) as error:
        if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
            raise late from error
        cause = error.strerror if isinstance(error, OSError) else None
        raise SourceError(
            "unreachable", f"Cannot fetch {name}: {cause or 'its answer was broken'}."
        ) from error
    # A body of no stated length looks complete when the deadline cuts it off.
    if time.monotonic() >= deadline:
        raise late


@contextmanager
def _get(target: Target, name: str, policy: Policy, deadline: float) -> Iterator[BaseHTTPResponse]:
    with ExitStack() as stack:
        addresses = _checked_addresses(target, name, policy, deadline)
        line = stack.enter_context(_connect(addresses, target.port, deadline))
        # A socket's own time-out starts again with each byte, so a slow drip would outlast it.
        watchdog = Timer(deadline - time.monotonic(), _cut, [stack.enter_context(line.dup())])
        watchdog.daemon = True
        watchdog.start()
        stack.callback(watchdog.cancel)
        line.settimeout(policy.max_seconds)
        if target.secure:
            tls = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            line = stack.enter_context(tls.wrap_socket(line, server_hostname=target.host))
        # Given a socket, the connection does not resolve the name a second time.
        connection = HTTPConnection(target.host, target.port, timeout=policy.max_seconds)
        connection.sock = line
        stack.enter_context(closing(connection))
        headers = {
            "Host": target.authority,
            "User-Agent": policy.user_agent,
            "Accept": "*/*",
            "Accept-Encoding": "gzip",
            "Accept-Language": "en",
        }
        connection.request("GET", target.path, headers=headers, preload_content=False)
        yield stack.enter_context(closing(connection.getresponse()))


def _checked_addresses(target: Target, name: str, policy: Policy, deadline: float) -> Sequence[str]:
    # The system's resolver takes no time-out.
    resolver = ThreadPoolExecutor(1)
    lookup = resolver.submit(policy.resolve, target.host)
    resolver.shutdown(wait=False)
    try:
        addresses = lookup.result(deadline - time.monotonic())
    except (socket.gaierror, UnicodeError):
        raise SourceError(
            "unreachable", f"Cannot fetch {name}: the host {target.host} was not found."
        ) from None
    if not target.is_listed(policy.allowed_hosts) and not all(map(is_public, addresses)):
        raise SourceError(
            "private-address",
            f"{name} was not fetched, because {target.host} is a local or private address. "
            "The operator can list it in the allowed_hosts setting.",
        )
    return addresses


def _connect(addresses: Sequence[str], port: int, deadline: float) -> socket.socket:
    failure: OSError = TimeoutError()
    for address in addresses:
        seconds = min(deadline - time.monotonic(), _CONNECT_SECONDS)
        if seconds > 0:
            try:
                return socket.create_connection((address, port), seconds)
            except OSError as error:
                failure = error
    raise failure


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _page(target: Target, name: str, response: BaseHTTPResponse, policy: Policy) -> Page:
    wait = retry_after(response.headers.get("Retry-After"))
    if response.status == 429:
        raise Busy("rate-limited", f"{name} refuses: its rate limit was reached (HTTP 429).", wait)
    if response.status == 503:
        raise Busy("source-busy", f"{name} is unavailable (HTTP 503).", wait)
    if response.status in (404, 410):
        raise SourceError("dead-link", f"{name} is a dead link (HTTP {response.status}).")
    if response.status in (401, 403):
        raise SourceError("refused", f"{name} refuses access (HTTP {response.status}).")
    if response.status not in (200, 203):
        raise SourceError("http-error", f"{name} answered HTTP {response.status}.")
    body = bytearray()
    # urllib3 decompresses no more than is asked for.
    for chunk in response.stream(2**16, decode_content=True):
        body += chunk
        if len(body) > policy.max_bytes:
            raise SourceError(
                "too-large", f"{name} is larger than the limit of {policy.max_bytes / 1e6:g} MB."
            )
    media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    return Page(target.url, media_type, bytes(body), wait)
