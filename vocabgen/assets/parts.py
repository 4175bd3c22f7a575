"""The parts of the cache folder. Each is a folder, made by `build` in the module of its name.

    tagger        a spaCy pipeline
    readability   syllables.json ({word: count}) and easy_words.txt (one a line)
    abc           articles.jsonl ({"title", "text", "section"} a line)

The other parts are read by the modules of the same names in `vocabgen.lexicon`.
"""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from vocabgen.assets import atomic

# In the order of building, as some read earlier ones. Raise a version when a part's files change.
VERSIONS = {
    "tagger": "1",
    "readability": "1",
    "abc": "1",
    "wordnet": "1",
    "vectors": "1",
    "cooccurrence": "1",
    "encoder": "1",
    "masked": "2",
}


def setup() -> None:
    """Build every part that is missing."""
    for part, version in VERSIONS.items():
        atomic.ensure(part, version, partial(_build, part))


def path(part: str) -> Path:
    """A part's folder. All parts are set up first, so that no later call needs the network."""
    setup()
    return location(part)


def location(part: str) -> Path:
    """Where a part is kept once it is built."""
    return atomic.location(part, VERSIONS[part])


def derived(name: str, digest: str, build: Callable[[Path], None]) -> Path:
    """A folder that `build` fills once for each digest of its inputs; older ones are removed."""
    return atomic.ensure(f"derived/{name}", digest, build)


def _build(part: str, folder: Path) -> None:
    step = list(VERSIONS).index(part) + 1
    sys.stderr.write(f"Setting up {part} ({step} of {len(VERSIONS)}; needed only once)\n")
    # The builders import heavy libraries, which an ordinary start must not pay for.
    builder = import_module(f"vocabgen.assets.{part}")
    scratch = folder.with_name("scratch")
    scratch.mkdir()
    builder.build(folder, scratch)
