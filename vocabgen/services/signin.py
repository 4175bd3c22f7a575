"""The token that signs the teacher in, and the key that signs a session."""

import hashlib
import hmac
import os

from vocabgen.errors import InputError
from vocabgen.store import credentials


def token() -> str:
    """VOCABGEN_TOKEN, or else this install's own token, made on first use."""
    return _chosen_token() or credentials.read()["token"]


def renew_token() -> str:
    """Replace this install's token, which ends every session."""
    if _chosen_token():
        raise InputError("fixed-token", "VOCABGEN_TOKEN sets the token: change that instead.")
    return credentials.renew("token")


def is_token(offered: str) -> bool:
    """Whether this is the token."""
    return same_secret(offered.strip(), token())


def session_key() -> str:
    """The key that signs cookies. It is not the token, which an operator may make guessable."""
    return credentials.read()["session-key"]


def session_mark() -> str:
    """What a signed-in session holds: it changes with the token, and does not reveal it."""
    return _signed(_digest(token()))


def identify(challenge: str) -> str:
    """An answer that only this install can give, and that opens nothing."""
    return _signed(b"challenge " + _digest(challenge))


def same_secret(offered: str, expected: str) -> bool:
    """Compare in a time that gives away neither the secret's content nor its length."""
    return hmac.compare_digest(_digest(offered), _digest(expected))


def _signed(message: bytes) -> str:
    return hmac.new(session_key().encode(), message, "sha256").hexdigest()


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def _chosen_token() -> str:
    return os.environ.get("VOCABGEN_TOKEN", "").strip()
