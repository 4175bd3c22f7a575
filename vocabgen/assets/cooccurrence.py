"""Count which words occur near which in NLTK's corpora, for the paper's similarity.

Susanti et al. (2017) give neither the window nor the corpora. We count lemmas within five words
in Brown, Reuters and the ABC news. Stop words are not counted as neighbours: they would swamp raw
counts, and make every cosine nearly 1.
"""

import html
import json
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from itertools import chain, permutations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.lang.en.stop_words import STOP_WORDS

from vocabgen.assets.parts import location
from vocabgen.assets.sources import nltk_corpus

WINDOW = 5
NEIGHBOURS = 10_000
WORD = re.compile(r"[a-z]+(?:[-'][a-z]+)*")
ENDINGS = [
    ("'s", ""),
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", "e"),
    ("ed", ""),
    ("ing", "e"),
    ("ing", ""),
]


def build(folder: Path, scratch: Path) -> None:
    """Write words.npy (sorted) and a sparse row for each: starts.npy, columns.npy, counts.npy."""
    lemma = cache(_lemmatiser())
    texts = [[lemma(word) for word in WORD.findall(text.lower())] for text in _texts(scratch)]
    for name, array in count(texts).items():
        np.save(folder / name, array)


def count(texts: list[list[str]]) -> dict[str, NDArray[Any]]:
    """The co-occurrence counts of tokenised texts, as compressed sparse rows."""
    frequency = Counter(chain.from_iterable(texts))
    words = sorted(frequency)
    rows = {word: row for row, word in enumerate(words)}
    column_of = np.full(len(words) + 1, -1, np.int32)
    neighbours = [rows[word] for word, _ in frequency.most_common() if word not in STOP_WORDS]
    column_of[neighbours[:NEIGHBOURS]] = np.arange(min(NEIGHBOURS, len(neighbours)))

    # A gap after each text keeps the window from reaching into the next.
    spaced = (chain(map(rows.__getitem__, text), [-1] * WINDOW) for text in texts)
    stream = np.fromiter(chain.from_iterable(spaced), np.int32)
    cells = []
    for step in range(1, WINDOW + 1):
        for row, other in permutations((stream[step:], stream[:-step])):
            column = column_of[other]
            cells.append((row * NEIGHBOURS + column)[(row >= 0) & (column >= 0)])
    filled, counts = np.unique(np.concatenate(cells), return_counts=True)
    return {
        "words": np.array(words, dtype=np.bytes_),
        "starts": filled.searchsorted(np.arange(len(words) + 1) * NEIGHBOURS),
        "columns": (filled % NEIGHBOURS).astype(np.uint16),
        "counts": counts.clip(max=np.iinfo(np.uint16).max).astype(np.uint16),
    }


def _texts(scratch: Path) -> Iterator[str]:
    for name, data in nltk_corpus("brown", scratch):
        if re.fullmatch(r"c[a-r]\d\d", name):
            yield re.sub(r"/[^/\s]+(?!\S)", "", data.decode())
    for name, data in nltk_corpus("reuters", scratch):
        if name.startswith(("training/", "test/")):
            yield html.unescape(data.decode("latin-1"))
    for line in (location("abc") / "articles.jsonl").read_text().splitlines():
        yield json.loads(line)["text"]


def _lemmatiser() -> Callable[[str], str]:
    """A word that WordNet lists stands for itself; any other for its base form, if it has one."""
    with closing(sqlite3.connect(location("wordnet") / "wordnet.sqlite")) as database:
        lemmas = {lemma for (lemma,) in database.execute("SELECT lemma FROM sense")}
        irregular = dict(database.execute("SELECT form, lemma FROM exception"))

    def lemmatise(word: str) -> str:
        if word in STOP_WORDS:
            return word
        bases = (word.removesuffix(old) + new for old, new in ENDINGS if word.endswith(old))
        return next(
            (base for base in (word, irregular.get(word, word), *bases) if base in lemmas), word
        )

    return lemmatise
