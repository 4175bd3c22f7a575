"""Meaning in context, from MiniLM.

Texts are encoded one at a time: int8 scales are set per run, so batch mates would move a result.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vocabgen.assets import kept
from vocabgen.assets.network import network

Vector = NDArray[np.float32]

# The model was trained on 128 pieces, [CLS] and [SEP] among them.
MAX_PIECES = 126
WIDTH = 384


@lru_cache(10_000)
def embed(text: str) -> Vector:
    """A read-only unit vector for a text, or for the start of a long one."""
    return _unit_mean(_states(network("encoder").pieces(text)[:MAX_PIECES]))


@lru_cache(5_000)
def embed_span(text: str, start: int, end: int, *, keep: bool = False) -> tuple[Vector, Vector]:
    """Read-only unit vectors for `text[start:end]` in its context, and for that context.

    A long text is cut to a window round the span. `keep` lets the result outlive the process.
    """
    flat = kept.result(_embed_span, text, start, end) if keep else _embed_span(text, start, end)
    flat.flags.writeable = False
    span, context = flat.reshape(2, -1)
    return span, context


def _embed_span(text: str, start: int, end: int) -> Vector:
    left, span, right = map(network("encoder").pieces, (text[:start], text[start:end], text[end:]))
    if not span:
        raise ValueError(f"There is no word from {start} to {end}.")
    span = span[:MAX_PIECES]
    room = MAX_PIECES - len(span)
    before = min(len(left), max(room // 2, room - len(right)))
    states = _states(left[len(left) - before :] + span + right[: room - before])
    own = states[1 + before : 1 + before + len(span)]
    return np.concatenate([_unit_mean(own), _unit_mean(states)])


def _states(pieces: list[int]) -> Vector:
    model = network("encoder")
    ids = np.array([[model.cls, *pieces, model.sep]], np.int64)
    ones = np.ones_like(ids)
    return model.run(input_ids=ids, attention_mask=ones, token_type_ids=ones - 1)[0]


def _unit_mean(states: Vector) -> Vector:
    mean: Vector = states.mean(axis=0)
    mean /= np.linalg.norm(mean)
    mean.flags.writeable = False
    return mean
