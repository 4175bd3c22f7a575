"""The library. No route takes a path, so nobody can name a file on the server."""

from typing import Annotated

from flask import Blueprint
from pydantic import Field

from vocabgen.items import MAX_TEXT, Model, Origin, Word
from vocabgen.services import library
from vocabgen.services.intake import AddReport, Stated
from vocabgen.services.library import Listing, Removal, Stats
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Uploads

blueprint = Blueprint("library", __name__, url_prefix="/library")

MAX_URLS = 100

# Databases take no larger number.
Amount = Annotated[int, Field(ge=0, lt=2**31)]


class Addition(Model):
    """Where new texts go, and what to record in place of what they state."""

    collection: Word = library.DEFAULT_COLLECTION
    title: str | None = None
    source: str | None = None
    licence: str | None = None

    @property
    def overrides(self) -> Stated:
        """The keywords that every way of adding takes."""
        return {"title": self.title, "source": self.source, "licence": self.licence}


class NewText(Origin):
    """A text, and where it comes from."""

    text: str = Field(max_length=MAX_TEXT)


class NewTexts(Addition):
    """Texts sent as they are."""

    texts: list[NewText] = Field(min_length=1)


class NewFiles(Addition):
    """Text, Markdown, HTML, Word, PDF, EPUB or JSON Lines files."""

    files: Uploads


class NewUrls(Addition):
    """Web pages and feeds, by http or https."""

    urls: list[str] = Field(min_length=1, max_length=MAX_URLS)


class Scope(Model):
    """One collection, or the whole library."""

    collection: Word | None = None


class Page(Scope):
    """A stretch of a listing."""

    limit: Amount = 100
    offset: Amount = 0


class Feed(Model):
    """A feed that is followed."""

    url: str


@Operation(AddReport, takes=NewTexts).at(blueprint, "POST", "/texts")
def add_texts(new: NewTexts) -> AddReport:
    """Add texts. Those that fail are listed, and the rest are kept."""
    texts = [(entry.text, Origin(**entry.model_dump(exclude={"text"}))) for entry in new.texts]
    return library.add_texts(texts, new.collection, **new.overrides)


@Operation(AddReport, takes=NewFiles, via="multipart").at(blueprint, "POST", "/uploads")
def add_uploads(new: NewFiles) -> AddReport:
    """Add uploaded files. Those that fail are listed, and the rest are kept."""
    return library.add_uploads(new.files, new.collection, **new.overrides)


@Operation(AddReport, takes=NewUrls).at(blueprint, "POST", "/urls")
def add_urls(new: NewUrls) -> AddReport:
    """Add web pages and feeds. Those that fail are listed, and the rest are kept."""
    return library.add_urls(new.urls, new.collection, **new.overrides)


@Operation(AddReport).at(blueprint, "POST", "/restore")
def restore_news() -> AddReport:
    """Bring back whatever was removed from the ABC news."""
    return library.restore()


@Operation(Listing, takes=Page, via="query").at(blueprint, "GET", "/texts")
def list_texts(page: Page) -> Listing:
    """The texts, in the order that they were added."""
    return library.listing(page.collection, page.limit, page.offset)


@Operation(Stats).at(blueprint, "GET", "/stats")
def library_stats() -> Stats:
    """Each collection's size, and the feeds that are followed."""
    return library.stats()


@Operation(Removal, takes=Scope, via="query").at(blueprint, "DELETE", "/texts/<text_id>")
def remove_text(scope: Scope, text_id: str) -> Removal:
    """Delete a text from one collection, or from all."""
    return library.remove(collection=scope.collection, text_id=text_id)


@Operation(Removal).at(blueprint, "DELETE", "/collections/<path:name>")
def remove_collection(name: str) -> Removal:
    """Delete a collection, and stop following its feeds."""
    return library.remove(collection=name)


@Operation(Removal, takes=Feed, via="query").at(blueprint, "DELETE", "/feeds")
def remove_feed(feed: Feed) -> Removal:
    """Stop following a feed. Its articles stay."""
    return library.remove_feed(feed.url)
