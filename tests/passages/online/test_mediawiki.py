import json
import re
from dataclasses import replace
from urllib.parse import parse_qs

import pytest

from vocabgen.errors import InputError, SourceError
from vocabgen.passages import online
from vocabgen.passages.document import Document
from vocabgen.passages.online import mediawiki
from vocabgen.passages.online.extracts import article_text

NO_HITS = json.dumps({"query": {"search": []}})


def found(source, forms, policy, rpd="X"):
    return list(online.search(source, forms, rpd, policy))


@pytest.mark.parametrize("path", ["/api.php", "", "/index.php?title=Dry_Valley"])
def test_a_wiki_by_any_of_its_urls(wiki, policy, path):
    """The word is also in a table and on a disambiguation page, and neither counts."""
    [(text, origin)] = found(wiki + path, ["scarce"], policy)
    assert text.split("\n\n")[0] == "Water was scarce in the valley that year."
    assert (origin.title, origin.licence) == ("Dry Valley", "CC BY-SA 4.0")
    assert origin.source.startswith(wiki)
    assert origin.source.endswith("Dry_Valley")


def test_headings_and_reference_sections_are_dropped(wiki, policy):
    [(text, _)] = found(f"{wiki}/api.php", ["scarce"], policy)
    assert not re.search("=|History|diary|pamphlet|handbook", text)
    assert text.endswith("The town now stores its rain in tanks.")
    # Fault 13: a footnote at a paragraph's end can swallow the break.
    assert re.search(r"valley\.\sFarmers", Document.from_text(text).text)


def test_a_phrase_is_found_by_an_inflected_form(wiki, policy):
    texts = found(f"{wiki}/api.php", ["give_up", "gave up"], policy)
    assert [origin.title for _, origin in texts] == ["Dry Valley"]


def test_continuation_is_followed_up_to_the_bound(wiki, policy):
    titles = {origin.title for _, origin in found(f"{wiki}/api.php", ["lantern"], policy)}
    assert mediawiki.HITS_A_SEARCH < len(titles) == mediawiki.MAX_ARTICLES


def test_search_is_lazy_and_cached(wiki, policy):
    asked = []
    policy = replace(policy, resolve=lambda host: asked.append(host) or ["127.0.0.1"])
    first = next(online.search(f"{wiki}/api.php", ["lantern"], "X", policy))
    assert len(asked) == 3, "the search, one article and the licence"
    assert next(online.search(f"{wiki}/api.php", ["lantern"], "X", policy)) == first
    assert len(asked) == 3


@pytest.mark.parametrize(("rpd", "hosts"), [("L", "simple en"), ("X", "simple en"), ("H", "en")])
def test_which_wikipedia_comes_first(wiki, policy, monkeypatch, rpd, hosts):
    monkeypatch.setattr(
        online, "SIMPLE_WIKIPEDIA", wiki.replace("127.0.0.1", "simple") + "/api.php"
    )
    monkeypatch.setattr(online, "ENGLISH_WIKIPEDIA", wiki.replace("127.0.0.1", "en") + "/api.php")
    texts = found("wikipedia", ["tanks"], replace(policy, allowed_hosts=("simple", "en")), rpd)
    assert [re.match(r"http://(\w+)", origin.source)[1] for _, origin in texts] == hosts.split()


def test_fault_14_one_wait_and_then_success(site, policy, waits):
    site.reply("/api.php", "<html>Too many requests</html>", 429, Retry_After="2")
    assert found(site.reply("/api.php", NO_HITS), ["scarce"], policy) == []
    assert waits == [2]
    assert len(site.requests) == 2
    agent = site.requests[0].headers["User-Agent"]
    assert re.fullmatch(r"vocabgen/\S+ \(teacher@school\.test\) urllib3/\S+", agent)
    assert parse_qs(site.requests[0].path)["maxlag"] == ["5"]


@pytest.mark.parametrize(("seconds", "requests"), [("30", 3), ("600", 1)])
def test_fault_14_a_lasting_refusal_names_the_limit(site, policy, seconds, requests):
    url = site.reply("/api.php", "<html>Too many requests</html>", 429, Retry_After=seconds)
    with pytest.raises(SourceError, match=rf"rate limit.*429.*{seconds} s"):
        found(url, ["scarce"], policy)
    with pytest.raises(SourceError, match="pause"):
        found(url, ["plenty"], policy)
    assert len(site.requests) == requests


@pytest.mark.parametrize("code", ["maxlag", "cirrussearch-too-busy-error"])
def test_a_passing_error_inside_a_200_is_waited_out(site, policy, waits, code):
    site.reply("/api.php", json.dumps({"error": {"code": code, "info": "Busy"}}), Retry_After="1")
    assert found(site.reply("/api.php", NO_HITS), ["scarce"], policy) == []
    assert waits == [5]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ('{"error": {"code": "readapidenied", "info": "Log in."}}', "wiki-error"),
        ("<html>Welcome</html>", "not-a-wiki"),
        ('{"query": {"search": 3}}', "not-a-wiki"),
        ("{}", "not-a-wiki"),
        ('{"query": {"search": [{"pageid": 1}], "pages": [{"title": "Rain"}]}}', "no-extracts"),
    ],
)
def test_a_wiki_that_cannot_serve(site, policy, body, code):
    url = site.reply("/api.php", body)
    with pytest.raises(SourceError, match=url) as raised:
        found(url, ["scarce"], policy)
    assert raised.value.code == code


def test_a_site_that_is_no_wiki(site, policy):
    with pytest.raises(SourceError, match=r"api\.php"):
        found(site.reply("/", "<p>Welcome.</p>"), ["scarce"], policy)


def test_a_flagged_disambiguation_page_is_left_out(site, policy):
    page = {"extract": "Scarce is a name.", "pageprops": {"disambiguation": ""}}
    url = site.reply("/api.php", json.dumps({"query": {"search": [{}], "pages": [page]}}))
    assert found(url, ["scarce"], policy) == []


@pytest.mark.parametrize(("contact", "pauses"), [(None, 1), ("teacher@school.test", 0)])
def test_wikimedia_sites_share_one_quota(site, policy, waits, monkeypatch, contact, pauses):
    monkeypatch.setattr(mediawiki, "_WIKIMEDIA", {"farm.test"})
    policy = replace(policy, contact=contact, allowed_hosts=("0.farm.test", "1.farm.test"))
    site.reply("/api.php", NO_HITS)
    for number in range(11):
        found(f"http://{number % 2}.farm.test:{site.server_port}/api.php", [f"w{number}"], policy)
    assert len(waits) == pauses


@pytest.mark.parametrize("source", ["wikipdia", "ftp://wiki.test/", "feeds", ""])
def test_a_source_that_cannot_be_searched(source):
    with pytest.raises(InputError):
        online.check(source)


def test_a_paragraph_with_a_formula_is_dropped_whole():
    formula = "\n  \n    \n      x\n    \n    {\\displaystyle x}\n  \n"
    extract = f"Squares are simple.\nThe side is {formula} long.\nThey tile."
    assert article_text("Square", extract) == "Squares are simple.\n\nThey tile."
