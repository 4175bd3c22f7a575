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
    return 1 / (1 + math.exp(-score(model, features)))
