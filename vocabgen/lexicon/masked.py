"""Which words fit a place in a sentence, from DistilBERT. Probabilities are natural logarithms."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from vocabgen.assets import kept
from vocabgen.assets.arrays import array
from vocabgen.assets.network import network

PART = "masked"
CONTEXT, LIKELIEST = 40, 120
Floats = NDArray[np.float32]
Pieces = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Prediction:
    """What the model expects in a slot. `hidden` is a unit vector of its state there.

    Scores for the whole vocabulary would be twenty times as much to keep, so each is worked out
    from `head` when it is asked for.
    """

    hidden: Floats
    head: Floats
    log_total: float
    likeliest: NDArray[np.int32]

    def logp(self, word: str) -> float | None:
        """A word's log-probability, or None if it is not a single word piece."""
        pieces = _pieces(word)
        if len(pieces) != 1 or pieces[0] == network(PART).unknown:
            return None
        return _logit(self.head, pieces[0]) - self.log_total

    def top(self, n: int) -> list[str]:
        """Up to LIKELIEST whole words, best first: no punctuation, numbers or word endings."""
        _, words = _whole_words()
        return [words[place] for place in self.likeliest[:n].tolist()]


def predict(left: str, right: str, *, word: str | None = None, keep: bool = False) -> Prediction:
    """Fill the slot between `left` and `right`. `keep` lets the result outlive the process.

    With `word`, the slot holds that word unmasked and is read at its first piece.
    """
    slot = (network(PART).mask,) if word is None else _some_pieces(word)
    return _prediction(_pieces(left)[-CONTEXT:], slot, _pieces(right)[:CONTEXT], keep)


def fluency(left: str, phrase: str, right: str, *, keep: bool = False) -> float:
    """The summed log-probability of a phrase's pieces, all masked at once."""
    before, after = _pieces(left)[-CONTEXT:], _pieces(right)[:CONTEXT]
    hidden = _some_pieces(phrase)
    heads = _masked_heads(before, len(hidden), after, keep)
    return sum(_logit(h[1:], piece) - float(h[0]) for h, piece in zip(heads, hidden, strict=True))


@lru_cache(4_000)
def _prediction(before: Pieces, slot: Pieces, after: Pieces, keep: bool) -> Prediction:
    flat = kept.result(_read, before, slot, after) if keep else _read(before, slot, after)
    flat.flags.writeable = False
    hidden, head = flat[1 + LIKELIEST :].reshape(2, -1)
    return Prediction(hidden, head, float(flat[0]), flat[1 : 1 + LIKELIEST].astype(np.int32))


def _read(before: Pieces, slot: Pieces, after: Pieces) -> Floats:
    """A prediction as one array: its log total, likeliest words, hidden state and head."""
    (scores,), (hidden,), (head,) = _run(before, slot, after, 1)
    costs = -scores[_whole_words()[0]]
    best = costs.argpartition(LIKELIEST)[:LIKELIEST]
    best = best[costs[best].argsort(kind="stable")]
    parts = [_log_total(scores, head)], best, hidden / np.linalg.norm(hidden), head
    return np.concatenate(parts, dtype=np.float32)


# Phrases of the same length share a pass, as the masked sentence is the same for them all.
@lru_cache(1_000)
def _masked_heads(before: Pieces, masks: int, after: Pieces, keep: bool) -> Floats:
    flat = kept.result(_heads, before, masks, after) if keep else _heads(before, masks, after)
    return flat.reshape(masks, -1)


def _heads(before: Pieces, masks: int, after: Pieces) -> Floats:
    """For each mask in turn, its log total and then its head."""
    scores, _, heads = _run(before, (network(PART).mask,) * masks, after, masks)
    totals = np.array(list(map(_log_total, scores, heads)), np.float32)
    return np.column_stack([totals, heads]).ravel()


def _run(before: Pieces, slot: Pieces, after: Pieces, read: int) -> list[Floats]:
    model = network(PART)
    ids = np.array([[model.cls, *before, *slot, *after, model.sep]], np.int64)
    return model.run(ids=ids, positions=np.arange(read, dtype=np.int64) + len(before) + 1)


def _logit(head: Floats, piece: int) -> float:
    rows, scales, biases = array(PART, "rows"), array(PART, "scales"), array(PART, "biases")
    return float(rows[piece].astype(np.float32).dot(head) * scales[piece] + biases[piece])


def _log_total(scores: Floats, head: Floats) -> float:
    """What the softmax took from every logit."""
    best = int(scores.argmax())
    return _logit(head, best) - float(scores[best])


@lru_cache(10_000)
def _pieces(text: str) -> Pieces:
    return tuple(network(PART).pieces(text))


def _some_pieces(phrase: str) -> Pieces:
    if pieces := _pieces(phrase)[:CONTEXT]:
        return pieces
    raise ValueError("The slot needs a word.")


@cache
def _whole_words() -> tuple[NDArray[np.int64], list[str]]:
    vocabulary = network(PART).tokenizer.get_vocab()
    words = sorted(word for word in vocabulary if word.isascii() and word.isalpha())
    return np.array([vocabulary[word] for word in words]), words
