"""From a file, a link or a list to items for review, and from the review to the bank."""

from flask import Blueprint
from pydantic import Field

from vocabgen.items import MAX_TARGETS, Model, Word
from vocabgen.services import fetching, making
from vocabgen.services.bank import Tags
from vocabgen.services.fetching import Fetched
from vocabgen.services.jobs import watching
from vocabgen.services.making import Judged, Kept, Made, Order
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Upload
from vocabgen.wordlists import read_words

blueprint = Blueprint("making", __name__)


class FileToRead(Model):
    """A file, which is read and not stored."""

    file: Upload


class LinkToRead(Model):
    """A web page, or a file on the web."""

    url: str = Field(max_length=2_000)


class Review(Model):
    """Items in the order that a quiz should have them."""

    entries: list[Judged] = Field(min_length=1, max_length=MAX_TARGETS)
    tags: Tags = Field([])
    title: Word | None = Field(None, description="Makes a quiz of them.")


@Operation(list[Fetched], takes=FileToRead, via="multipart").at(blueprint, "POST", "/read/file")
def read_file(given: FileToRead) -> list[Fetched]:
    """The texts in a file, each with its attribution."""
    return fetching.from_file(*given.file)


@Operation(list[Fetched], takes=LinkToRead).at(blueprint, "POST", "/read/link")
def read_link(given: LinkToRead) -> list[Fetched]:
    """The article at a link, with its attribution."""
    return fetching.from_link(given.url)


@Operation(list[str], takes=FileToRead, via="multipart").at(blueprint, "POST", "/read/words")
def read_word_list(given: FileToRead) -> list[str]:
    """The targets in a text, CSV, Excel or Word file."""
    return read_words(*given.file)


@Operation(Made, takes=Order).at(blueprint, "POST", "/make")
def make_items(order: Order) -> Made:
    """Like `generate`, with the text's attribution and the remedies. A large request is a job."""
    return making.make(order)


@Operation(Kept, takes=Review).at(blueprint, "POST", "/keep")
def keep_items(review: Review) -> Kept:
    """Save reviewed items in the bank, and make a quiz of them if there is a title."""
    return making.keep(review.entries, review.tags, review.title)


@Operation(Made).at(blueprint, "GET", "/jobs/<job>/unmade")
def get_unmade(job: str) -> Made:
    """The first 256 words that a job skipped, with their remedies."""
    return making.left_by(job)


@Operation(watching.Workers).at(blueprint, "GET", "/workers")
def get_workers() -> watching.Workers:
    """Whether a job is waiting for want of a worker."""
    return watching.workers()
