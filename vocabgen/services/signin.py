"""The token that signs the teacher in, and the key that signs a session."""

import hashlib
import hmac
import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock

from vocabgen import folders
from vocabgen.errors import InputError


def token() -> str:
    """VOCABGEN_TOKEN, or else this install's own token, made on first use."""
    return _chosen_token() or _secret("token")


def renew_token() -> str:
    """Replace this install's token, which ends every session."""
    if _chosen_token():
        raise InputError("fixed-token", "VOCABGEN_TOKEN sets the token: change that instead.")
    return _secret("token", renew=True)


def is_token(offered: str) -> bool:
    """Whether this is the token."""
    return same_secret(offered.strip(), token())


def session_key() -> str:
    """The key that signs cookies. It is not the token, which an operator may make guessable."""
    return _secret("session-key")


def session_mark() -> str:
    """What a signed-in session holds: it changes with the token, and does not reveal it."""
    return hmac.new(session_key().encode(), _digest(token()), "sha256").hexdigest()


def same_secret(offered: str, expected: str) -> bool:
    """Compare in a time that gives away neither the secret's content nor its length."""
    return hmac.compare_digest(_digest(offered), _digest(expected))


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def _chosen_token() -> str:
    return os.environ.get("VOCABGEN_TOKEN", "").strip()


def _secret(name: str, *, renew: bool = False) -> str:
    path = folders.home() / name
    if not renew and (stored := _stored(path)):
        return stored
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Two processes that start together must agree on one secret.
    with FileLock(path.with_suffix(".lock")):
        if renew or not _stored(path):
            # mkstemp makes a file that only its owner can read.
            descriptor, draft = tempfile.mkstemp(dir=path.parent)
            with os.fdopen(descriptor, "w", encoding="ascii") as file:
                file.write(secrets.token_hex(24))
            Path(draft).replace(path)
        return _stored(path)


def _stored(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig").strip() if path.exists() else ""
