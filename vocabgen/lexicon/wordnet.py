"""WordNet 3.0, with SemCor's examples, read from the compiled database.

Lemmas are looked up in lower case, with spaces in phrases. Synsets are named as NLTK 3.10 names
them: `scarce.a.01`, `huge.s.01`, `look_up.v.01`.
"""

import json
import re
import sqlite3
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, get_args

from vocabgen import assets
from vocabgen.items import POS_NAMES, Pos

Relation = Literal[
    "hypernym",
    "hyponym",
    "similar",
    "also",
    "verb_group",
    "entails",
    "cause",
    "attribute",
    "meronym",
    "holonym",
]
CACHED = 50_000


@dataclass(frozen=True, slots=True)
class Synset:
    """One meaning, and the words that have it."""

    name: str
    pos: Pos
    definition: str
    examples: tuple[str, ...]
    lemmas: tuple[str, ...]
    lexname: str
    offensive: bool
    informal: bool


class Sense(NamedTuple):
    """A lemma in one synset: how often it was tagged so, and whether it is capitalised there."""

    synset: str
    count: int  # type: ignore[assignment]
    key: str
    proper: bool


class TaggedExample(NamedTuple):
    """A SemCor sentence in which `sentence[start:end]` has a given sense."""

    sentence: str
    start: int
    end: int
    file: str


@lru_cache(CACHED)
def synset(name: str) -> Synset | None:
    """The synset that any of its lemmas names: `rare.a.01`, or `rare.s.01` among satellites."""
    match = re.fullmatch(r"(.+)\.([nvasr])\.([0-9]{1,3})", name.lower())
    if not match:
        return None
    lemma, kind, number = match[1], match[2], int(match[3])
    names = [sense.synset for sense in senses(lemma, "a" if kind == "s" else kind)]
    if kind == "s":
        names = [other for other in names if other.rsplit(".", 2)[1] == "s"]
    if not 1 <= number <= len(names):
        return None
    ((_, name, pos, definition, examples, words, lexname, offensive, informal),) = _rows(
        "SELECT * FROM synset WHERE name = ?", names[number - 1]
    )
    examples, words = tuple(json.loads(examples)), tuple(json.loads(words))
    return Synset(name, pos, definition, examples, words, lexname, bool(offensive), bool(informal))


@lru_cache(CACHED)
def senses(lemma: str, pos: Pos) -> tuple[Sense, ...]:
    """A lemma's senses in WordNet's order, which puts the commonest first."""
    # Most strings that are asked about are no word at all, and one query shows that.
    if pos not in parts_of_speech(lemma):
        return ()
    rows = _rows(
        "SELECT name, count, key, proper FROM sense JOIN synset ON id = synset"
        " WHERE lemma = ? AND sense.pos = ? ORDER BY number",
        _normal(lemma),
        pos,
    )
    return tuple(Sense(name, count, key, bool(proper)) for name, count, key, proper in rows)


@lru_cache(CACHED)
def parts_of_speech(lemma: str) -> tuple[Pos, ...]:
    """Those that a lemma has, in the order n, v, a, r."""
    found = _column("SELECT DISTINCT pos FROM sense WHERE lemma = ?", _normal(lemma))
    return tuple(pos for pos in POS_NAMES if pos in found)


@cache
def lemmas(pos: Pos) -> tuple[str, ...]:
    """Every lemma of a part of speech, in lower case and sorted."""
    return _column("SELECT lemma FROM sense WHERE pos = ? AND number = 1 ORDER BY lemma", pos)


@lru_cache(CACHED)
def related(synset_name: str, *relations: Relation) -> tuple[str, ...]:
    """The synsets one step away by any of the relations. Instances (Paris, of city) are not."""
    if unknown := set(relations).difference(get_args(Relation)):
        raise ValueError(f"Unknown relations: {sorted(unknown)}")
    query = (
        "SELECT other.name FROM synset JOIN relation ON source = synset.id"
        " JOIN synset other ON other.id = target WHERE synset.name = ? AND kind = ? ORDER BY target"
    )
    name = _canonical(synset_name)
    return tuple(dict.fromkeys(other for kind in relations for other in _column(query, name, kind)))


@lru_cache(CACHED)
def antonyms(lemma: str, pos: Pos) -> tuple[str, ...]:
    """The direct opposites of any of a lemma's senses."""
    return tuple(other for other, _ in _linked(lemma, pos, "antonym"))


@lru_cache(CACHED)
def derivations(lemma: str, pos: Pos) -> tuple[tuple[str, Pos], ...]:
    """The lemmas derived from this one or it from them, pertainyms included."""
    return _linked(lemma, pos, "derivation")


@lru_cache(CACHED)
def exceptions(form: str, pos: Pos) -> tuple[str, ...]:
    """The lemmas of an irregular form: `geese` gives `goose`."""
    return _column("SELECT lemma FROM exception WHERE form = ? AND pos = ?", _normal(form), pos)


@lru_cache(CACHED // 10)
def tagged_examples(synset_name: str, lemma: str) -> tuple[TaggedExample, ...]:
    """Up to eight uses of a lemma in this sense, from as many SemCor files as there are."""
    rows = _rows(
        "SELECT text, start, end, file FROM synset JOIN example ON synset = synset.id"
        " JOIN sentence ON sentence.id = sentence WHERE name = ? AND lemma = ? ORDER BY number",
        _canonical(synset_name),
        _normal(lemma),
    )
    return tuple(map(TaggedExample._make, rows))


def _normal(word: str) -> str:
    # SQLite cannot take a lone surrogate, which JSON lets a user send.
    return word.lower().replace("_", " ").encode(errors="replace").decode()


def _canonical(name: str) -> str | None:
    found = synset(name)
    return found.name if found else None


def _linked(lemma: str, pos: Pos, kind: str) -> tuple[tuple[str, Pos], ...]:
    query = "SELECT other, other_pos FROM link WHERE lemma = ? AND pos = ? AND kind = ?"
    return tuple(_rows(query, _normal(lemma), pos, kind))


_lock = threading.Lock()


@cache
def _database() -> sqlite3.Connection:
    # An immutable database needs no lock files, so the cache folder may be read-only.
    uri = (assets.path("wordnet") / "wordnet.sqlite").resolve().as_uri()
    return sqlite3.connect(f"{uri}?immutable=1", uri=True, check_same_thread=False)


def _rows(query: str, *values: object) -> list[Any]:
    with _lock:
        return _database().execute(query, values).fetchall()


def _column(query: str, *values: object) -> tuple[str, ...]:
    return tuple(value for (value,) in _rows(query, *values))
