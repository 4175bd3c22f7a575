"""Fetch pinned files, or ranges of them, and check their hashes."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3 import Retry

from vocabgen.errors import SetupError

TIMEOUT = (30, 300)
RETRY = Retry(total=3, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504))


class Pin(NamedTuple):
    """The bytes expected: a whole file, or a range of one if `start` is given."""

    size: int
    sha256: str
    start: int | None = None


def download(url: str, pins: Sequence[Pin], folder: Path, label: str) -> list[Path]:
    """Fetch each pin of one address into a file in `folder`, under one progress bar."""
    total = sum(pin.size for pin in pins)
    with (
        requests.Session() as session,
        tqdm(desc=f"  {label}", total=total, unit="B", unit_scale=True, mininterval=0.5) as bar,
    ):
        session.mount(f"{urlsplit(url).scheme}://", HTTPAdapter(max_retries=RETRY))
        for pin in pins:
            try:
                digest = _fetch(session, url, pin, folder / pin.sha256, bar.update)
            except requests.RequestException as error:
                raise failure(label, _cause(error, url)) from error
            if digest != pin.sha256:
                raise SetupError(
                    "bad-hash",
                    f"The download of {label} does not match its pinned hash, so it was not "
                    "used. Try again; if it fails again, a proxy or the server has changed it.",
                )
    return [folder / pin.sha256 for pin in pins]


def failure(label: str, cause: str) -> SetupError:
    """The error for a download that did not arrive."""
    return SetupError(
        "download-failed",
        f"Could not download {label}: {cause}. Check the connection and run `vocabgen setup`, "
        "which keeps the finished parts; or copy the cache folder from another machine.",
    )


def _fetch(
    session: requests.Session, url: str, pin: Pin, file: Path, advance: Callable[[int], object]
) -> str:
    headers = {}
    if pin.start is not None:
        headers["Range"] = f"bytes={pin.start}-{pin.start + pin.size - 1}"
    digest = hashlib.sha256()
    with session.get(url, headers=headers, stream=True, timeout=TIMEOUT) as response:
        response.raise_for_status()
        if headers and response.status_code != requests.codes.partial_content:
            raise requests.exceptions.InvalidHeader
        with file.open("wb") as stream:
            for chunk in response.iter_content(1 << 18):
                stream.write(chunk)
                digest.update(chunk)
                advance(len(chunk))
                if stream.tell() > pin.size:
                    break  # It is the wrong file, and might be endless.
    return digest.hexdigest()


def _cause(error: requests.RequestException, url: str) -> str:
    host = urlsplit(url).hostname
    match error:
        case requests.HTTPError(response=requests.Response(status_code=status)):
            return f"{host} answered with HTTP {status}"
        case requests.exceptions.RetryError():
            return f"{host} is busy or failing"
        case requests.exceptions.InvalidHeader():
            return f"{host}, or a proxy on the way, will not send part of a file"
        case requests.exceptions.ChunkedEncodingError():
            return "the download was cut off"
        case requests.exceptions.SSLError():
            return f"the certificate of {host} is not trusted (REQUESTS_CA_BUNDLE names your own)"
    return f"{host} did not answer"
