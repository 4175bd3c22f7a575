"""Search a MediaWiki, and take its articles' text from the TextExtracts extension."""

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from threading import Lock
from typing import Any, Self
from urllib.parse import urlencode, urljoin

from pydantic import BaseModel, ValidationError

from vocabgen.errors import SourceError
from vocabgen.items import Origin
from vocabgen.passages.online.addresses import parse
from vocabgen.passages.online.extracts import article_text
from vocabgen.passages.online.fetching import Page, fetch
from vocabgen.passages.online.patience import USUAL_WAIT, Busy, patiently, take_turn
from vocabgen.passages.online.policy import Policy
from vocabgen.passages.readers import Text, markup
from vocabgen.passages.readers.decoding import decode
from vocabgen.passages.readers.licences import licence_name
from vocabgen.store import fetched

MAX_ARTICLES = 20
MAX_SEARCHES = 6
HITS_A_SEARCH = 10

# Requests a minute. Wikimedia's quota is shared by all its wikis; other sites get the higher one.
IDENTIFIED_RATE = 200
UNIDENTIFIED_RATE = 10
_WIKIMEDIA = {
    f"{project}.org"
    for project in ("wikipedia", "wikibooks", "wikinews", "wikiquote", "wikisource", "wikiversity")
} | {"wikivoyage.org", "wiktionary.org", "wikimedia.org", "mediawiki.org"}

_PASSING = ("maxlag", "ratelimited", "cirrussearch-too-busy-error")
_ONE_AT_A_TIME = Lock()

log = logging.getLogger(__name__)


class _Article(BaseModel):
    pageid: int = 0
    title: str = ""
    fullurl: str | None = None
    extract: str | None = None
    missing: bool = False
    pageprops: dict[str, Any] = {}


class _Query(BaseModel):
    search: list[_Article] = []
    pages: list[_Article] = []
    rightsinfo: dict[str, str | None] = {}


class _Fault(BaseModel):
    code: str
    info: str = ""


class _Answer(BaseModel, extra="allow"):
    query: _Query | None = None
    error: _Fault | None = None

    @property
    def continuation(self) -> dict[str, Any]:
        found = (self.model_extra or {}).get("continue")
        return found if isinstance(found, dict) else {}


