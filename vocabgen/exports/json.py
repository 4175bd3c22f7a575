"""The whole reply, as the HTTP API sends it."""

from vocabgen.exports.controls import escape_controls
from vocabgen.items import Reply


def render(reply: Reply) -> bytes:
    """Indented JSON in UTF-8."""
    return f"{escape_controls(reply.model_dump_json(indent=2))}\n".encode()
