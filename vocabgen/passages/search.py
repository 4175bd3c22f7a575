"""Find the sentences that may hold a word or phrase, from the index alone."""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, bindparam, select

from vocabgen.items import Context
from vocabgen.passages.indexing import CONTEXTS, FORM, POSTING, Postings
from vocabgen.passages.sentences import vocabulary
from vocabgen.passages.windows import ANY_GRADE
from vocabgen.store.tables.library import postings, segments

# Their postings are long and narrow a phrase down very little.
_UBIQUITOUS = vocabulary("the of and to a in s is that for it on be was with as")
_FIRST_ROUND = 256
# Building a statement takes longer than running it.
_POSTINGS = (
    select(postings.c.form, postings.c.sentences, segments.c.collection)
    .join(segments)
    .where(postings.c.form.in_(bindparam("forms")))
)
_POSTINGS_IN = _POSTINGS.where(segments.c.collection.in_(bindparam("in")))


def pattern(forms: Collection[str]) -> re.Pattern[str]:
    """Matches any of the forms as whole words, as FORM cuts them."""
    choices = "|".join(map(re.escape, sorted(forms, key=lambda form: (-len(form), form))))
    return re.compile(
        rf"(?<![^\W_])(?<![^\W_]['-])(?:{choices})(?!(?:-|'(?!s\b))?[^\W_])", re.IGNORECASE
    )


def candidates(
    connection: Connection, forms: Collection[str], collections: Sequence[str] | None
) -> Postings:
    """The sentences that have all the words of some form. One may come more than once."""
    wanted = []
    for form in sorted(forms):
        if words := FORM.findall(form):
            wanted.append([word for word in words if word not in _UBIQUITOUS] or words)
    query = _POSTINGS if collections is None else _POSTINGS_IN
    terms = {"forms": list({word for words in wanted for word in words}), "in": collections}
    blocks: dict[str, list[bytes]] = {word: [] for words in wanted for word in words}
    # A text in two collections is credited as in the first by name, whichever was added first.
    for row in sorted(connection.execute(query, terms), key=lambda row: row.collection):
        blocks[row.form].append(row.sentences)
    by_word = {word: np.frombuffer(b"".join(data), POSTING) for word, data in blocks.items()}
    found = [
        reduce(_shared, sorted((by_word[word] for word in words), key=len)) for words in wanted
    ]
    return (
        found[0]
        if len(found) == 1
        else np.frombuffer(b"".join(f.tobytes() for f in found), POSTING)
    )


def within(
    found: Postings, open_only: bool, grades: tuple[float, float], context: Context
) -> Postings:
    """Those that are openly licensed, if asked, and whose windows reach a range of grades."""
    if open_only:
        found = np.compress(found["open"], found)
    if grades == ANY_GRADE:
        return found
    column = CONTEXTS.index(context)
    lowest, highest = found["lowest"][:, column], found["highest"][:, column]
    # The clipping shuts out sentences with no window, which hold the extreme values.
    floor, ceiling = np.clip([np.floor(grades[0]), np.ceil(grades[1])], -126, 126).astype(np.int8)
    return np.compress((lowest <= ceiling) & (highest >= floor), found)


def _identities(found: Postings) -> NDArray[np.uint64]:
    """A number for each sentence that is the same in any library."""
    return _numbered(found, "fingerprint")


def shuffled(found: Postings, seed: str) -> Iterator[tuple[int, int, int]]:
    """Each chunk, sentence and fingerprint in seeded order, those early in a text first."""
    for early in (True, False):
        yield from _shuffled(np.compress(found["early"] == early, found), seed)


def _shuffled(found: Postings, seed: str) -> Iterator[tuple[int, int, int]]:
    """Sorts only as much as is read."""
    salt = int.from_bytes(hashlib.sha256(seed.encode()).digest()[:8])
    # Two rounds of SplitMix64's mixing.
    order = (_identities(found) ^ np.uint64(salt)) * np.uint64(0xBF58476D1CE4E5B9)
    order ^= order >> np.uint64(27)
    order *= np.uint64(0x94D049BB133111EB)
    start, end = 0, 2**64 * _FIRST_ROUND // (len(found) + 1)
    while start < 2**64:
        picked = np.flatnonzero((order >= start) & (order <= min(end, 2**64 - 1)))
        picked = picked[np.argsort(order[picked], kind="stable")]
        yield from found.take(picked)[["chunk", "sentence", "fingerprint"]].tolist()
        start, end = end + 1, end * 8


def _shared(few: Postings, many: Postings) -> Postings:
    if not len(few):
        return few
    # Postings come in long sorted runs, which a stable sort merges in linear time.
    wanted, others = _numbered(few, "chunk"), np.sort(_numbered(many, "chunk"), kind="stable")
    nearest = others.take(np.searchsorted(others, wanted), mode="clip")
    return np.compress(nearest == wanted, few)


def _numbered(found: Postings, field: str) -> NDArray[np.uint64]:
    """A field that stands for the chunk, and the sentence's index, as one number."""
    numbers: NDArray[np.uint64] = found[field].astype(np.uint64) << 16 | found["sentence"]
    return numbers
