"""The articles of RSS and Atom feeds."""

import logging
from collections.abc import Callable, Iterator
from datetime import timedelta

from pydantic import TypeAdapter

from vocabgen.errors import InputError, SourceError, VocabgenError
from vocabgen.items import Origin
from vocabgen.passages.online import pages
from vocabgen.passages.online.fetching import Page
from vocabgen.passages.online.policy import Policy
from vocabgen.passages.readers import Text, feed
from vocabgen.store import feeds, fetched

MAX_PAGES = 50
FEED_AGE = timedelta(hours=1)
# A site that has stopped answering would otherwise cost a full time-out for each entry.
_MAX_TIME_OUTS = 3

_TEXT = TypeAdapter(Text)
_ENTRIES = TypeAdapter(list[feed.Entry])

OnFault = Callable[[str, VocabgenError], None]
log = logging.getLogger(__name__)


def entries(url: str, page: Page, on_fault: OnFault) -> list[feed.Entry]:
    """The entries of a feed that has just been fetched, which are kept for later searches."""
    parsed = feed.parse(url, page.body, page.url)
    if parsed.fault:
        on_fault(url, parsed.fault)
    fetched.put(f"feed:{url}", _ENTRIES.dump_json(parsed.entries).decode())
    return parsed.entries


def articles(
    url: str, listed: list[feed.Entry], policy: Policy, on_fault: OnFault, retry: bool = True
) -> Iterator[Text]:
    """Each entry's article: from the feed if it is whole there, and else from its page.

    Without `retry`, a page that failed within the hour is not asked for again.
    """
    asked = time_outs = left = 0
    for text, origin, is_summary in listed:
        origin = origin.model_copy(update={"source": origin.source or url})
        link = origin.source or url
        if not is_summary or link == url:
            if text:
                yield text, origin
            continue
        if asked == MAX_PAGES or time_outs == _MAX_TIME_OUTS:
            left += 1
            continue
        asked += 1
        if retry or fetched.get(f"failed:{link}", FEED_AGE) is None:
            try:
                yield _article(link, origin, policy)
                continue
            except (InputError, SourceError) as error:
                time_outs += error.code == "time-out"
                fetched.put(f"failed:{link}", error.code)
                on_fault(link, error)
        if pages.is_article(text):
            yield text, origin
    if left and retry:
        cause = f"the limit is {MAX_PAGES}" if asked == MAX_PAGES else "the site keeps timing out"
        message = f"{left} of the pages in {url} were not fetched: {cause}."
        on_fault(url, SourceError("pages-left", message))


def followed(policy: Policy) -> Iterator[Text]:
    """The articles now in the user's feeds. A failure is logged, unless every feed fails."""
    following, failures = feeds.all(), []
    for url, _ in following:
        try:
            stored = fetched.get(f"feed:{url}", FEED_AGE)
            listed = (
                _ENTRIES.validate_json(stored)
                if stored
                else entries(url, pages.download(url, policy), _log)
            )
        except (InputError, SourceError) as error:
            failures.append(error)
            continue
        yield from articles(url, listed, policy, _log, retry=False)
    if failures and len(failures) == len(following):
        raise SourceError(failures[0].code, " ".join(error.message for error in failures))
    for failure in failures:
        _log("", failure)


def _article(link: str, entry: Origin, policy: Policy) -> Text:
    if stored := fetched.get(f"article:{link}", fetched.LONGEST_KEPT):
        text, origin = _TEXT.validate_json(stored)
    else:
        page = pages.download(link, policy)
        if pages.is_feed(page):
            raise InputError("no-article", f"{link} is another feed, not an article.")
        text, origin = pages.texts(link, page)[0]
        fetched.put(f"article:{link}", _TEXT.dump_json((text, origin)).decode())
    # The entry's title lacks the site's name, which a page's title often carries.
    stated = {"title": entry.title or origin.title, "licence": origin.licence or entry.licence}
    return text, origin.model_copy(update=stated)


def _log(_place: str, error: VocabgenError) -> None:
    log.warning("%s", error.message)
