import time
from datetime import timedelta

import pytest

from vocabgen.errors import InputError
from vocabgen.store import feeds, fetched, graded_lists, settings

pytestmark = pytest.mark.usefixtures("new_database")


def test_graded_lists():
    graded_lists.save("unit 1", [("old", None, 1)])
    graded_lists.save("unit 1", [("scarce", "a", 4), ("bank", None, 1.5)])
    with pytest.raises(InputError, match="no words"):
        graded_lists.save("unit 1", [])
    assert graded_lists.load("unit 1") == [("scarce", "a", 4), ("bank", None, 1.5)]
    assert graded_lists.names() == {"unit 1": 2}
    assert [graded_lists.remove("unit 1"), graded_lists.remove("unit 1")] == [True, False]
    assert graded_lists.load("unit 1") is None


def test_feeds():
    url = "https://example.org/feed"
    feeds.save(url, "news")
    feeds.save(url, "science")
    assert feeds.all() == [(url, "science")]
    assert [feeds.remove(url), feeds.remove(url)] == [True, False]


def test_fetched_pages_expire():
    fetched.put("page", "old")
    fetched.put("page", "caf\xe9\0")
    assert fetched.get("page", 3600) == fetched.get("page", timedelta(days=1)) == "caf\xe9\0"
    assert fetched.get("page", 0) is None
    assert fetched.get("other", 3600) is None


def test_expired_pages_are_purged(monkeypatch):
    now, forever = time.time(), timedelta(days=1000)
    for name, days in (("old", 31), ("recent", 29), ("new", 0)):
        monkeypatch.setattr(time, "time", lambda days=days: now - days * 86_400)
        fetched.put(name, name)
    assert [fetched.get(name, forever) for name in ("old", "recent")] == [None, "recent"]


def test_settings():
    assert settings.get("bounds") is None
    settings.put("bounds", {"rpd_low": 6.5})
    settings.put("open_only", False)
    assert (settings.get("bounds"), settings.get("open_only", True)) == ({"rpd_low": 6.5}, False)
