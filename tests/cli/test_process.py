"""What only a process of its own can show: its imports, pipes, signals and sockets."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from subprocess import PIPE

import pytest
import requests

COMMAND = [sys.executable, "-m", "vocabgen"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@contextmanager
def started(*arguments, **options):
    options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, **options}
    with subprocess.Popen([*COMMAND, *arguments], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def test_help_loads_no_heavy_library():
    with started(
        "generate", "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    ) as process:
        out, err = process.communicate()
    loaded = set(re.findall(r"\| +(\w+)", err.decode()))
    assert b"--profile" in out
    assert "click" in loaded
    assert not loaded & {"pydantic", "numpy", "flask", "sqlalchemy", "spacy"}


def test_version(run):
    assert run("--version") == (0, f"vocabgen {version('vocabgen')}\n", "")


@posix
def test_a_reply_comes_in_utf_8_before_the_next_line_and_ctrl_c_is_plain():
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with started("generate", "--requests", "-", env=legacy) as process:
        process.stdin.write('{"słowa": []}\n'.encode())
        process.stdin.flush()
        assert "słowa" in process.stdout.readline().decode()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stderr.read().decode().endswith("\nInterrupted.\n")


@posix
def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with started("token", stdout=writer) as process:
        os.close(writer)
        assert process.communicate()[1] == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_message():
    with Path("/dev/full").open("wb") as full, started("token", stdout=full) as process:
        assert process.communicate()[1] == b"Error: No space left on device.\n"
        assert process.returncode == 1


def test_an_unusable_home_gets_one_message(run, monkeypatch):
    monkeypatch.delenv("VOCABGEN_TOKEN", raising=False)
    monkeypatch.setenv("VOCABGEN_HOME", "town.txt")
    status, _, err = run("token")
    assert (status, err.count("\n")) == (1, 1)
    assert "town.txt" in err


def test_a_busy_port_gets_one_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run("serve", "--port", str(port)).refused(f"Port {port} is in use")


def test_the_printed_link_signs_in_and_the_token_is_logged_nowhere_else(run):
    token = run("token").out.strip()
    with started("serve", "--port", "0", text=True) as process, requests.Session() as browser:
        link = next(line.strip() for line in process.stderr if "http://" in line)
        assert re.fullmatch(rf"http://127\.0\.0\.1:\d+/\?token={token}", link)
        browser.trust_env = False
        page = browser.get(link, timeout=60)
        assert (page.status_code, page.url) == (200, link.split("?")[0])
        process.terminate()
        assert token not in process.stderr.read() + process.stdout.read()
