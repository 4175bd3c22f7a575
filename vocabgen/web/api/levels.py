"""The user's graded word lists."""

from flask import Blueprint
from pydantic import Field

from vocabgen.items import Model, Word
from vocabgen.services import graded_lists
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Upload

blueprint = Blueprint("levels", __name__, url_prefix="/levels")


class GradedUpload(Model):
    """A table of words and their levels."""

    name: Word = Field(description="What a request's `word_list` will call it.")
    file: Upload


class GradedList(Model):
    """A stored list and its size."""

    name: str
    words: int


@Operation(list[GradedList]).at(blueprint, "GET", "")
def list_graded_lists() -> list[GradedList]:
    """The stored lists."""
    return [GradedList(name=name, words=words) for name, words in graded_lists.names().items()]


@Operation(GradedList, takes=GradedUpload, via="multipart").at(blueprint, "POST", "")
def add_graded_list(upload: GradedUpload) -> GradedList:
    """Store a list, replacing any of that name."""
    return GradedList(name=upload.name, words=graded_lists.add(upload.name, *upload.file))


@Operation(list[GradedList]).at(blueprint, "DELETE", "/<path:name>")
def remove_graded_list(name: str) -> list[GradedList]:
    """Delete a list, and return those that remain."""
    graded_lists.remove(name)
    return list_graded_lists()
