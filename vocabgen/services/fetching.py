"""Get a text to make items from, with its attribution, out of an upload or a link."""

from pathlib import PureWindowsPath

from vocabgen.errors import InputError, LimitError
from vocabgen.items import MAX_TEXT, Model, Origin
from vocabgen.passages import readers
from vocabgen.services import settings

MOST_TEXTS = 500


class Fetched(Model):
    """A text, and where it comes from."""

    text: str
    origin: Origin


def from_file(name: str, data: bytes) -> list[Fetched]:
    """A file's texts: most have one, but a book has one for each chapter."""
    # Some browsers send the whole path, with either kind of slash.
    name = PureWindowsPath(name).name or "upload"
    return _within_limits(name, readers.read(name, data))


def from_link(url: str) -> list[Fetched]:
    """The article on a web page, or the texts of a file on the web."""
    from vocabgen.passages.online import pages

    url = url.strip()
    page = pages.download(url, settings.load().policy)
    if pages.is_feed(page):
        raise InputError(
            "no-article", f"{url} is a feed. Give one article's link, or add it to the library."
        )
    return _within_limits(url, pages.texts(url, page))


def _within_limits(name: str, texts: list[readers.Text]) -> list[Fetched]:
    if len(texts) > MOST_TEXTS or any(len(text) > MAX_TEXT for text, _ in texts):
        raise LimitError(
            "too-large",
            f"{name} holds more than {MOST_TEXTS} texts, or one of over {MAX_TEXT:,} characters. "
            "Use a part of it, or add it to the library.",
        )
    return [Fetched(text=text, origin=origin) for text, origin in texts]
