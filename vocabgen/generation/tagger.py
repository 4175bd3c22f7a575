"""Parts of speech and dependencies, one sentence at a time."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from vocabgen import assets
from vocabgen.assets.network import network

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
    folder = assets.path("tagger")
    # spaCy takes a second to start. The networks are needed next, and can load meanwhile.
    with ThreadPoolExecutor(1) as loader:
        loader.map(network, ("masked", "encoder"))
        import spacy

        # Lemmas come from the lexicon, and capitals show names well enough.
        return spacy.load(folder, exclude=["ner", "lemmatizer", "senter", "attribute_ruler"])
