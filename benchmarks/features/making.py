"""Generating items, and the library."""

import json
import random
from collections.abc import Iterator
from functools import cache, partial
from itertools import cycle
from math import inf
from pathlib import Path

import vocabgen
from benchmarks.features import stock
from benchmarks.features.trials import Feature, Scene, Trial, fresh, require
from benchmarks.speed import usual_words
from vocabgen import assets
from vocabgen.items import Origin
from vocabgen.passages.library import Library
from vocabgen.passages.windows import ANY_GRADE, windows
from vocabgen.services import library

WORDS_AN_ITEM, BOOK_WORDS, HITS = 80, 100_000, 20
MAKE = ["make", "makes", "made", "making"]
# Each has HITS hits in the usual library, so that the large one is asked for the same work.
SEARCHES = [(MAKE, ANY_GRADE), (MAKE, (11, inf)), (["water"], ANY_GRADE), (["the"], ANY_GRADE)]


@cache
def _unseen_paragraphs(data: Path) -> Iterator[str]:
    return (line for text in stock.articles(data) for line in text.splitlines())


@cache
def _unseen_words() -> Iterator[str]:
    words = usual_words()
    return iter(random.sample(words, len(words)))


def _take(parts: Iterator[str], least: int) -> list[str]:
    """The next parts, up to at least so many words."""
    taken, words = [], 0
    while words < least:
        taken.append(next(parts))
        words += len(taken[-1].split())
    return taken


def _generating(scene: Scene, size: int, arguments: list[object], **fields: object) -> Trial:
    def check(result: bytes) -> None:
        reply = json.loads(result)
        made = len(reply["items"])
        # The generator may refuse a word or a short text, but it must say so, and not do it often.
        require(made or reply["skipped"] or reply["warnings"], "an empty reply")
        require(made >= (size - 1) // 2, f"only {made} items")

    return Trial(
        check,
        partial(vocabgen.generate, **fields),
        ["generate", *arguments, "--format=json"],
        partial(scene.api, "POST", "/generate", json=fields),
    )


def from_text(scene: Scene, size: int) -> Trial:
    text = "\n".join(_take(_unseen_paragraphs(scene.data), WORDS_AN_ITEM * size))
    arguments = ["--count", size, "--text", scene.write("text.txt", text.encode())]
    return _generating(scene, size, arguments, text=text, count=size)


def from_library(scene: Scene, size: int) -> Trial:
    words = [next(_unseen_words()) for _ in range(size)]
    return _generating(scene, size, [*words], words=words)


@cache
def _news() -> Iterator[str]:
    with (assets.path("abc") / "articles.jsonl").open(encoding="utf-8") as lines:
        return cycle([json.loads(line)["text"] for line in lines])


def _texts(words: int, least: int) -> list[str]:
    """The news, bound into texts of `least` words or more. A number makes each a new text."""
    bound = iter(lambda: "\n".join([f"Text {fresh()}", *_take(_news(), min(least, words))]), None)
    return _take(bound, words)


def adding(least: int, scene: Scene, size: int) -> Trial:
    texts = _texts(size, least)
    lines = "\n".join(json.dumps({"text": text}) for text in texts).encode()

    def check(result: bytes) -> None:
        report = json.loads(result)
        require(report["added"] == len(texts), f"{report['added']} added: {report['failures'][:1]}")

    return Trial(
        check,
        partial(library.add_uploads, [("texts.jsonl", lines)]),
        ["library", "add", scene.write("texts.jsonl", lines), "--format=json"],
        partial(scene.api, "POST", "/library/uploads", files={"files": ("texts.jsonl", lines)}),
    )


def searching(_: Scene, size: int) -> Trial:
    """The part of a request that depends on the library's size: hits, and their passages."""
    own = Library(builtin=False)
    if (lacking := size - sum(each.words for each in own.stats())) > size / 10:
        own.add([(text, Origin()) for text in _texts(lacking, 1)], "news")

    def search() -> list[int]:
        found = []
        for forms, grades in SEARCHES:
            hits = own.find(forms, grades=grades, seed=fresh(), limit=HITS)
            found.append(len([windows(h.document, h.sentence, "passage", grades) for h in hits]))
        return found

    return Trial(lambda result: require(all(json.loads(result)), "a word had no hit"), search)


GENERATING = [
    Feature("generate-text", from_text, (1, 10), "items"),
    Feature("generate-library", from_library, (1, 10), "words"),
]
LIBRARY = [
    Feature("library-articles", partial(adding, 1), (800, 30_000), "words"),
    Feature("library-books", partial(adding, BOOK_WORDS), (800, 30_000), "words"),
]
LIBRARY_SEARCH = [
    Feature("library-search", searching, (20_000, 200_000), "words", ("python",), needs=1)
]
