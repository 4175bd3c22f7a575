"""The starter passages in corpora/starter: pairs on one topic, with their targets marked."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple, cast

from vocabgen.errors import InputError
from vocabgen.folders import CORPORA
from vocabgen.items import Origin, Pos
from vocabgen.lexicon import inflection
from vocabgen.lexicon.entries import blocks
from vocabgen.passages.document import Document

COLLECTION = "starter"
FOLDER = CORPORA / "starter"
SOURCE = "vocabgen starter library"
LICENCE = "CC BY-SA 4.0"

_MARK = re.compile(r"\s*([a-z][a-z' -]*)\.([nvar])\.(\d+|new) = ([a-z][a-z' /-]*?)\s*")
_FIELDS = ("title", "targets", "low", "high")


class Mark(NamedTuple):
    """A target, its WordNet sense number (None for a new sense) and the keys that fit."""

    lemma: str
    pos: Pos
    number: int | None
    keys: tuple[str, ...]


class MarkedPassage(NamedTuple):
    """A passage, and where each of its targets starts and ends."""

    document: Document
    spans: dict[Mark, tuple[int, int]]


class Pair(NamedTuple):
    """The same targets at two reading levels."""

    title: str
    marks: tuple[Mark, ...]
    low: MarkedPassage
    high: MarkedPassage


def pairs() -> list[Pair]:
    """Every pair."""
    return list(map(parse, _blocks()))


def pairs_with(lemma: str, pos: Pos) -> list[Pair]:
    """The pairs that mark a word."""
    return list(map(parse, _index().get((lemma, pos), ())))


def marks(lemma: str, pos: Pos) -> bool:
    """Whether any pair marks a word."""
    return (lemma, pos) in _index()


def marked_words(text: str) -> list[tuple[str, str]]:
    """The lemma and part of speech of each target in some pairs, without parsing them."""
    lines = "".join(re.findall(r"^targets(:.*)", text, re.MULTILINE))
    return re.findall(r"[:,] ?([a-z][a-z' -]*)\.([nvar])\.\w+ =", lines)


@lru_cache(2_000)
def parse(block: str) -> Pair:
    """Read one pair, or raise an InputError that names it."""
    lines = [line.partition(":") for line in block.splitlines()]
    try:
        if tuple(name for name, _, _ in lines) != _FIELDS:
            raise ValueError(f"a pair has four lines: {', '.join(_FIELDS)}")
        title, targets, low, high = (value.strip() for _, _, value in lines)
        found = tuple(map(_mark, targets.split(",")))
        origin = Origin(title=title, source=SOURCE, licence=LICENCE, model_written=True)
        return Pair(title, found, _passage(low, found, origin), _passage(high, found, origin))
    except ValueError as fault:
        raise InputError("bad-starter", f"In the starter pair `{block[:50]}`: {fault}.") from None


def _mark(text: str) -> Mark:
    if not (match := _MARK.fullmatch(text)):
        raise ValueError(f"`{text}` should look like `scarce.a.1 = limited / rare`")
    lemma, pos, number, keys = match.groups()
    sense = None if number == "new" else int(number)
    return Mark(lemma, cast(Pos, pos), sense, tuple(key.strip() for key in keys.split("/")))


def _passage(text: str, found: tuple[Mark, ...], origin: Origin) -> MarkedPassage:
    document = Document.from_text(text.replace("*", ""), origin, shelved=True)
    spans = {}
    for number, starred in enumerate(re.finditer(r"\*([^*]+)\*", text)):
        word, start = starred[1], document.to_clean(starred.start() - 2 * number)
        owners = [mark for mark in found if inflection.tags(word, mark.lemma, mark.pos)]
        if len(owners) != 1 or owners[0] in spans:
            raise ValueError(f"`*{word}*` should be a form of one target, starred once")
        spans[owners[0]] = (start, start + len(word))
    if missing := [mark.lemma for mark in found if mark not in spans]:
        raise ValueError(f"`{missing[0]}` is not starred in both passages")
    return MarkedPassage(document, spans)


@cache
def _blocks() -> list[str]:
    paths = sorted(FOLDER.glob("*.txt"))
    return [block for path in paths for block in blocks(path.read_text(encoding="utf-8-sig"))]


@cache
def _index() -> dict[tuple[str, str], list[str]]:
    index = defaultdict(list)
    for block in _blocks():
        for word in marked_words(block):
            index[word].append(block)
    return index
