"""Parts of speech and dependencies, one sentence at a time."""

import gc
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from vocabgen import assets
from vocabgen.assets import kept
from vocabgen.assets.network import network

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_ANNOTATIONS: list[int | str] = ["TAG", "HEAD", "DEP"]
_BARE = "vocabgen.BareTokenizer.v1"
_lock = threading.Lock()


def parse(sentence: str, *, keep: bool = False) -> "Doc":
    """Tag and parse a sentence, as a single sentence. `keep` lets that outlive the process."""
    with _lock:
        return _parse(sentence, keep)


@lru_cache(2_000)
def _parse(sentence: str, keep: bool) -> "Doc":
    flat = kept.result(_annotations, sentence) if keep else _annotations(sentence)
    tokens = _pipeline().make_doc(sentence)
    rows: Any = flat.reshape(len(tokens), len(_ANNOTATIONS)).copy()
    return tokens.from_array(_ANNOTATIONS, rows)


def _annotations(sentence: str) -> kept.Array:
    tokens = _pipeline().make_doc(sentence)
    for token in tokens[1:]:
        token.is_sent_start = False
    return _pipeline()(tokens).to_array(_ANNOTATIONS).flatten()


@cache
def _pipeline() -> "Language":
    folder = assets.path("tagger")
    # spaCy takes a second to start. The networks are needed next, and can load meanwhile.
    with _lasting_objects(), ThreadPoolExecutor(1) as loader:
        loader.map(network, ("masked", "encoder"))
        import spacy
        from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
        from spacy.util import registry

        # English's rules would be compiled, only to be replaced by the pipeline's own copy.
        registry.tokenizers.register(_BARE, func=lambda: lambda nlp: Tokenizer(nlp.vocab))
        # Lemmas come from the lexicon, and capitals show names well enough.
        unused = ["ner", "lemmatizer", "senter", "attribute_ruler"]
        return spacy.load(folder, exclude=unused, config={"nlp.tokenizer": {"@tokenizers": _BARE}})


@contextmanager
def _lasting_objects() -> Iterator[None]:
    """Hide what is loaded from the garbage collector, which takes 60 ms each time it looks."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if collecting:
            gc.enable()
