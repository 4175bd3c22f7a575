"""Keep control characters, which a terminal obeys rather than shows, out of what is written."""

import re

# C0 (but for tab and line feed), DEL, C1, and the marks that reorder the text around them.
_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"
# A lone surrogate cannot be encoded at all; a file name or a JSON escape can hold one.
# XML forbids U+FFFE and U+FFFF.
_UNSAFE = re.compile(rf"[{_CONTROLS}\ud800-\udfff\ufffe\uffff]")


def remove_controls(text: str) -> str:
    """The text without them."""
    return _UNSAFE.sub("", text)


def escape_controls(json_text: str) -> str:
    """The same JSON, with escapes for those that an encoder leaves bare."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json_text)


def one_line(text: str) -> str:
    """The text without them, and with one space for each run of white space."""
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(remove_controls(line).split())
