"""Measure how fast the library takes texts, and how a request's time grows with its size.

    python benchmarks/library.py [--sizes 1000000 10000000]

The texts are the ABC articles, repeated under numbered headings: once as they are and once bound
into books. Repetition keeps the vocabulary at that of the news.
"""

import argparse
import json
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import count, cycle
from math import inf

from vocabgen import assets
from vocabgen.items import Origin
from vocabgen.passages.library import Library
from vocabgen.passages.windows import ANY_GRADE, windows

BOOK_WORDS = 100_000
HITS = 20
# Each has at least HITS hits in a million words, so both sizes are asked for the same work.
REQUESTS = {
    "uncommon word": (["severe"], ANY_GRADE),
    "common word": (["make", "makes", "made", "making"], ANY_GRADE),
    "common word, low grade": (["make", "makes", "made", "making"], (-inf, 7)),
    "common word, high grade": (["make", "makes", "made", "making"], (11, inf)),
    "phrase": (["carry out", "carries out", "carried out", "carrying out"], ANY_GRADE),
    "commonest word": (["the"], ANY_GRADE),
}


def texts(total: int, least: int) -> Iterator[tuple[str, Origin]]:
    """Distinct texts of at least `least` words each, and about `total` in all."""
    with (assets.path("abc") / "articles.jsonl").open(encoding="utf-8") as lines:
        articles = cycle([json.loads(line)["text"] for line in lines])
    for number in count():
        parts, words = [f"Text {number}"], 0
        while words < least:
            parts.append(next(articles))
            words += len(parts[-1].split())
        yield "\n".join(parts), Origin(title=parts[0])
        total -= words
        if total <= 0:
            return


def request_time(
    library: Library, forms: list[str], grades: tuple[float, float], seed: int
) -> float:
    """Seconds to find hits and rank their windows: the part of a request that the library does."""
    start = time.perf_counter()
    for hit in library.find(forms, grades=grades, seed=seed, limit=HITS):
        windows(hit.document, hit.sentence, "passage", grades)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[1_000_000, 10_000_000])
    sizes = parser.parse_args().sizes
    os.environ.pop("VOCABGEN_DATABASE_URL", None)
    for shape, least in (("articles", 1), ("books", BOOK_WORDS)):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            libraries = []
            for size in sizes:
                os.environ["VOCABGEN_HOME"] = f"{folder}/{size}"
                libraries.append(Library(builtin=False))
                material = list(texts(size, least))
                wall, processor = time.perf_counter(), time.process_time()
                words = libraries[-1].add(material, "benchmark").words
                print(
                    f"{shape}: added {words:,} words at "
                    f"{words / (time.perf_counter() - wall):,.0f} a second "
                    f"({words / (time.process_time() - processor):,.0f} a second of processor time)"
                )
            for name, (forms, grades) in REQUESTS.items():
                # The sizes take turns, so that other load on the machine falls on both.
                rounds = [
                    [request_time(library, forms, grades, seed) for library in libraries]
                    for seed in range(21)
                ]
                small, large = map(statistics.median, zip(*rounds, strict=True))
                print(f"  {name}: {small * 1e3:.0f} ms, {large * 1e3:.0f} ms, x{large / small:.2f}")


if __name__ == "__main__":
    main()
