"""A file made for the user, whichever way in asked for it."""

from typing import NamedTuple


class Download(NamedTuple):
    """A file's suggested name, its type and its content."""

    name: str
    media_type: str
    content: bytes
