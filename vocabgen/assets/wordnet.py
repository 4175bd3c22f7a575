"""Compile WordNet 3.0 and SemCor's examples into one SQLite file.

The source format is that of WordNet's wndb(5) and senseidx(5) manual pages.
"""

import json
import re
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vocabgen.assets import semcor
from vocabgen.assets.sources import nltk_corpus

# SQLite will not use an index to join an untyped column to an integer one.
SCHEMA = """
CREATE TABLE synset (
    id INTEGER PRIMARY KEY, name, pos, definition, examples, lemmas, lexname, offensive, informal
);
CREATE UNIQUE INDEX synset_name ON synset (name);
CREATE TABLE sense (
    lemma, pos, number, synset INTEGER, count, key, proper, PRIMARY KEY (lemma, pos, number)
) WITHOUT ROWID;
CREATE TABLE relation (
    source INTEGER, kind, target INTEGER, PRIMARY KEY (source, kind, target)
) WITHOUT ROWID;
CREATE TABLE link (
    lemma, pos, kind, other, other_pos, PRIMARY KEY (lemma, pos, kind, other, other_pos)
) WITHOUT ROWID;
CREATE TABLE exception (form, pos, lemma, PRIMARY KEY (form, pos, lemma)) WITHOUT ROWID;
CREATE TABLE sentence (id INTEGER PRIMARY KEY, text, file);
CREATE TABLE example (
    synset INTEGER, lemma, number, sentence INTEGER, start, end, PRIMARY KEY (synset, lemma, number)
) WITHOUT ROWID;
"""
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
POS_DIGITS = {"n": 1, "v": 2, "a": 3, "s": 3, "r": 4}
RELATIONS = {
    "@": "hypernym",
    "~": "hyponym",
    "&": "similar",
    "^": "also",
    "$": "verb_group",
    "*": "entails",
    ">": "cause",
    "=": "attribute",
    **dict.fromkeys(("%m", "%s", "%p"), "meronym"),
    **dict.fromkeys(("#m", "#s", "#p"), "holonym"),
}
LINKS = {"!": "antonym", "+": "derivation", "\\": "derivation"}
OFFENSIVE_USAGES = {"disparagement.n.01", "ethnic_slur.n.01", "obscenity.n.02"}
INFORMAL_USAGES = {"colloquialism.n.01", "slang.n.01", "slang.n.02"}
# The gloss must say it of the word itself: "an offensive odor" defines a harmless one.
_INSULTING = r"\b(offensive|derogatory|vulgar|disparaging|obscene|pejorative|slur)\b"
OFFENSIVE_GLOSS = re.compile(
    rf"\([^)]*{_INSULTING}[^)]*\)"
    rf"|{_INSULTING}( \w+){{0,2}} (terms?|names?|words?|slang|epithet|reference) (for|to|used|of)\b"
    rf"|\b(considered|usually|often|sometimes) {_INSULTING}(?! \w)"
    r"|\bused (\w+ )?(offensively|derogatorily|disparagingly|pejoratively)"
)
INFORMAL_GLOSS = re.compile(
    r"\([^)]*\b(informal|slang|colloquial)[^)]*\)|\b(informal|slang|colloquial) (term|name)s? for"
)
MAX_EXAMPLES = 8


class Pointer(NamedTuple):
    """A relation to another synset; between two of their words if those are numbered (from 1)."""

    symbol: str
    target: int
    source_word: int
    target_word: int


class Entry(NamedTuple):
    """One line of a data file."""

    kind: str
    lexfile: int
    words: list[str]
    pointers: list[Pointer]
    gloss: str

    @property
    def pos(self) -> str:
        return "a" if self.kind == "s" else self.kind


Entries = dict[int, Entry]
Index = dict[tuple[str, str], list[int]]


def build(folder: Path, scratch: Path) -> None:
    """Write wordnet.sqlite."""
    files = {name: data.decode() for name, data in nltk_corpus("wordnet", scratch)}
    entries = dict(
        _entry(line) for name in FILES.values() for line in _lines(files[f"data.{name}"])
    )
    index = _index(files)
    keys = _sense_keys(files["index.sense"])
    with closing(sqlite3.connect(folder / "wordnet.sqlite")) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;" + SCHEMA)
        _insert(database, "synset", _synsets(entries, index, files["lexnames"].split()[1::3]))
        _insert(database, "sense", _senses(entries, index, keys))
        _insert(database, "relation", _relations(entries))
        _insert(database, "link", _links(entries))
        _insert(database, "exception", _exceptions(files))
        sentences, examples = _examples(nltk_corpus("semcor", scratch), keys)
        _insert(database, "sentence", sentences)
        _insert(database, "example", examples)
        database.commit()
        database.execute("VACUUM")


Row = tuple[object, ...]


def _insert(database: sqlite3.Connection, table: str, rows: Iterable[Row]) -> None:
    marks = ",".join("?" for _ in database.execute(f"PRAGMA table_info({table})"))
    database.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)


def _lines(text: str) -> Iterator[str]:
    # The licence at the head of a file is indented.
    return (line for line in text.splitlines() if not line.startswith(" "))


