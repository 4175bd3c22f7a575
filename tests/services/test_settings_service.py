import pytest

from vocabgen.errors import InputError
from vocabgen.services.settings import ENVIRONMENT, change, load


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path))
    for variable in ENVIRONMENT.values():
        monkeypatch.delenv(variable, raising=False)


def test_changes_last():
    assert (load().open_only, load().screen) == (False, True)
    change("open-only", "yes")
    change("screen", False)
    change("contact", "me@school.test")
    assert (load().open_only, load().screen) == (True, False)
    assert "(me@school.test)" in load().policy.user_agent
    assert change("contact", "").contact is None


def test_allowed_hosts_are_the_operators_alone():
    with pytest.raises(InputError, match="command line"):
        change("allowed_hosts", "wiki.test")
    assert load().allowed_hosts == ()
    change("allowed_hosts", "Wiki.test:8080, [::1]", operator=True)
    assert load().policy.allowed_hosts == ("wiki.test:8080", "[::1]")


def test_the_environment_wins(monkeypatch):
    change("contact", "me@school.test")
    monkeypatch.setenv("VOCABGEN_CONTACT", "https://school.test/")
    assert load().contact == "https://school.test/"
    with pytest.raises(InputError, match="VOCABGEN_CONTACT"):
        change("contact", "you@school.test")
    monkeypatch.setenv("VOCABGEN_ALLOWED_HOSTS", "http://wiki.test/")
    with pytest.raises(InputError, match="VOCABGEN_ALLOWED_HOSTS"):
        load()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("colour", "red"),
        ("screen", "maybe"),
        ("contact", "me"),
        ("contact", "me@school.test\r\nX: y"),
        ("allowed_hosts", "*"),
    ],
)
def test_a_bad_change_is_named_and_not_stored(name, value):
    before = load()
    with pytest.raises(InputError, match=name):
        change(name, value, operator=True)
    assert load() == before
