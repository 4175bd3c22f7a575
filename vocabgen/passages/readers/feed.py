"""RSS and Atom feeds."""

import html
import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urljoin

import feedparser  # type: ignore[import-untyped]

from vocabgen.errors import InputError
from vocabgen.items import Origin
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.decoding import decode
from vocabgen.passages.readers.licences import licence_name
from vocabgen.passages.readers.markup import prose
from vocabgen.passages.readers.sizes import require_few_tags

# Feeds put whole articles in `description` and teasers in `content`, so the text itself decides.
_WHOLE_CONTENT_WORDS = 50
_WHOLE_SUMMARY_WORDS = 150
_CLOSED = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>")
_TEASER_END = re.compile(r"(…|\.\.\.|read more|continue reading)\W*$", re.I)


class Entry(NamedTuple):
    """What a feed says of one article. Its source is the article's link."""

    text: str
    origin: Origin
    is_summary: bool


class Feed(NamedTuple):
    """A feed's entries, and a fault if its XML broke off."""

    entries: list[Entry]
    fault: InputError | None


def parse(name: str, data: bytes, url: str = "") -> Feed:
    """Read a feed, resolving its links against `url`."""
    require_few_tags(name, data.count(b"<"))
    # Given anything but a stream, feedparser may take it for a file or an address to open.
    stream = io.BytesIO(data)
    try:
        parsed = feedparser.parse(stream, resolve_relative_uris=False)
    except (ValueError, OverflowError):
        raise InputError("damaged-file", f"{name} is a damaged feed.") from None
    if not parsed.get("version"):
        raise InputError("not-a-feed", f"{name} is not an RSS or Atom feed.")
    # feedparser reads past a bare "&" and the like, which many feeds have; only a cut loses text.
    is_cut = parsed.bozo and not _CLOSED.search(decode(data))
    fault = InputError("damaged-file", f"{name} breaks off, so some entries may be missing.")
    entries = [_entry(entry, parsed.feed, url) for entry in parsed.entries]
    return Feed(entries, fault if is_cut else None)


def read(name: str, data: bytes) -> Iterator[Text | InputError]:
    """Each entry's own text. Reading a file fetches nothing."""
    feed = parse(name, data)
    if feed.fault:
        yield feed.fault
    yield from ((entry.text, entry.origin) for entry in feed.entries)


def _entry(entry: Any, feed: Any, url: str) -> Entry:
    content = max(map(_text, entry.get("content", [])), key=len, default="")
    text = max(content, _text(entry.get("summary_detail")), key=len)
    enough = _WHOLE_CONTENT_WORDS if content else _WHOLE_SUMMARY_WORDS
    origin = Origin(
        title=_text(entry.get("title_detail")) or None,
        source=_link(url, entry.get("link")),
        licence=_licence(entry) or _licence(feed),
    )
    return Entry(text, origin, len(text.split()) < enough or bool(_TEASER_END.search(text[-40:])))


def _link(base: str, link: str | None) -> str | None:
    try:
        address = urljoin(base, link) if link else ""
    except ValueError:
        return None
    return address if re.match("https?://", address, re.I) else None


def _text(detail: Any) -> str:
    if not detail:
        return ""
    # Where elements overlap, feedparser leaves these half filled.
    value = str(detail.get("value", ""))
    return prose(value) if "html" in detail.get("type", "") else html.unescape(value).strip()


def _licence(part: Any) -> str | None:
    links = (link.get("href") for link in part.get("links", []) if link.get("rel") == "license")
    return licence_name(next(links, None) or part.get("rights"))
