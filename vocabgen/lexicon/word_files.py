"""The lists in corpora/words: entries under [headings], with # for comments."""

from functools import cache

from vocabgen import folders

FOLDER = folders.CORPORA / "words"


@cache
def sections(name: str) -> dict[str, tuple[str, ...]]:
    """The entries under each heading. An underscore stands for a space within an entry."""
    found: dict[str, list[str]] = {}
    entries: list[str] = []
    for line in (FOLDER / f"{name}.txt").read_text("utf-8-sig").splitlines():
        line = line.partition("#")[0].strip()
        if line.startswith("["):
            entries = found.setdefault(line.strip("[]"), [])
        else:
            entries.extend(entry.replace("_", " ") for entry in line.split())
    return {heading: tuple(entries) for heading, entries in found.items()}
