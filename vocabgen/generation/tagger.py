"""Parts of speech and dependencies, one sentence at a time."""

import threading
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from vocabgen import assets

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_lock = threading.Lock()


@lru_cache(2_000)
def parse(sentence: str) -> "Doc":
    """Tag and parse a sentence, as a single sentence."""
    with _lock:
        pipeline = _pipeline()
        tokens = pipeline.make_doc(sentence)
        for token in tokens[1:]:
            token.is_sent_start = False
        return pipeline(tokens)


@cache
def _pipeline() -> "Language":
    import spacy

    # Lemmas come from the lexicon, and capitals show names well enough.
    return spacy.load(assets.path("tagger"), exclude=["ner", "lemmatizer", "senter"])