def _id(digit: int, offset: str) -> int:
    return digit * 10**8 + int(offset)


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _entry(line: str) -> tuple[int, Entry]:
    head, gloss = line.split("|", 1)
    offset, lexfile, kind, word_count, *fields = head.split()
    end = 2 * int(word_count, 16)
    # An adjective may carry its position in brackets: galore(ip).
    words = [_spaced(re.sub(r"\(\w+\)$", "", word)) for word in fields[:end:2]]
    pointers = []
    for place in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
        symbol, target, pos, numbers = fields[place : place + 4]
        pointers.append(Pointer(symbol, _id(POS_DIGITS[pos], target), *bytes.fromhex(numbers)))
    return _id(POS_DIGITS[kind], offset), Entry(kind, int(lexfile), words, pointers, gloss)


def _index(files: dict[str, str]) -> Index:
    index = {}
    for pos, name in FILES.items():
        for lemma, _, count, *fields in map(str.split, _lines(files[f"index.{name}"])):
            offsets = fields[-int(count) :]
            index[_spaced(lemma), pos] = [_id(POS_DIGITS[pos], offset) for offset in offsets]
    return index


def _sense_keys(text: str) -> dict[str, tuple[str, int, int]]:
    """The lemma, synset and tag count of each sense key."""
    keys = {}
    for key, offset, _, count in map(str.split, text.splitlines()):
        lemma, place = key.split("%")
        digit = POS_DIGITS["nvars"[int(place[0]) - 1]]
        keys[key] = _spaced(lemma), _id(digit, offset), int(count)
    return keys


def _name(synset: int, entries: Entries, index: Index) -> str:
    entry = entries[synset]
    lemma = entry.words[0].lower()
    senses = index[lemma, entry.pos]
    if entry.kind == "s":
        # NLTK 3.10 numbers a satellite among the word's satellites alone.
        senses = [sense for sense in senses if entries[sense].kind == "s"]
    return f"{lemma.replace(' ', '_')}.{entry.kind}.{senses.index(synset) + 1:02}"


def _synsets(entries: Entries, index: Index, lexnames: list[str]) -> Iterator[Row]:
    for synset, entry in entries.items():
        definition = re.sub(r'".*?"', "", entry.gloss).strip().strip("; ")
        usages = {
            (_name(pointer.target, entries, index), pointer.source_word)
            for pointer in entry.pointers
            if pointer.symbol == ";u"
        }
        # One slur among its words taints a synset, but one slang word does not make it informal.
        offensive = any(usage in OFFENSIVE_USAGES for usage, _ in usages)
        informal = any(usage in INFORMAL_USAGES and not word for usage, word in usages)
        yield (
            synset,
            _name(synset, entries, index),
            entry.pos,
            definition,
            json.dumps(re.findall(r'"([^"]*)"', entry.gloss)),
            json.dumps(entry.words),
            lexnames[entry.lexfile],
            offensive or bool(OFFENSIVE_GLOSS.search(definition)),
            informal or bool(INFORMAL_GLOSS.search(definition)),
        )


def _senses(entries: Entries, index: Index, keys: dict[str, tuple[str, int, int]]) -> Iterator[Row]:
    # Two spellings in one synset (Earth, earth) may have a key each; the more tagged one is kept.
    best = {
        (lemma, synset): (count, key)
        for key, (lemma, synset, count) in sorted(keys.items(), key=lambda pair: pair[1][2])
    }
    for (lemma, pos), synsets in index.items():
        for number, synset in enumerate(synsets, 1):
            proper = lemma not in entries[synset].words
            yield lemma, pos, number, synset, *best[lemma, synset], proper


def _relations(entries: Entries) -> Iterator[Row]:
    for synset, entry in entries.items():
        for pointer in entry.pointers:
            if pointer.symbol in RELATIONS and not pointer.source_word:
                yield synset, RELATIONS[pointer.symbol], pointer.target


def _links(entries: Entries) -> Iterator[Row]:
    for entry in entries.values():
        for pointer in entry.pointers:
            if pointer.symbol in LINKS and pointer.source_word:
                target = entries[pointer.target]
                one = entry.words[pointer.source_word - 1].lower(), entry.pos
                other = target.words[pointer.target_word - 1].lower(), target.pos
                # WordNet points from quickly to quick, but not back.
                yield *one, LINKS[pointer.symbol], *other
                yield *other, LINKS[pointer.symbol], *one


def _exceptions(files: dict[str, str]) -> Iterator[Row]:
    for pos, name in FILES.items():
        for form, *lemmas in map(str.split, files[f"{name}.exc"].splitlines()):
            yield from ((_spaced(form), pos, _spaced(lemma)) for lemma in lemmas)


def _examples(
    documents: Iterable[tuple[str, bytes]], keys: dict[str, tuple[str, int, int]]
) -> tuple[list[Row], list[Row]]:
    sentences: list[Row] = []
    found = defaultdict(list)
    for name, document in documents:
        if "/tagfiles/" not in name:
            continue
        uses: dict[str, int] = defaultdict(int)
        for text, tags in semcor.sentences(document):
            for key, start, end in {tag.key: tag for tag in tags if tag.key in keys}.values():
                lemma, synset, _ = keys[key]
                # A file tends to one use of a word, so draw on every file before any twice.
                uses[key] += 1
                rank = uses[key], zlib.crc32(f"{key}{text}".encode())
                found[synset, lemma].append((rank, len(sentences), start, end))
            sentences.append((len(sentences), text, PurePosixPath(name).stem))
    examples: list[Row] = [
        (*sense, number, *example[1:])
        for sense, candidates in found.items()
        for number, example in enumerate(sorted(candidates)[:MAX_EXAMPLES])
    ]
    return sentences, examples
