"""Predict an item's difficulty, in logits, from its words' levels and its measures.

The prediction is linear in each feature's distance from a typical item on a level 4 word, which
is the scale's zero. No pilot can move that zero, since its students' ability is unknown.
"""

import math
from functools import cache
from statistics import fmean

from vocabgen.folders import CORPORA
from vocabgen.generation.checks import Draft, lemmas_of
from vocabgen.items import MAX_LEVEL, Item, Model, Prediction
from vocabgen.lexicon import vectors
from vocabgen.lexicon.levels import Levels, default_levels

ZERO_LEVEL = 4
START_FILE = CORPORA / "weights" / "difficulty.json"
# A line says nothing far outside the values that it was drawn through.
SPANS = {
    "target_level": (1, MAX_LEVEL),
    "key_level": (1, MAX_LEVEL),
    "distractor_level": (1, MAX_LEVEL),
    "similarity": (-0.2, 0.6),
    "fk_grade": (0, 18),
}


class Predictor(Model):
    """A linear model. Its lists are in the order of `SPANS`."""

    # The features of a typical item at ZERO_LEVEL, and how much each rises with a level.
    typical: list[float]
    rise: list[float]
    weights: list[float]
    covariance: list[list[float]]
    # The SD of what the features leave unexplained.
    item_sd: float
    sittings: int = 0

    @property
    def per_level(self) -> float:
        """How many logits lie between typical items of neighbouring levels."""
        return _dot(self.weights, self.rise)

    def distances(self, item: Item, key_level: float) -> list[float]:
        """The item's features, less the typical ones. An unmeasured one counts as typical."""
        pairs = zip(features(item, key_level), self.typical, strict=True)
        return [0 if value is None else value - typical for value, typical in pairs]

    def predict(self, item: Item, key_level: float) -> Prediction:
        """The prediction, whose SD counts the doubt about the weights too."""
        row = self.distances(item, key_level)
        doubt = _dot(row, [_dot(row, each) for each in self.covariance])
        return Prediction(
            logits=round(_dot(self.weights, row), 2) + 0.0,
            sd=round(math.sqrt(self.item_sd**2 + doubt), 2),
            key_level=key_level,
            sittings=self.sittings,
        )


@cache
def start() -> Predictor:
    """The model before any pilot, from training/fit_difficulty.py."""
    return Predictor.model_validate_json(START_FILE.read_bytes())


def key_level(item: Item, levels: Levels | None = None) -> float:
    """The word level of an item's key, by default on the built-in list."""
    key, levels = Draft.of(item).key, levels or default_levels()
    # After an edit, the key may not be inflected as the target is.
    lemma = key if levels.lists(key, item.pos) else next(iter(lemmas_of(key, item.pos)), key)
    return levels.level(lemma, item.pos)


def features(item: Item, key_level: float) -> list[float | None]:
    """What the prediction goes by, in the order of `SPANS`."""
    measures, similarity = item.measures, item.measures.similarity
    if item.method == "paper":
        # The paper's cosines come from other vectors.
        draft = Draft.of(item)
        similarity = fmean(vectors.similarity(draft.key, word) for word in draft.distractors)
    values = (item.level, key_level, measures.distractor_level, similarity, measures.fk_grade)
    return [
        None if value is None else min(max(value, lowest), highest)
        for value, (lowest, highest) in zip(values, SPANS.values(), strict=True)
    ]


def _dot(left: list[float], right: list[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))
