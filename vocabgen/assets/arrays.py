"""Read the NumPy arrays of a part, which stay on disk until their rows are needed."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vocabgen.assets.parts import path


@cache
def array(part: str, name: str) -> NDArray[Any]:
    """One of a part's arrays, memory-mapped."""
    # A plain view is quicker to index than a memmap.
    return np.asarray(np.load(path(part) / f"{name}.npy", mmap_mode="r"))


def row_of(part: str, word: str) -> int | None:
    """A word's place in the part's sorted array of words."""
    words = array(part, "words")
    key = word.encode(errors="replace")
    # NumPy would copy the whole array to compare it with a longer key.
    if len(key) > words.itemsize:
        return None
    row = int(words.searchsorted(key))
    return row if row < len(words) and words[row] == key else None
