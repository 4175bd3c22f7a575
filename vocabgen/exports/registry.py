"""The formats that items can be saved in."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from vocabgen.items import Reply


class Format(NamedTuple):
    """A format, written by the function `render` of the module that has its name."""

    name: str
    label: str
    suffix: str
    media_type: str

    def render(self, reply: "Reply") -> bytes:
        """The file's content."""
        # Imported on use, so that listing the formats loads none of their libraries.
        content: bytes = import_module(f"vocabgen.exports.{self.name}").render(reply)
        return content


FORMATS = {
    entry.name: entry
    for entry in (
        Format("text", "Text", ".txt", "text/plain"),
        Format("csv", "CSV", ".csv", "text/csv"),
        Format("json", "JSON", ".json", "application/json"),
    )
}
