"""Turn documents into the rows that the library stores: chunks, and postings by surface form."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from vocabgen.items import Context
from vocabgen.passages.cohesion import opens_text
from vocabgen.passages.document import Document
from vocabgen.passages.licensing import is_open
from vocabgen.passages.reach import Reach
from vocabgen.passages.readability import score
from vocabgen.passages.sentences import split
from vocabgen.passages.windows import MOST_WORDS

# Raise this when a change to cleaning, splitting, counting or windows alters what is indexed.
INDEX_VERSION = 6

CONTEXTS: tuple[Context, ...] = ("passage", "short", "sentence")

# One prose sentence. `fingerprint` depends on the chunk's content alone, and gives the seeded
# order. `lowest` and `highest` are the grades that its windows reach, one for each context.
# It is `early` if a passage that starts where the text does can hold it.
POSTING = np.dtype(
    [
        ("chunk", "<u4"),
        ("sentence", "<u2"),
        ("fingerprint", "<u4"),
        ("open", "?"),
        ("early", "?"),
        ("lowest", "i1", len(CONTEXTS)),
        ("highest", "i1", len(CONTEXTS)),
    ]
)
Postings = NDArray[np.void]

# A hyphenated word is one form, and a possessive ending is not part of its word.
FORM = re.compile(r"[^\W_]+(?:(?:-|'(?!s\b))[^\W_]+)*")
LONGEST_FORM = 60
CHUNK_LENGTH = 6000


class Chunk(NamedTuple):
    """A piece of the batch's text number `text`."""

    text: int
    start: int
    body: str


@dataclass(frozen=True)
class Batch:
    """Texts ready to store. Postings are grouped by form: `sizes[n]` of them for `forms[n]`."""

    texts: list[dict[str, Any]]
    chunks: list[Chunk]
    forms: list[str]
    sizes: list[int]
    postings: Postings

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Self:
        """Split, measure and index some documents."""
        texts, chunks, pieces = [], [], []
        for number, document in enumerate(documents):
            parts = list(cut(document))
            texts.append(_summary(document, parts))
            chunks += [Chunk(number, part.offset, part.text) for part in parts]
            pieces += parts
        return cls(texts, chunks, *invert(pieces))

    def save(self, folder: Path) -> None:
        """Write the batch to an empty folder."""
        np.save(folder / "postings.npy", self.postings)
        rows = [self.texts, self.chunks, self.forms, self.sizes]
        (folder / "rows.json").write_text(json.dumps(rows), encoding="ascii")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        texts, chunks, forms, sizes = json.loads((folder / "rows.json").read_bytes())
        postings = np.load(folder / "postings.npy")
        return cls(texts, [Chunk(*chunk) for chunk in chunks], forms, sizes, postings)

    def packed(self, first_chunk: int, kept: Sequence[bool]) -> dict[str, bytes]:
        """Each form's postings in the texts that are kept, with chunks numbered for the store."""
        wanted = np.array([kept[chunk.text] for chunk in self.chunks])[self.postings["chunk"]]
        postings = np.compress(wanted, self.postings)
        postings["chunk"] += first_chunk
        wanted_before = np.concatenate([[0], wanted.cumsum()])
        edges = wanted_before[np.cumsum([0, *self.sizes])] * POSTING.itemsize
        data = postings.tobytes()
        spans = zip(self.forms, pairwise(edges.tolist()), strict=True)
        return {form: data[start:end] for form, (start, end) in spans if end > start}


def cut(document: Document) -> Iterator[Document]:
    """Chunks of about equal length, ending at a paragraph's end or, failing that, a sentence's."""
    text, start = document.text, 0
    while start < len(text):
        left = len(text) - start
        pieces = -(-left // CHUNK_LENGTH)
        end = len(text) if pieces == 1 else _edge(text, start, left // pieces)
        yield Document(text[start:end], document.text_id, document.origin, start)
        start = end + (text[end : end + 1] in (" ", "\n"))


def fingerprint(chunk: Document) -> int:
    """A number that identifies a chunk in any library."""
    return zlib.crc32(f"{chunk.text_id}:{chunk.offset}".encode())


def _edge(text: str, start: int, length: int) -> int:
    near, ideal, far = start + length // 2, start + length, start + length * 3 // 2
    breaks = [at for at in (text.rfind("\n", near, ideal), text.find("\n", ideal, far)) if at > 0]
    if breaks:
        return min(breaks, key=lambda at: abs(at - ideal))
    line = text.rfind("\n", start, near) + 1 or start
    ends = [line + end for _, end in split(text[line:ideal])][:-1]
    if ends and ends[-1] > near:
        return ends[-1]
    space = text.rfind(" ", near, ideal)
    return space if space > 0 else ideal


def _summary(document: Document, parts: Sequence[Document]) -> dict[str, Any]:
    origin = {
        name: _storable(value) if isinstance(value, str) else value
        for name, value in document.origin.model_dump().items()
    }
    grade = score([sentence for part in parts for sentence in part.sentences]).fk_grade
    words = sum(part.words for part in parts)
    return {"text_id": document.text_id, "words": words, "fk_grade": grade, **origin}


def _storable(label: str) -> str:
    """File names and PDF titles can hold NULs and lone surrogates, which databases refuse."""
    return label.replace("\0", "").encode(errors="replace").decode()


def _opening(chunk: Document) -> range:
    """The sentences of the longest passage that starts where the text does."""
    sentences = chunk.sentences
    first = last = next((n for n, sentence in enumerate(sentences) if sentence.prose), 0)
    words = 0
    while opens_text(chunk, first) and last < len(sentences) and sentences[last].prose:
        words += sentences[last].words
        if words > MOST_WORDS:
            break
        last += 1
    return range(first, last)


def invert(chunks: Sequence[Document]) -> tuple[list[str], list[int], Postings]:
    """The forms in some chunks, how many sentences hold each, and those sentences in turn."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    occurrences: list[int] = []
    lengths: list[int] = []
    places = []
    for number, chunk in enumerate(chunks):
        mark, is_free = fingerprint(chunk), is_open(chunk.origin.licence)
        early = _opening(chunk)
        for index, sentence in enumerate(chunk.sentences):
            if sentence.prose:
                forms = set(FORM.findall(chunk.text[sentence.start : sentence.end].lower()))
                occurrences.extend(map(numbers.__getitem__, forms))
                lengths.append(len(forms))
                places.append((number, index, mark, is_free, index in early, 0, 0))
    sentences = np.array(places, dtype=POSTING)
    reach = Reach(chunks)
    for column, context in enumerate(CONTEXTS):
        lowest, highest = reach.grades(context)
        # Whole numbers that compare with a whole bound as the grade, to two places, would.
        sentences["lowest"][:, column] = np.ceil(lowest - 0.00501).clip(-127, 127)
        sentences["highest"][:, column] = np.floor(highest + 0.00501).clip(-127, 127)
    # In alphabetical order, which the database's index takes fastest.
    ordered = sorted(form for form in numbers if len(form) <= LONGEST_FORM)
    rank = np.full(len(numbers), len(ordered))
    rank[[numbers[form] for form in ordered]] = np.arange(len(ordered))
    ranks = rank[occurrences]
    sizes = np.bincount(ranks, minlength=len(ordered))[: len(ordered)]
    holders = np.repeat(np.arange(len(sentences)), lengths)[np.argsort(ranks, kind="stable")]
    return ordered, sizes.tolist(), sentences.take(holders[: sizes.sum()])
