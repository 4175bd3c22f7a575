"""Word vectors in which common words are no nearer to everything than rare ones are."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from vocabgen import assets

Vector = NDArray[np.float32]

# Particles such as "up" are left out too: their vectors say little about a phrasal verb.
FUNCTION_WORDS = frozenset(
    "a about across after along an and around as at away back be by down for from in into it of "  # noqa: SIM905
    "off on one's oneself onto or out over somebody someone something the through to up upon "
    "with".split()
)


@lru_cache(20_000)
def vector(word: str) -> Vector | None:
    """A read-only unit vector. A phrase with no row takes the mean of its content words."""
    word = word.lower().replace("’", "'")
    row = _row(word)
    if row is None:
        parts = re.findall(r"[^\s_-]+", word)
        content = [part for part in parts if part not in FUNCTION_WORDS] or parts
        rows = [found for found in map(_row, content) if found is not None]
    else:
        rows = [row]
    if not rows:
        return None
    total: Vector = _tables()[1][rows].sum(axis=0, dtype=np.float32)
    total /= np.linalg.norm(total)
    total.flags.writeable = False
    return total


def matrix(words: Iterable[str]) -> Vector:
    """A row for each word or phrase, of zeros if it is unknown."""
    found = [vector(word) for word in words]
    rows = np.zeros((len(found), _tables()[1].shape[1]), np.float32)
    for place, row in enumerate(found):
        if row is not None:
            rows[place] = row
    return rows


def similarity(a: str, b: str) -> float:
    """The cosine of two words or phrases; 0 if either is unknown."""
    first, second = vector(a), vector(b)
    return 0.0 if first is None or second is None else float(first @ second)


def _row(word: str) -> int | None:
    words = _tables()[0]
    key = word.encode(errors="replace")
    # NumPy would copy the whole table to compare it with a longer key.
    if len(key) > words.itemsize:
        return None
    row = int(words.searchsorted(key))
    return row if row < len(words) and words[row] == key else None


@cache
def _tables() -> tuple[NDArray[np.bytes_], NDArray[np.float16]]:
    folder = assets.path("vectors")
    words, vectors = (np.load(folder / name, "r") for name in ("words.npy", "vectors.npy"))
    # Plain views are quicker to index than memmaps.
    return np.asarray(words), np.asarray(vectors)
