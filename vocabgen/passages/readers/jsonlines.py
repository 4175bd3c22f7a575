"""JSON Lines: one object a line, with `text` and, if known, its origin."""

import io
import re
from collections.abc import Iterator

from pydantic_core import from_json

from vocabgen.errors import InputError
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.fields import origin_of
from vocabgen.passages.readers.markup import prose
from vocabgen.passages.readers.plain import text_of

# Scraped collections often keep some of their pages' markup.
_HTML = re.compile(r"</(?:p|div|a|b|i|em|strong|span|li|h\d)>|<br ?/?>|&nbsp;")


def read(name: str, data: bytes) -> Iterator[Text | InputError]:
    """A text for each good line and a fault for each bad one."""
    # Unlike splitlines, this does not break at U+2028, which JSON strings may hold.
    for number, line in enumerate(io.StringIO(text_of(name, data), newline=None), 1):
        if not line.strip():
            continue
        try:
            fields = from_json(line)
        except ValueError:
            yield InputError("bad-line", f"Line {number} of {name} is not valid JSON.")
            continue
        named = {k.lower(): v for k, v in fields.items()} if isinstance(fields, dict) else {}
        text = named.get("text")
        if isinstance(text, str) and text.strip():
            if _HTML.search(text):
                text = prose(re.sub(r"\n\s*\n", "<hr>", text))
            yield text, origin_of(named)
        else:
            yield InputError("bad-line", f'Line {number} of {name} has no "text".')
