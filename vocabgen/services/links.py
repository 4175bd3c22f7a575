"""The address at which students find a sitting."""

import os
import re
import time

from vocabgen.errors import InputError
from vocabgen.store import settings
from vocabgen.store.sittings import Sitting

VARIABLE = "VOCABGEN_PUBLIC_URL"
REOPEN_SECONDS = 12 * 3600

_ORIGIN = re.compile(r"https?://(?:[a-z0-9_.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::\d{1,5})?")


def public_url() -> str | None:
    """The address of a proxy in front of the server, if one has been set."""
    if chosen := os.environ.get(VARIABLE):
        return _checked(chosen)
    stored: str | None = settings.get("public_url")
    return stored


def set_public_url(url: str) -> str | None:
    """Set that address, or with an empty one forget it."""
    if os.environ.get(VARIABLE):
        raise InputError("set-by-environment", f"{VARIABLE} sets the address. Change it there.")
    settings.put("public_url", _checked(url))
    return public_url()


def _checked(url: str) -> str | None:
    url = url.strip().rstrip("/").lower()
    if url and not _ORIGIN.fullmatch(url):
        raise InputError(
            "bad-address",
            "Give the public address with no path, such as https://quiz.example.org.",
        )
    return url or None


def last_door() -> tuple[int | None, bool]:
    """The port last opened to the network, and whether it was opened today and never closed."""
    port, opened_at = settings.get("student_door", (None, 0))
    return port, time.time() - opened_at < REOPEN_SECONDS


def note_door(port: int, is_open: bool) -> None:
    """Remember the opening or closing of that port."""
    settings.put("student_door", (port, time.time() if is_open else 0))


def url_of(sitting: Sitting, base: str) -> str:
    """A sitting's link, on the server at `base`."""
    return f"{base}/s/{sitting.require_link()}"


def qr_code(url: str) -> str:
    """A link's QR code, as the source of an `img`."""
    import segno

    return segno.make_qr(url, error="m").svg_data_uri(scale=8, light="white")
