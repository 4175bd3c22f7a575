"""Make many small changes to a thesaurus file, read from standard input, one a line.

    python authoring/amend.py FILE

    scarce.a 1: dirty, costly, -warm, ~sparse    add distractors; - removes; ~ moves to `close`
    scarce.a 1 keys: rare, limited               replace a line of the entry's first sense
    scarce.a avoid: make * scarce                add phrases to avoid

Distractors are sorted into `easy` and `hard` by level, and those that break a rule are left out.
"""

import re
import sys
from pathlib import Path

from proofreading import distractor_fault

from vocabgen.errors import InputError
from vocabgen.lexicon.entries import EASY_LEVEL, FIELDS, blocks, headword, parse
from vocabgen.lexicon.levels import default_levels
from vocabgen.lexicon.spelling import american

CHANGE = re.compile(r"(.+)\.([nvar])(?: (\d+))?(?: ([a-z]+))?: *(.*)")


def split(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]


def write(head: list[str], senses: list[dict[str, str]]) -> str:
    lines = (f"{name}: {sense[name]}" for sense in senses for name in FIELDS if sense.get(name))
    return "\n".join([*head, *lines])


def read(block: str) -> tuple[list[str], list[dict[str, str]]]:
    head, *senses = re.split(r"\n(?=sense:)", block)
    fields = [[line.partition(":") for line in sense.splitlines()] for sense in senses]
    return head.splitlines(), [{name: value.strip() for name, _, value in f} for f in fields]


def amend(block: str, number: str | None, field: str | None, value: str) -> str:
    head, senses = read(block)
    if field == "avoid":
        phrases = [phrase for line in head[1:] for phrase in split(line.partition(":")[2])]
        return write(
            [head[0], "avoid: " + ", ".join(dict.fromkeys(phrases + split(value)))], senses
        )
    sense = senses[int(number or 1) - 1]
    if field and field not in FIELDS:
        raise ValueError(f"there is no line `{field}`")
    if field:
        sense[field] = value
    else:
        words = [american(word) for word in split(value)]
        removed = {word[1:] for word in words if word[0] in "-~"}
        close = split(sense.get("close", "")) + [word[1:] for word in words if word[0] == "~"]
        added = [word.rstrip("+") for word in words if word[0] not in "-~"]
        pool = split(sense.get("easy", "")) + split(sense.pop("hard", "")) + added
        sense["close"] = ", ".join(dict.fromkeys(close))
        sense["easy"] = ", ".join(word for word in pool if word not in removed)
    return regrade(write(head, senses))


def regrade(block: str) -> str:
    """Sort every sense's distractors by level, leaving out those that break a rule."""
    entry = parse(block)
    head, senses = read(block)
    for meaning, sense in zip(entry.meanings, senses, strict=True):
        pool = dict.fromkeys(meaning.easy + meaning.hard if meaning.keys else ())
        sound = [word for word in pool if not distractor_fault(word, entry)]
        easy = [word for word in sound if default_levels().level(word, entry.pos) <= EASY_LEVEL]
        sense["easy"] = ", ".join(easy)
        sense["hard"] = ", ".join(word for word in sound if word not in easy)
    return write(head, senses)


def main() -> None:
    path = Path(sys.argv[1])
    text = path.read_text(encoding="utf-8")
    entries = {headword(block): block for block in blocks(text)}
    for line in filter(None, map(str.strip, sys.stdin)):
        match = CHANGE.fullmatch(line)
        if not match or (word := (match[1], match[2])) not in entries:
            print(f"Not done: `{line}` names no entry of this file.")
            continue
        try:
            entries[word] = amend(entries[word], match[3], match[4], match[5])
        except (InputError, IndexError, ValueError) as fault:
            print(f"Not done: `{line}`: {fault}")
    comments = [line for line in text.splitlines() if line.startswith("#")]
    parts = ["\n".join(comments)] * bool(comments) + list(entries.values())
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
