"""The fitted weights in corpora/weights, which the scripts in training/ write."""

import json
import math
from collections.abc import Mapping
from functools import cache

from vocabgen.folders import CORPORA

Features = Mapping[str, float]


@cache
def _weights(model: str) -> dict[str, float]:
    weights: dict[str, float] = json.loads((CORPORA / "weights" / f"{model}.json").read_bytes())
    return weights


def score(model: str, features: Features) -> float:
    """A linear model's log-odds."""
    weights = _weights(model)
    return sum(weights[name] * value for name, value in features.items())


def chance(model: str, features: Features) -> float:
    """A logistic model's probability."""
    return logistic(score(model, features))


def logistic(odds: float) -> float:
    """The probability that has these log-odds."""
    return 1 / (1 + math.exp(-odds))


def trials(lemma: str, pos: str, key: str) -> tuple[int, int]:
    """In how many labelled sentences a word's key fitted, and in how many it did not."""
    fits, misfits = _trials().get(f"{lemma}\t{pos}\t{key}", "0 0").split()
    return int(fits), int(misfits)


@cache
def _trials() -> dict[str, str]:
    lines = (CORPORA / "weights" / "trials.tsv").read_text("utf-8").splitlines()
    return {word: counts for word, _, counts in (line.rpartition("\t") for line in lines)}
