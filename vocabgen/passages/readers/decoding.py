"""Bytes to text, for passages and word lists alike."""

from bs4.dammit import UnicodeDammit


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Line ends are left alone."""
    if not data:
        return ""
    # The encodings are named because statistical detection goes wrong on short texts.
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
