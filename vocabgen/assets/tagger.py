"""The tagger: spaCy's small English pipeline, as it is published."""

from pathlib import Path

from vocabgen.assets.sources import unpack_spacy_model


def build(folder: Path, scratch: Path) -> None:
    """Fill a folder for `spacy.load`."""
    unpack_spacy_model("en_core_web_sm", "", folder, scratch)
