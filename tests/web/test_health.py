import socket
import threading

import pytest

from vocabgen.services import signin
from vocabgen.web import server


def test_a_stranger_learns_that_all_is_well(new_database, stranger):
    answer = stranger.get("/health")
    assert (answer.status_code, answer.json) == (200, {"database": "ok", "queue": "ok"})
    assert answer.cache_control.no_store


@pytest.mark.parametrize(
    ("part", "variable", "scheme"),
    [
        ("database", "VOCABGEN_DATABASE_URL", "postgresql+psycopg"),
        ("queue", "VOCABGEN_REDIS_URL", "redis"),
    ],
)
def test_a_part_that_is_down_is_named_and_only_the_log_says_why(
    stranger, monkeypatch, caplog, part, variable, scheme
):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        monkeypatch.setenv(variable, f"{scheme}://user:hunter2@127.0.0.1:{port}/0")
        answer = stranger.get("/health")
    assert answer.status_code == 503
    assert answer.json == {"database": "ok", "queue": "ok", part: "down"}
    assert str(port) in caplog.text
    assert "hunter2" not in caplog.text


def test_only_this_installs_server_is_taken_for_running(address, monkeypatch):
    port = int(address.rstrip("/").rpartition(":")[2])
    assert server.is_running("127.0.0.1", port)

    # Another install has another key, so its answer differs from the one that we expect.
    asker, own = threading.current_thread(), signin.session_key
    monkeypatch.setattr(
        signin, "session_key", lambda: own() if threading.current_thread() is asker else "other"
    )
    assert not server.is_running("127.0.0.1", port)
