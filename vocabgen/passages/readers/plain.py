"""Plain text."""

import re

from vocabgen.errors import InputError
from vocabgen.items import Origin
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.decoding import decode

_BINARY = re.compile(r"\A%PDF-|[\x00-\x06]")


def text_of(name: str, data: bytes) -> str:
    """Decode a file that is meant to be text, and refuse one that is not."""
    text = decode(data)
    if _BINARY.search(text):
        raise InputError(
            "binary-file",
            f"{name} is not a text file. Save it as UTF-8 text, or give it its format's suffix.",
        )
    return text


def read(name: str, data: bytes) -> list[Text]:
    """The file, decoded and otherwise untouched."""
    return [(text_of(name, data), Origin())]
