import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from vocabgen.errors import InputError
from vocabgen.services import signin


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("VOCABGEN_TOKEN", raising=False)
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_each_install_keeps_a_token_of_its_own(tmp_path, monkeypatch):
    token = signin.token()
    assert len(token) >= 32
    assert signin.token() == token
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / "other"))
    assert signin.token() != token


def test_first_uses_at_once_agree():
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: signin.token(), range(8)))) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows protects the user's folder by its ACL")
def test_only_the_owner_can_read_the_secrets(home):
    signin.session_mark()
    for name in ("token", "session-key"):
        assert stat.S_IMODE((home / name).stat().st_mode) == 0o600


@pytest.mark.parametrize("offered", ["", " ", "wrong", "é\ud800"])
def test_an_emptied_token_file_admits_nobody(home, offered):
    signin.token()
    (home / "token").write_text("")
    assert not signin.is_token(offered)


def test_a_new_token_replaces_the_old_and_its_sessions():
    old, mark = signin.token(), signin.session_mark()
    assert signin.is_token(signin.renew_token())
    assert not signin.is_token(old)
    assert signin.session_mark() != mark


def test_the_environment_overrides_the_stored_token(monkeypatch):
    stored = signin.token()
    monkeypatch.setenv("VOCABGEN_TOKEN", "chosen")
    assert signin.is_token("chosen")
    assert not signin.is_token(stored)
    with pytest.raises(InputError, match="VOCABGEN_TOKEN"):
        signin.renew_token()
