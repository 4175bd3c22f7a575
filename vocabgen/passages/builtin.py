"""The ABC news, which every library starts with."""

import hashlib
import json
from functools import cache
from pathlib import Path

from sqlalchemy import Engine

from vocabgen import assets
from vocabgen.folders import CORPORA
from vocabgen.items import Origin
from vocabgen.passages.document import Document
from vocabgen.passages.indexing import INDEX_VERSION, Batch
from vocabgen.passages.shelving import AddReport, shelve
from vocabgen.store import settings
from vocabgen.store.database import reading, writing

COLLECTION = "abc"
SOURCE = "ABC News (Australian Broadcasting Corporation), 2006, via NLTK's data"
LICENCE = "No open licence: copyright ABC"
_INSTALLED = "builtin_library_installed"


def install_builtin(database: Engine) -> None:
    """Add the news, unless it was added before: what the user has removed stays removed."""
    with reading(database) as connection:
        if settings.read(connection, _INSTALLED):
            return
    restore_builtin(database)


def restore_builtin(database: Engine | None = None) -> AddReport:
    """Add whichever of the articles are missing, in one transaction."""
    batch = Batch.load(prepare())
    with writing(database) as connection:
        settings.write(connection, _INSTALLED, True)
        return shelve(connection, batch, COLLECTION)


@cache
def passed_over() -> frozenset[str]:
    """The articles that give no items: they have slips of the pen, or do not suit a class."""
    lines = (CORPORA / "abc_passed_over.txt").read_text("utf-8").splitlines()
    return frozenset(line.split()[0] for line in lines if not line.startswith("#"))


def prepare() -> Path:
    """Index the news into the cache, so that each new library has only to copy the rows."""
    articles = assets.path("abc") / "articles.jsonl"

    def build(folder: Path) -> None:
        with articles.open(encoding="utf-8") as lines:
            documents = [
                Document.from_text(
                    article["text"], Origin(title=article["title"], source=SOURCE, licence=LICENCE)
                )
                for article in map(json.loads, lines)
            ]
        Batch.of(documents).save(folder)

    inputs = hashlib.sha256(f"{INDEX_VERSION} {SOURCE} {LICENCE}".encode() + articles.read_bytes())
    return assets.derived("abc-index", inputs.hexdigest()[:16], build)
