"""Where vocabgen keeps the user's data and the files that it can rebuild."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs

CORPORA = Path(str(files("vocabgen_corpora")))


def home() -> Path:
    """The user's own data: the library, graded lists, settings and the token."""
    return Path(os.environ.get("VOCABGEN_HOME") or platformdirs.user_data_dir("vocabgen", False))


def database_file() -> Path:
    """The SQLite file that serves unless VOCABGEN_DATABASE_URL names another database."""
    return home().absolute() / "vocabgen.db"


def has_database() -> bool:
    """Whether anything can be stored yet. Asking here spares the slow import of the store."""
    return bool(os.environ.get("VOCABGEN_DATABASE_URL")) or database_file().exists()


def cache() -> Path:
    """Downloaded and derived files."""
    return Path(os.environ.get("VOCABGEN_CACHE") or platformdirs.user_cache_dir("vocabgen", False))
