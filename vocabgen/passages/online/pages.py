"""The texts at a URL: a web page's article, or a file in any format that can be read."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from vocabgen.errors import InputError
from vocabgen.passages import readers
from vocabgen.passages.online.addresses import parse
from vocabgen.passages.online.fetching import Page, fetch
from vocabgen.passages.online.patience import patiently
from vocabgen.passages.online.policy import Policy
from vocabgen.passages.readers import Text
from vocabgen.passages.sentences import has_end

_SHORTEST_ARTICLE = 25
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "application/pdf": ".pdf",
    "application/epub+zip": ".epub",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/jsonl": ".jsonl",
    "application/x-ndjson": ".jsonl",
    "application/json": ".json",
}
_ROOT = re.compile(rb"<(html|rss|feed|rdf:RDF)[\s>]", re.IGNORECASE)


def download(url: str, policy: Policy) -> Page:
    """Fetch a URL, waiting if the site asks."""
    return patiently(parse(url).authority, lambda: fetch(url, policy), policy)


def is_feed(page: Page) -> bool:
    """By its root element, since feeds are served under every media type."""
    root = _ROOT.search(page.body[:4096])
    return root is not None and root[1].lower() != b"html"


def is_article(text: str) -> bool:
    """Whether there is more prose than a sign-in page or a cookie notice has."""
    prose = (paragraph for paragraph in text.splitlines() if has_end(paragraph.rstrip("”’ ")))
    return sum(len(paragraph.split()) for paragraph in prose) >= _SHORTEST_ARTICLE


def texts(url: str, page: Page, on_fault: Callable[[InputError], None] | None = None) -> list[Text]:
    """Read what was fetched from a URL. Its source is where it was found."""
    suffix = _SUFFIXES.get(page.media_type) or PurePosixPath(urlsplit(page.url).path).suffix.lower()
    if suffix not in readers.FORMATS and suffix != ".json":
        suffix = ".html" if _ROOT.search(page.body[:4096]) else ".txt"
    found = readers.read(url, page.body, on_fault, suffix)
    if readers.FORMATS[suffix] == "jsonlines":
        return found
    if readers.FORMATS[suffix] == "webpage" and not is_article(found[0][0]):
        raise InputError("no-article", f"{url} holds no article.")
    return [(text, origin.model_copy(update={"source": page.url})) for text, origin in found]
