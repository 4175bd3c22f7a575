"""Plain text."""

import re

from vocabgen.errors import InputError
from vocabgen.items import Origin
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.decoding import decode

_CONTROL = re.compile(r"[\x00-\x06]")


def text_of(name: str, data: bytes) -> str:
    """Decode a file that is meant to be text, and refuse one that is not."""
    text = decode(data)
    # Exports from other programs leave a stray control character or two in real text.
    opening = text[:10_000]
    if text.startswith("%PDF-") or len(_CONTROL.findall(opening)) > max(1, len(opening) / 200):
        raise InputError(
            "binary-file",
            f"{name} is not a text file. Save it as UTF-8 text, or give it its format's suffix.",
        )
    return text


def read(name: str, data: bytes) -> list[Text]:
    """The file, decoded and otherwise untouched."""
    return [(text_of(name, data), Origin())]
