"""Word vectors in which common words are no nearer to everything than rare ones are."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vocabgen.assets.arrays import array, row_of

PART = "vectors"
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
    row = row_of(PART, word)
    if row is None:
        parts = re.findall(r"[^\s_-]+", word)
        content = [part for part in parts if part not in FUNCTION_WORDS] or parts
        rows = [found for part in content if (found := row_of(PART, part)) is not None]
    else:
        rows = [row]
    if not rows:
        return None
    total: Vector = array(PART, "vectors")[rows].sum(axis=0, dtype=np.float32)
    total /= np.linalg.norm(total)
    total.flags.writeable = False
    return total


def matrix(words: Iterable[str]) -> Vector:
    """A row for each word or phrase, of zeros if it is unknown."""
    found = [vector(word) for word in words]
    rows = np.zeros((len(found), array(PART, "vectors").shape[1]), np.float32)
    for place, row in enumerate(found):
        if row is not None:
            rows[place] = row
    return rows


def similarity(a: str, b: str) -> float:
    """The cosine of two words or phrases; 0 if either is unknown."""
    first, second = vector(a), vector(b)
    return 0.0 if first is None or second is None else float(first @ second)
