import io
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from vocabgen import folders
from vocabgen.errors import InputError
from vocabgen.services import backups, signin

pytestmark = pytest.mark.usefixtures("new_database")


def test_each_install_keeps_a_token_of_its_own(new_database):
    token = signin.token()
    assert len(token) >= 32
    assert signin.token() == token != signin.session_key()
    new_database()
    assert signin.token() != token


def test_first_uses_at_once_agree():
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: signin.token(), range(8)))) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows protects the user's folder by its ACL")
def test_only_the_owner_can_read_the_secrets():
    token = signin.token().encode()
    holders = [file for file in folders.home().rglob("*") if token in file.read_bytes()]
    private = set() if "VOCABGEN_DATABASE_URL" in os.environ else {0o600}
    assert {file.stat().st_mode & 0o777 for file in holders} == private


@pytest.mark.parametrize("offered", ["", "é\ud800"])
def test_nothing_else_is_the_token(offered):
    assert not signin.is_token(offered)


def test_a_restore_signs_nobody_out(new_database):
    backups.back_up(file := io.BytesIO())
    new_database()
    mark = signin.session_mark()
    backups.restore("backup", io.BytesIO(file.getvalue()))
    assert signin.session_mark() == mark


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
