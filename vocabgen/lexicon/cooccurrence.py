"""The paper's similarity: the cosine of two words' co-occurrence counts."""

import re
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from vocabgen.assets.arrays import array, row_of

PART = "cooccurrence"


def similarity(a: str, b: str) -> float | None:
    """From 0 to 1, for lemmas or phrases; None if the corpora lack either."""
    first, second = _vector(a), _vector(b)
    return None if first is None or second is None else float(first @ second)


@lru_cache(500)
def _vector(phrase: str) -> NDArray[np.float32] | None:
    """A phrase's counts are the sum of its words' counts."""
    phrase = phrase.lower()
    words = re.findall(r"[^\s_-]+", phrase) if row_of(PART, phrase) is None else [phrase]
    total = np.zeros(_width(), np.float32)
    for word in words:
        if (row := row_of(PART, word)) is not None:
            cells = slice(*array(PART, "starts")[row : row + 2])
            total[array(PART, "columns")[cells]] += array(PART, "counts")[cells]
    return total / np.linalg.norm(total) if total.any() else None


@cache
def _width() -> int:
    return int(array(PART, "columns").max()) + 1
