"""Make items, and inspect a text."""

from flask import Blueprint
from pydantic import Field

from vocabgen.items import MAX_TEXT, Model, Reply, Request, Word
from vocabgen.services import generating, inspecting
from vocabgen.web.api.operations import Operation

blueprint = Blueprint("items", __name__)


class InspectRequest(Model):
    """A text to measure."""

    text: str = Field(max_length=MAX_TEXT)
    word_list: Word | None = Field(None, description="A stored graded list to take levels from.")


@Operation(Reply, takes=Request).at(blueprint, "POST", "/generate")
def generate(request: Request) -> Reply:
    """Make items from a text, from words, or from both."""
    return generating.generate(request)


@Operation(inspecting.Inspection, takes=InspectRequest).at(blueprint, "POST", "/inspect")
def inspect(request: InspectRequest) -> inspecting.Inspection:
    """A text's readability, its words by level, and which of them can be tested."""
    return inspecting.inspect(request.text, request.word_list)
