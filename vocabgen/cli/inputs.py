"""Read the files that a command names. `-` is standard input."""

import sys
from pathlib import Path

import click

from vocabgen.items import Origin
from vocabgen.passages.readers import MAX_FILE_BYTES, load, read_text
from vocabgen.passages.readers.decoding import decode
from vocabgen.passages.readers.sizes import require_size


def load_file(file: str | Path, limit: int = MAX_FILE_BYTES) -> tuple[str, bytes]:
    """A file's name and content, stopping just past the size that its reader refuses."""
    if str(file) == "-":
        return "Standard input", sys.stdin.buffer.read(limit + 1)
    return click.format_filename(file, shorten=True), load(Path(file), limit)


def load_decoded(file: str) -> str:
    """A text file as it is, whatever its name ends in."""
    name, data = load_file(file)
    require_size(name, len(data), MAX_FILE_BYTES)
    return decode(data)


def load_text(name: str) -> tuple[str, Origin]:
    """A file's text, and where it comes from."""
    if name == "-":
        return load_decoded(name), Origin()
    text, origin = read_text(Path(name))
    # The source may be a file's name, whose bytes need not be UTF-8.
    source = origin.source and click.format_filename(origin.source)
    return text, origin.model_copy(update={"source": source})


def load_words(typed: tuple[str, ...], file: str | None) -> list[str] | None:
    """The words typed and those in a file; None if the user gave neither."""
    from vocabgen.wordlists import read_words, split_words

    if not typed and file is None:
        return None
    words = split_words("\n".join(typed)) if typed else []
    return words if file is None else words + read_words(*load_file(file))
