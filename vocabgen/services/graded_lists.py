"""Adding, listing and removing the user's graded lists."""

from vocabgen.errors import InputError
from vocabgen.store import graded_lists
from vocabgen.wordlists import read_graded


def add(name: str, filename: str, data: bytes) -> int:
    """Store a file's graded words, in place of any list of that name, and say how many."""
    words = read_graded(filename, data)
    graded_lists.save(name, words)
    return len(words)


def names() -> dict[str, int]:
    """Each stored list's number of words."""
    return graded_lists.names()


def remove(name: str) -> None:
    """Delete a stored list."""
    if not graded_lists.remove(name):
        raise _unknown(name)


def load(name: str) -> list[graded_lists.GradedWord]:
    """A stored list's lemmas, parts of speech and levels."""
    if (rows := graded_lists.load(name)) is None:
        raise _unknown(name)
    return rows


def _unknown(name: str) -> InputError:
    stored = f"The lists are {', '.join(names())}." if names() else "None has been added."
    return InputError("unknown-list", f"There is no graded list '{name}'. {stored}")
