"""Word frequencies from wordfreq, compiled: importing and loading it takes a third of a second."""

import math
import re
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vocabgen import assets

VERSION = "1"
_WORDS, _LONGEST = 120_000, 24


@lru_cache(50_000)
def zipf(text: str) -> float:
    """From 0 (unknown) to about 8. A phrase is rarer than any of its words, as in wordfreq."""
    words, frequencies = _table()
    rarity = 0.0
    for word in re.split("[ -]", text.lower()):
        key = word.encode(errors="replace")[:_LONGEST]
        row = min(int(words.searchsorted(key)), len(words) - 1)
        if words[row] != key:
            return 0.0
        rarity += 1 / float(frequencies[row])
    return round(9 - math.log10(rarity), 2)


@cache
def _table() -> tuple[NDArray[np.bytes_], NDArray[np.float32]]:
    folder = assets.derived("frequencies", VERSION, _build)
    words, values = (
        np.asarray(np.load(folder / name, "r")) for name in ("words.npy", "values.npy")
    )
    return words, values


def _build(folder: Path) -> None:
    from wordfreq import get_frequency_dict, top_n_list

    frequencies = get_frequency_dict("en")
    words = sorted(w for w in top_n_list("en", _WORDS) if w.isascii() and len(w) < _LONGEST)
    np.save(folder / "words.npy", np.array(words, f"S{_LONGEST}"))
    np.save(folder / "values.npy", np.array([frequencies[word] for word in words], np.float32))
