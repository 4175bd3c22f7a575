"""An empty cache folder, and a file server on loopback that can be made to fail."""

import hashlib
import random
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from vocabgen.assets.download import Pin


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VOCABGEN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, body, status = self.server, self.server.body, 200
        server.requests += 1
        fault = server.faults.pop(0) if server.faults else None
        wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if wanted and fault != "no-ranges":
            body, status = body[int(wanted[1]) : int(wanted[2]) + 1], 206
        if fault == "altered":
            body = body[::-1]
        self.send_response(fault if isinstance(fault, int) else status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        try:
            self.wfile.write(body[: len(body) // 2])
            if fault == "stall":
                server.stalled.set()
                server.resume.wait()
            if fault != "cut":
                self.wfile.write(body[len(body) // 2 :])
        except ConnectionError:
            pass  # The client was stopped, or gave up, on purpose.

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """Serves `body` at any path. Each request takes the next of `faults`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body = random.Random(0).randbytes(1_000_000)
        server.pin = Pin(len(server.body), hashlib.sha256(server.body).hexdigest())
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.faults, server.requests = [], 0
        server.stalled, server.resume = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.resume.set()
        server.shutdown()
