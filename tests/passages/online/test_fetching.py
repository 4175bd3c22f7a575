import gzip
import socket
import ssl
import time
from dataclasses import replace
from threading import Event

import pytest
import trustme

from vocabgen.errors import SourceError
from vocabgen.passages.online.fetching import fetch


def failure(url, policy):
    with pytest.raises(SourceError) as raised:
        fetch(url, policy)
    assert url in raised.value.message
    return raised.value.code


def test_follows_redirects_and_unzips(site, policy):
    site.reply("/new", gzip.compress(b"Rain."), Content_Encoding="gzip", Content_Type="Text/Plain;")
    page = fetch(site.reply("/old", status=301, Location="new"), policy)
    assert (page.url, page.media_type, page.body) == (f"{site.url}/new", "text/plain", b"Rain.")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "news.test", "2130706433"])
def test_loopback_is_refused_under_any_name(site, policy, host):
    url = f"http://{host}:{site.server_port}/"
    assert failure(url, replace(policy, allowed_hosts=())) == "private-address"
    assert site.requests == []


def test_a_redirect_is_checked_too(site, policy):
    url = site.reply("/", status=302, Location=f"http://inner.test:{site.server_port}/inner")
    assert failure(url, policy) == "private-address"
    assert [request.path for request in site.requests] == ["/"]


def test_connects_to_the_address_that_was_checked(site, policy):
    asked = []
    policy = replace(
        policy, allowed_hosts=("news.test",), resolve=lambda h: asked.append(h) or ["127.0.0.1"]
    )
    site.reply("/", "Rain.")
    assert fetch(f"http://news.test:{site.server_port}/", policy).body == b"Rain."
    assert asked == ["news.test"]
    assert site.requests[0].headers["Host"] == f"news.test:{site.server_port}"


def test_https_checks_the_certificate_against_the_name(site, policy, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("news.test").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    site.socket = context.wrap_socket(site.socket, server_side=True)
    site.reply("/", "Rain.", Content_Length="5")
    policy = replace(policy, allowed_hosts=("news.test", "other.test"))
    assert fetch(f"https://news.test:{site.server_port}/", policy).body == b"Rain."
    assert failure(f"https://other.test:{site.server_port}/", policy) == "unreachable"


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ({"status": 404}, "dead-link"),
        ({"status": 403}, "refused"),
        ({"status": 500}, "http-error"),
        ({"status": 302, "Location": "/"}, "too-many-redirects"),
        ({"status": 302, "Location": "file:///notes.txt"}, "bad-url"),
        ({"body": b"x" * 5001}, "too-large"),
        ({"body": gzip.compress(b"x" * 10**6), "Content_Encoding": "gzip"}, "too-large"),
        ({"body": b"not gzip", "Content_Encoding": "gzip"}, "unreachable"),
        ({"body": b"half", "Content_Length": "8"}, "unreachable"),
    ],
)
def test_faults_are_named(site, policy, reply, code):
    assert failure(site.reply("/", **reply), replace(policy, max_bytes=5000)) == code


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\n\r\n", b"HTTP/1.0 200 OK\r\nX-Slow: "])
def test_a_slow_drip_times_out(site, policy, opening):
    finished = Event()

    def drip(output):
        output.write(opening)
        for _ in range(1000):
            output.write(b"x")
            time.sleep(0.02)
        finished.set()

    assert failure(site.reply("/", drip), replace(policy, max_seconds=0.3)) == "time-out"
    assert not finished.is_set()


def test_a_stalled_resolver_times_out(site, policy):
    released = Event()
    policy = replace(policy, max_seconds=0.1, resolve=lambda _: released.wait(20) and ["127.0.0.1"])
    assert failure(site.url, policy) == "time-out"
    released.set()


def test_unknown_host_and_closed_port(policy, closed_port):
    def unknown(host):
        raise socket.gaierror

    assert failure("http://gone.test/", replace(policy, resolve=unknown)) == "unreachable"
    assert failure(f"http://127.0.0.1:{closed_port}/", policy) == "unreachable"
