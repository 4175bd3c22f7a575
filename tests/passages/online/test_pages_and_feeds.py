"""Web pages and feeds, as the library adds them and as a source searches them."""

import pytest
from feedgenerator import Atom1Feed, Rss201rev2Feed

from vocabgen.errors import SourceError
from vocabgen.passages import online
from vocabgen.services import library
from vocabgen.store import feeds

STORY = (
    "Water was scarce in the hills that summer, and the wells ran low. The farmers met in the "
    "hall and agreed to share what was left. By autumn the rain had come back to all of them."
)
HTML = {"Content_Type": "text/html; charset=utf-8"}


@pytest.fixture(autouse=True)
def listed(empty_home, site, monkeypatch):
    monkeypatch.setenv("VOCABGEN_ALLOWED_HOSTS", f"127.0.0.1:{site.server_port}")


def page(text):
    return f"<html><head><title>Wells</title></head><body><article><p>{text}</p></article></body>"


def publish(site, kind=Rss201rev2Feed):
    feed = kind("Hill news", site.url, "News", feed_copyright="CC BY 4.0")
    feed.add_item("Whole", f"{site.url}/whole", "The boats came in with the tide. " * 30)
    feed.add_item("Gone", f"{site.url}/gone", "A teaser.")
    feed.add_item("Dry summer", site.reply("/dry", page(STORY), **HTML), "Wells ran low...")
    return site.reply("/feed", feed.writeString("utf-8"), **HTML)


def test_each_failure_is_named_and_the_rest_kept(site):
    bad = {
        f"{site.url}/gone": "dead-link",
        site.reply("/login", page("Please sign in to go on."), **HTML): "no-article",
        site.reply("/photo", b"\x89PNG\0\0", Content_Type="image/png"): "binary-file",
        site.reply("/report", b"%PDF-1.4 cut", Content_Type="application/pdf"): "damaged-file",
        __file__: "bad-url",
        f"file://{__file__}": "bad-url",
    }
    good = site.reply("/dry", page(STORY), **HTML)
    report = library.add_urls([*bad, good], "web")
    assert {failure.place: failure.code for failure in report.failures} == bad
    assert all(failure.place in failure.message for failure in report.failures)
    [text] = library.listing("web").texts
    assert (text.title, text.source, text.words) == ("Wells", good, len(STORY.split()))


def test_an_unlisted_host_is_refused(site, monkeypatch):
    monkeypatch.delenv("VOCABGEN_ALLOWED_HOSTS")
    report = library.add([site.reply("/dry", page(STORY), **HTML)], "web")
    assert [failure.code for failure in report.failures] == ["private-address"]
    assert site.requests == []


@pytest.mark.parametrize("kind", [Rss201rev2Feed, Atom1Feed])
def test_a_feed_is_added_followed_and_searched(site, policy, kind):
    url = publish(site, kind)
    report = library.add([url], "news")
    assert (report.added, report.feeds) == (2, [url])
    assert [failure.place for failure in report.failures] == [f"{site.url}/gone"]
    assert [request.path for request in site.requests] == ["/feed", "/gone", "/dry"]

    [(text, origin)] = online.search("feeds", ["scarce"], "X", policy)
    assert (text, origin.title, origin.licence) == (STORY, "Dry summer", "CC BY 4.0")
    assert list(online.search("feeds", ["scar"], "X", policy)) == []
    assert len(site.requests) == 3, "the searches used what was fetched"
    assert library.add([url], "news").added == 0


def test_a_feed_goes_with_its_collection(site):
    url = publish(site)
    library.add([url], "news")
    assert library.remove(collection="news") == library.Removal(removed=2, feeds=[url])
    assert feeds.all() == []


def test_one_dead_feed_does_not_stop_a_search(site, policy, caplog):
    feeds.save(f"{site.url}/dead", "news")
    with pytest.raises(SourceError, match="/dead"):
        list(online.search("feeds", ["scarce"], "X", policy))
    feeds.save(publish(site), "news")
    assert len(list(online.search("feeds", ["scarce"], "X", policy))) == 1
    assert "/dead" in caplog.text


def test_pages_past_the_limit_are_counted(site, monkeypatch):
    monkeypatch.setattr("vocabgen.passages.online.feeds.MAX_PAGES", 1)
    report = library.add([publish(site)], "news")
    assert [failure.code for failure in report.failures] == ["dead-link", "pages-left"]
