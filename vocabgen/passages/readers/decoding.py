"""Bytes to text, for passages and word lists alike."""


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Line ends are left alone."""
    # It is slow to import, and many commands that load this module decode nothing.
    from bs4.dammit import UnicodeDammit

    if not data:
        return ""
    # The encodings are named because statistical detection goes wrong on short texts.
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
