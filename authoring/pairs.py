"""Help to write the starter passages.

python authoring/pairs.py targets FILE   the senses in a thesaurus file that have no pair yet
python authoring/pairs.py check FILE     what is wrong with the pairs in a starter file
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from vocabgen.errors import InputError
from vocabgen.generation import checks, keys, marked
from vocabgen.generation.occurrences import Place
from vocabgen.generation.refusal import Refusal
from vocabgen.lexicon import entries
from vocabgen.lexicon.levels import default_levels
from vocabgen.lexicon.screening import unsuitable_terms, unsuitable_word
from vocabgen.passages import starter
from vocabgen.passages.windows import whole

GRADES = {"low": (3, 7), "high": (11, 14)}
WORDS, TARGETS = (80, 160), (5, 8)


def targets(path: Path, drafted: set[tuple[str, str]]) -> Iterator[str]:
    """Each word's commonest sense that has a fair key, as a mark with its definition."""
    for entry in map(entries.parse, entries.blocks(path.read_text("utf-8"))):
        word = entry.lemma, entry.pos
        if starter.marks(*word) or word in drafted or unsuitable_word(entry.lemma):
            continue
        for meaning in entry.meanings:
            if fair := keys.fair_keys(*word, meaning, default_levels()):
                number = next(iter(meaning.numbers), "new")
                listed = " / ".join(key.lemma for key in fair)
                yield f"{entry.lemma}.{entry.pos}.{number} = {listed} : {meaning.definition}"
                break


def faults(pair: starter.Pair, parsed: bool = False) -> Iterator[str]:
    """What is wrong with a pair. With `parsed`, each key is also tried in its sentence."""
    if not TARGETS[0] <= len(pair.marks) <= TARGETS[1]:
        yield f"it has {len(pair.marks)} targets"
    for mark in pair.marks:
        meaning = marked.meaning_of(mark)
        if not meaning or not {key.lemma for key in meaning.keys}.issuperset(mark.keys):
            yield f"{mark.lemma}: the thesaurus has no such sense with these keys"
    for name, passage in (("low", pair.low), ("high", pair.high)):
        yield from (f"{name}: {fault}" for fault in _passage_faults(passage, GRADES[name]))
        for mark, span in passage.spans.items():
            found = _mark_faults(Place(passage.document, *span), mark, parsed)
            yield from (f"{name}: {mark.lemma}: {fault}" for fault in found)


def _passage_faults(passage: starter.MarkedPassage, grades: tuple[int, int]) -> Iterator[str]:
    document = passage.document
    if not (window := whole(document)).within(grades):
        yield (
            f"grade {window.readability.fk_grade}, not {grades[0]} to {grades[1]} "
            f"({document.words} words in {len(document.sentences)} sentences)"
        )
    if not WORDS[0] <= document.words <= WORDS[1]:
        yield f"{document.words} words"
    if terms := unsuitable_terms(document.text):
        yield f"screened out for {', '.join(sorted(terms))}"


def _mark_faults(place: Place, mark: starter.Mark, parsed: bool) -> Iterator[str]:
    before, after = place.document.text[: place.start], place.document.text[place.end :]
    usable = mark.keys
    if parsed and marked.meaning_of(mark):
        try:
            usable = [fit.lemma for fit in marked.read_mark(place, mark, default_levels()).keys]
        except Refusal:
            yield "no key is easy enough and has one sure form here; make the tense or number plain"
            return
    if all(checks.given_away(key, mark.pos, before, after) for key in usable):
        yield f"the passage gives away {' and '.join(usable)}"


def check(path: Path) -> Iterator[str]:
    for block in entries.blocks(path.read_text("utf-8")):
        try:
            pair = starter.parse(block)
            yield from (f"{pair.title}: {fault}" for fault in faults(pair, parsed=True))
        except InputError as error:
            yield error.message


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["targets", "check"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--draft", type=Path, help="a starter file whose targets are done")
    given = parser.parse_args()
    if given.command == "targets":
        drafted = starter.marked_words(given.draft.read_text("utf-8")) if given.draft else []
        print(*targets(given.file, set(drafted)), sep="\n")
        return
    found = list(check(given.file))
    print(*found, f"{len(found)} to mend", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