@dataclass(frozen=True)
class Wiki:
    """One wiki, by the URL of its api.php."""

    api: str
    policy: Policy

    @classmethod
    def at(cls, url: str, policy: Policy) -> Self:
        """The wiki that a URL belongs to: its api.php, its front page or any other page."""
        url = parse(url).url
        if (bare := url.partition("?")[0]).endswith("/api.php"):
            return cls(bare, policy)
        api = fetched.get(f"api:{url}", fetched.LONGEST_KEPT)
        if api is None:
            page = patiently(_site(url), lambda: _fetch_in_turn(url, url, policy), policy)
            # Every MediaWiki page links to its API in this way.
            link = markup.parse(decode(page.body)).select_one("link[rel=EditURI][href*='api.php']")
            if link is None:
                raise _not_a_wiki(url)
            try:
                api = parse(urljoin(page.url, str(link["href"]))).url.partition("?")[0]
            except ValueError:
                raise _not_a_wiki(url) from None
            fetched.put(f"api:{url}", api)
        return cls(api, policy)

    def articles(self, forms: Sequence[str]) -> Iterator[Text]:
        """The articles that the wiki's search finds for each form in turn."""
        seen = set()
        for hits in islice(self._searches(forms), MAX_SEARCHES):
            for hit in hits:
                if hit.pageid not in seen:
                    seen.add(hit.pageid)
                    yield from self._article(hit.pageid)
                if len(seen) == MAX_ARTICLES:
                    return

    @cached_property
    def licence(self) -> str | None:
        """The licence that the wiki states for its text."""
        rights = self._ask(meta="siteinfo", siprop="rightsinfo")[0].rightsinfo
        url = rights.get("url") or ""
        return licence_name(url if "creativecommons.org" in url else rights.get("text") or url)

    def _searches(self, forms: Sequence[str]) -> Iterator[list[_Article]]:
        for form in forms:
            # Quotes turn stemming off. Without srwhat, the built-in search looks only at titles.
            search = {
                "list": "search",
                "srsearch": '"{}"'.format(form.replace('"', " ")),
                "srwhat": "text",
                "srnamespace": 0,
                "srlimit": HITS_A_SEARCH,
                "srprop": "",
            }
            more: dict[str, Any] = {}
            while True:
                query, more = self._ask(**(search | more))
                yield query.search
                if not more:
                    break

    def _article(self, pageid: int) -> Iterator[Text]:
        # TextExtracts gives only one whole article to a request.
        query, _ = self._ask(
            prop="extracts|info|pageprops",
            pageids=pageid,
            explaintext=1,
            exsectionformat="wiki",
            inprop="url",
            ppprop="disambiguation",
        )
        for page in query.pages:
            if page.missing or "disambiguation" in page.pageprops:
                continue
            if page.extract is None:
                raise SourceError(
                    "no-extracts", f"The wiki at {self.api} lacks the TextExtracts extension."
                )
            if text := article_text(page.title, page.extract):
                yield text, Origin(title=page.title, source=page.fullurl, licence=self.licence)

    def _ask(self, /, **parameters: Any) -> tuple[_Query, dict[str, Any]]:
        """A query's result, and what to add to its parameters to continue it."""
        common = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
        url = f"{self.api}?{urlencode(parameters | common)}"
        if stored := fetched.get(url, fetched.LONGEST_KEPT):
            answer = _Answer.model_validate_json(stored)
        else:
            answer = patiently(_site(url), lambda: self._answer(url), self.policy)
            # Not kept if an extension is missing, so that installing it takes effect at once.
            pages = answer.query.pages if answer.query else []
            if all(page.extract is not None or page.missing for page in pages):
                fetched.put(url, answer.model_dump_json())
        return answer.query or _Query(), answer.continuation

    def _answer(self, url: str) -> _Answer:
        page = _fetch_in_turn(url, self.api, self.policy)
        try:
            answer = _Answer.model_validate_json(page.body)
        except ValidationError:
            raise _not_a_wiki(self.api) from None
        if error := answer.error:
            message = f"The wiki at {self.api} refuses ({error.code}): {error.info.rstrip('.')}."
            if error.code in _PASSING:
                code = "rate-limited" if error.code == "ratelimited" else "source-busy"
                raise Busy(code, message, max(page.retry_after or 0, USUAL_WAIT))
            raise SourceError("wiki-error", message)
        if answer.query is None:
            raise _not_a_wiki(self.api)
        return answer


def _site(url: str) -> str:
    target = parse(url)
    return "Wikimedia" if ".".join(target.host.split(".")[-2:]) in _WIKIMEDIA else target.authority


def _fetch_in_turn(url: str, name: str, policy: Policy) -> Page:
    site = _site(url)
    unidentified = site == "Wikimedia" and not policy.contact
    advice = (
        f" Wikimedia allows {UNIDENTIFIED_RATE} requests a minute, or {IDENTIFIED_RATE} once the "
        "`contact` setting holds your e-mail address or URL."
        if unidentified
        else ""
    )
    if wait := take_turn(site, UNIDENTIFIED_RATE if unidentified else IDENTIFIED_RATE):
        if wait > USUAL_WAIT:
            log.warning("Waiting %d s for the rate limit of %s.%s", math.ceil(wait), site, advice)
        policy.sleep(wait)
    try:
        with _ONE_AT_A_TIME:
            return fetch(url, policy, name)
    except Busy as busy:
        raise Busy(busy.code, busy.message + advice, busy.wait) from None


def _not_a_wiki(url: str) -> SourceError:
    return SourceError(
        "not-a-wiki", f"{url} does not answer as a MediaWiki does. Give the URL of its api.php."
    )
