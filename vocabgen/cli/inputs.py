"""Read the texts and word lists that a command names. `-` is standard input."""

import sys
from pathlib import Path

import click

from vocabgen.items import Origin
from vocabgen.passages.readers import load, read_text
from vocabgen.passages.readers.decoding import decode
from vocabgen.wordlists import read_words, split_words


def load_text(name: str) -> tuple[str, Origin]:
    """A file's text, and where it comes from."""
    if name == "-":
        return decode(sys.stdin.buffer.read()), Origin()
    text, origin = read_text(Path(name))
    # The source may be a file's name, whose bytes need not be UTF-8.
    source = origin.source and click.format_filename(origin.source)
    return text, origin.model_copy(update={"source": source})


def load_words(typed: tuple[str, ...], file: str | None) -> list[str] | None:
    """The words typed and those in a file; None if the user gave neither."""
    if not typed and file is None:
        return None
    words = split_words("\n".join(typed)) if typed else []
    if file == "-":
        words += read_words("Standard input", sys.stdin.buffer.read())
    elif file is not None:
        words += read_words(Path(file).name, load(Path(file)))
    return words
