"""Check the form of thesaurus files, all of them by default.

python authoring/check.py [--draft] [FILE ...]

With --draft, distractors are not yet expected, and senses with no key easy enough are listed.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from proofreading import faults

from vocabgen.errors import InputError
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.entries import Entry, blocks, parse
from vocabgen.lexicon.levels import default_levels


def hard_keys(entry: Entry) -> Iterator[str]:
    levels = default_levels()
    for number, meaning in enumerate(entry.meanings, 1):
        graded = {key.lemma: levels.level(key.lemma, entry.pos) for key in meaning.keys}
        if graded and not any(levels.no_harder(key, entry.lemma, entry.pos) for key in graded):
            listed = ", ".join(f"{key} L{level}" for key, level in graded.items())
            yield f"sense {number}: (advice) no key is as easy as the word: {listed}"


def file_faults(path: Path, draft: bool) -> Iterator[str]:
    for block in blocks(path.read_text(encoding="utf-8-sig")):
        try:
            entry = parse(block)
        except InputError as error:
            yield error.message
            continue
        found = list(faults(entry))
        if draft:
            found = [fault for fault in found if "has 0 words" not in fault] + [*hard_keys(entry)]
        yield from (f"{entry.lemma}.{entry.pos} {fault}" for fault in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--draft", action="store_true")
    arguments = parser.parse_args()
    paths = arguments.files or sorted(thesaurus.FOLDER.glob("*.txt"))
    found = [fault for path in paths for fault in file_faults(path, arguments.draft)]
    print(*found, f"{len(found)} to mend", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
