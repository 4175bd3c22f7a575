"""Which words fit a place in a sentence, from DistilBERT. Probabilities are natural logarithms."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from vocabgen.assets.network import network

CONTEXT = 40
Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Prediction:
    """What the model expects in a slot. `hidden` is a unit vector of its state there."""

    scores: Floats
    hidden: Floats

    def logp(self, word: str) -> float | None:
        """A word's log-probability, or None if it is not a single word piece."""
        pieces = _pieces(word)
        if len(pieces) != 1 or pieces[0] == network("masked").unknown:
            return None
        return float(self.scores[pieces[0]])

    def top(self, n: int) -> list[str]:
        """The likeliest whole words, best first: no punctuation, numbers or word endings."""
        ids, words = _whole_words()
        costs = -self.scores[ids]
        best = costs.argpartition(min(n, len(ids) - 1))[:n]
        return [words[place] for place in best[costs[best].argsort(kind="stable")]]


def predict(left: str, right: str, *, word: str | None = None) -> Prediction:
    """Fill the slot between `left` and `right`.

    With `word`, the slot holds that word unmasked and is read at its first piece.
    """
    slot = (network("masked").mask,) if word is None else _some_pieces(word)
    scores, hidden = _run(_pieces(left)[-CONTEXT:], slot, _pieces(right)[:CONTEXT], 1)
    return Prediction(scores[0], hidden[0] / np.linalg.norm(hidden[0]))


def fluency(left: str, phrase: str, right: str) -> float:
    """The summed log-probability of a phrase's pieces, all masked at once."""
    hidden = _some_pieces(phrase)
    masks = (network("masked").mask,) * len(hidden)
    scores, _ = _run(_pieces(left)[-CONTEXT:], masks, _pieces(right)[:CONTEXT], len(masks))
    return float(scores[range(len(hidden)), hidden].sum())


# Phrases of the same length share a pass, as the masked sentence is the same for them all.
@lru_cache(128)
def _run(
    before: tuple[int, ...], slot: tuple[int, ...], after: tuple[int, ...], read: int
) -> tuple[Floats, Floats]:
    model = network("masked")
    ids = np.array([[model.cls, *before, *slot, *after, model.sep]], np.int64)
    scores, hidden = model.run(ids=ids, positions=np.arange(read, dtype=np.int64) + len(before) + 1)
    scores.flags.writeable = False
    return scores, hidden


@lru_cache(10_000)
def _pieces(text: str) -> tuple[int, ...]:
    return tuple(network("masked").pieces(text))


def _some_pieces(phrase: str) -> tuple[int, ...]:
    if pieces := _pieces(phrase)[:CONTEXT]:
        return pieces
    raise ValueError("The slot needs a word.")


@cache
def _whole_words() -> tuple[NDArray[np.int64], list[str]]:
    vocabulary = network("masked").tokenizer.get_vocab()
    words = sorted(word for word in vocabulary if word.isascii() and word.isalpha())
    return np.array([vocabulary[word] for word in words]), words
