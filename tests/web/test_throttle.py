import socket
import time

import pytest

from vocabgen.services import signin
from vocabgen.web import health, throttle
from vocabgen.web.throttle import WRONG_TOKENS, Allowance


def offer(client, token, address="192.0.2.1"):
    headers = {"Authorization": f"Bearer {token}"}
    return client.get("/api/v1/formats", headers=headers, environ_base={"REMOTE_ADDR": address})


def guess(client, address="192.0.2.1"):
    return {offer(client, "wrong", address).status_code for _ in range(WRONG_TOKENS.per_minute)}


def test_a_guesser_waits_a_minute_even_with_the_right_token(stranger, teacher, monkeypatch):
    assert guess(stranger, "127.0.0.1") == {401}
    refusal = offer(stranger, signin.token(), "127.0.0.1")
    assert (refusal.status_code, refusal.json["error"]["code"]) == (429, "too-many-requests")
    assert 0 < int(refusal.headers["Retry-After"]) <= 60
    assert stranger.post("/signin", data={"token": signin.token()}).status_code == 429
    assert teacher.get("/api/v1/formats").status_code == 200

    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 61)
    assert offer(stranger, signin.token(), "127.0.0.1").status_code == 200


def test_the_right_token_is_never_counted(stranger):
    calls = range(WRONG_TOKENS.per_minute + 1)
    assert {offer(stranger, signin.token()).status_code for _ in calls} == {200}


@pytest.mark.parametrize(
    ("guesser", "same", "other"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
def test_who_counts_as_one_caller(stranger, guesser, same, other):
    guess(stranger, guesser)
    assert [offer(stranger, "wrong", each).status_code for each in (same, other)] == [429, 401]


def test_wrong_links_stop_joining_but_never_answers(stranger, monkeypatch):
    monkeypatch.setattr(throttle, "WRONG_LINKS", Allowance("wrong links", 2))
    answers = [stranger.get("/s/NOWHERE") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [404, 404, 429]
    assert "Retry-After" in answers[-1].headers
    assert stranger.post("/s/NOWHERE/answers").json["error"]["code"] == "stale-page"


def test_health_checks_are_limited(stranger, monkeypatch):
    monkeypatch.setattr(health, "HEALTH_CHECKS", Allowance("health checks", 2))
    assert [stranger.get("/health").status_code for _ in range(3)] == [200, 200, 429]


def test_while_redis_is_down_the_token_still_decides(stranger, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("VOCABGEN_REDIS_URL", f"redis://127.0.0.1:{closed.getsockname()[1]}")
        assert [offer(stranger, t).status_code for t in ("wrong", signin.token())] == [401, 200]
