"""Compile word vectors from en_core_web_lg, with the effect of frequency taken out."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import srsly
import wordfreq
from numpy.typing import NDArray
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.strings import get_string_id

from vocabgen.assets.parts import location
from vocabgen.assets.sources import unpack_spacy_model

COMMON_WORDS = 80_000
FITTED_WORDS = 20_000
COMPONENTS = 3
WORD = re.compile(r"[a-z]+(?:[-'][a-z]+)*")
Vectors = NDArray[np.float32]


def build(folder: Path, scratch: Path) -> None:
    """Write words.npy (sorted, for bisection) and vectors.npy (a unit row for each)."""
    unpack_spacy_model("en_core_web_lg", "vocab/", scratch, scratch)
    source_rows = srsly.read_msgpack(scratch / "key2row")
    with closing(sqlite3.connect(location("wordnet") / "wordnet.sqlite")) as database:
        lemmas = {lemma for (lemma,) in database.execute("SELECT lemma FROM sense")}
    common = wordfreq.top_n_list("en", COMMON_WORDS)
    # Words that are also labels in spaCy, such as "agent", have ids that are not their hashes.
    words = sorted(
        word
        for word in lemmas.union(common)
        if WORD.fullmatch(word) and get_string_id(word) in source_rows
    )
    vectors = _read_rows(scratch / "vectors", [source_rows[get_string_id(word)] for word in words])

    rows = {word: row for row, word in enumerate(words)}
    content = [rows[w] for w in common if w in rows and w in lemmas and w not in STOP_WORDS]
    # The table itself, as wordfreq would rate "well-to-do" by its common parts.
    frequencies = wordfreq.get_frequency_dict("en")
    zipf = np.log10([frequencies.get(word, 1e-9) for word in words]) + 9
    remove_frequency(vectors, zipf, content[:FITTED_WORDS])
    np.save(folder / "words.npy", np.array(words, dtype=np.bytes_))
    np.save(folder / "vectors.npy", vectors.astype(np.float16))


def remove_frequency(vectors: Vectors, zipf: NDArray[np.float64], fitted: list[int]) -> None:
    """Take out of each row what words of its frequency share, then normalise; all in place.

    Removing the mean and the top components is "all-but-the-top" (Mu and Viswanath 2018). With
    one mean for all words, common ones stay nearer to each other (0.12) than to rare ones (-0.02),
    which would tie SIM to DWD. So the mean is a cubic in Zipf frequency.
    """
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    # A cubic is not to be trusted beyond the bulk of the words that it was fitted to.
    zipf = zipf.clip(*np.quantile(zipf[fitted], [0, 0.998]))
    powers = np.vander(zipf - zipf[fitted].mean(), 4).astype(np.float32)
    vectors -= powers @ np.linalg.lstsq(powers[fitted], vectors[fitted])[0]
    sample = vectors[fitted].astype(np.float64)
    top = np.linalg.eigh(sample.T @ sample).eigenvectors[:, -COMPONENTS:].astype(np.float32)
    vectors -= vectors @ top @ top.T
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)


def _read_rows(file: Path, rows: list[int]) -> Vectors:
    # Mapping the 400 MB table would bring nearly all of it into memory.
    table = np.load(file, mmap_mode="r")
    vectors = np.empty((len(rows), table.shape[1]), np.float32)
    with file.open("rb", buffering=0) as stream:
        for vector, row in zip(vectors, rows, strict=True):
            stream.seek(table.offset + row * vector.nbytes)
            stream.readinto(vector)
    return vectors
