"""The formats that items can be saved in."""

import re
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from vocabgen.downloads import Download

if TYPE_CHECKING:
    from vocabgen.exports.losses import Loss
    from vocabgen.exports.options import Options
    from vocabgen.items import ItemSet, Reply


class Format(NamedTuple):
    """A format, written by the function `render` of the module that has its name."""

    name: str
    label: str
    suffix: str
    media_type: str
    binary: bool = False

    def render(self, item_set: "ItemSet", options: "Options | None" = None) -> "Export":
        """The file, and what it could not hold."""
        # Imported on use, so that listing the formats loads none of their libraries.
        from vocabgen.exports.options import Options

        options = options or Options()
        losses: list[Loss] = []
        content = import_module(f"vocabgen.exports.{self.name}").render(item_set, options, losses)
        return Export(self, options.title, content, losses)

    def stream(
        self, parts: "Iterable[Reply]", options: "Options", losses: "list[Loss]"
    ) -> "Iterable[bytes] | None":
        """The file in pieces as a reply's parts arrive, if the format can be written so."""
        write = getattr(import_module(f"vocabgen.exports.{self.name}"), "stream", None)
        return write(parts, options, losses) if write else None


class Export(NamedTuple):
    """Items, written in one format."""

    format: Format
    title: str
    content: bytes
    losses: "list[Loss]"

    def download(self, name: str | None = None) -> Download:
        """The file, named by `name` or else its title, in letters that any system accepts."""
        stem = "-".join(re.findall(r"\w+", (name or self.title).lower()))[:60] or "quiz"
        return Download(stem + self.format.suffix, self.format.media_type, self.content)


_OFFICE = "application/vnd.openxmlformats-officedocument"
FORMATS = {
    entry.name: entry
    for entry in (
        Format("text", "Text", ".txt", "text/plain"),
        Format("html", "Printable page", ".html", "text/html"),
        Format("docx", "Word", ".docx", f"{_OFFICE}.wordprocessingml.document", binary=True),
        Format("moodle", "Moodle XML", ".xml", "application/xml"),
        Format("gift", "GIFT", ".txt", "text/plain"),
        Format("aiken", "Aiken", ".txt", "text/plain"),
        Format("canvas", "Canvas", ".zip", "application/zip", binary=True),
        Format("qti21", "QTI 2.1", ".zip", "application/zip", binary=True),
        Format("qti30", "QTI 3.0", ".zip", "application/zip", binary=True),
        Format("anki", "Anki", ".apkg", "application/octet-stream", binary=True),
        Format("kahoot", "Kahoot", ".xlsx", f"{_OFFICE}.spreadsheetml.sheet", binary=True),
        Format("h5p", "H5P", ".h5p", "application/octet-stream", binary=True),
        Format("gforms", "Google Forms", ".gs", "text/plain"),
        Format("csv", "CSV", ".csv", "text/csv"),
        Format("xlsx", "Excel", ".xlsx", f"{_OFFICE}.spreadsheetml.sheet", binary=True),
        Format("json", "JSON", ".json", "application/json"),
    )
}
