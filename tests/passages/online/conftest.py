"""A real MediaWiki for what should work, and a stub server for faults. Both are on loopback."""

import os
import re
import shutil
import socket
import subprocess
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from vocabgen.passages.online import Policy

MEDIAWIKI = Path("/usr/share/mediawiki")

PAGES = {
    "Dry Valley": """Water was '''scarce''' in the [[valley]] that year.<ref>A farm diary.</ref>

== History ==
One small river ran all summer. It fed the valley.<ref>A map.</ref>

Farmers soon came. They gave up their old fields.

== References ==
<references />
* A pamphlet about wells.
=== Books ===
* A handbook of pumps.

== Today ==
The town now stores its rain in tanks.""",
    "Hill Farm": "Many families purchased land in the hills after the railway came.",
    "Prices": "Prices rise and fall.\n{|\n|-\n| Salt || scarce\n|}",
    "Scarce": "'''Scarce''' may refer to:\n* A shortage\n* A band",
    "Ledger": "She gave a coin and looked up at the clock.",
    **{f"Lamp {n}": f"Keeper number {n} lit a lantern at dusk." for n in range(23)},
}


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("VOCABGEN_ALLOWED_HOSTS", raising=False)


@pytest.fixture
def waits():
    return []


@pytest.fixture
def policy(waits):
    """Every name leads to loopback, and a wait is noted instead of taken."""
    return Policy(
        contact="teacher@school.test",
        allowed_hosts=("127.0.0.1",),
        resolve=lambda host: ["127.0.0.1"],
        sleep=waits.append,
    )


class Site(ThreadingHTTPServer):
    """Gives each path's replies in turn, and then repeats the last."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies, self.requests = {}, []

    def reply(self, path, body=b"", status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        self.replies.setdefault(path, []).append((status, headers, body))
        return self.url + path

    def handle_error(self, request, client_address):
        """Clients hang up on purpose here."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        replies = self.server.replies.get(self.path.partition("?")[0], [(404, {}, b"")])
        status, headers, body = replies.pop(0) if len(replies) > 1 else replies[0]
        if callable(body):
            body(self.wfile)
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def site():
    with Site() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def wiki(tmp_path_factory):
    """The URL of a MediaWiki with TextExtracts, holding PAGES."""
    if not (shutil.which("php") and MEDIAWIKI.is_dir()):
        reason = "needs Debian's mediawiki, php-cli and php-sqlite3"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    folder = tmp_path_factory.mktemp("wiki")
    config = folder / "LocalSettings.php"
    env = {**os.environ, "MW_CONFIG_FILE": str(config)}

    def maintain(script, *args):
        command = ["php", MEDIAWIKI / "maintenance" / script, *args]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    maintain(
        "install.php",
        *("--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", "--scriptpath="),
        *("--server=http://127.0.0.1", "--extensions=TextExtracts,Cite", "--skins=MonoBook"),
        *("--pass=only-for-this-test", "Test wiki", "Admin"),
    )
    with config.open("a") as file:
        file.write(
            "$wgServer = 'http://' . ($_SERVER['HTTP_HOST'] ?? '127.0.0.1');\n"
            "$wgRightsUrl = 'https://creativecommons.org/licenses/by-sa/4.0/';\n"
            "$wgRightsText = 'Creative Commons Attribution-ShareAlike';\n"
            f"$wgCacheDirectory = '{folder}/cache';\n"
            "$wgJobRunRate = 0;\n$wgPingback = false;\n$wgUseInstantCommons = false;\n"
        )
    for title, text in PAGES.items():
        (folder / f"{title}.txt").write_text(text)
    maintain("importTextFiles.php", *sorted(folder.glob("*.txt")))

    log = folder / "server.log"
    command = ["php", "-d", "opcache.enable_cli=1", "-S", "127.0.0.1:0", "-t", MEDIAWIKI]
    with log.open("w") as output, subprocess.Popen(command, env=env, stderr=output) as server:
        try:
            while not (started := re.search(r"(http://[\d.:]+)\) started", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.05)
            yield started[1]
        finally:
            server.terminate()


@pytest.fixture
def closed_port():
    """A port that is ours, but on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
