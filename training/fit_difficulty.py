"""Compute corpora/weights/difficulty.json: the predicted difficulty's weights before any pilot.

    python training/fit_difficulty.py DATA

It reads DATA/difficulty/word_complexity_lexicon.csv, and takes the paper's figures from
`power.Scenario`. The other sets in that folder are only for measuring: benchmarks/difficulty.py.
"""

import csv
import json
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import brentq, fsolve
from scipy.special import expit

from vocabgen.analysis.logistic import normal_grid
from vocabgen.analysis.power import Scenario
from vocabgen.generation.difficulty import SPANS, START_FILE, ZERO_LEVEL, features, key_level
from vocabgen.items import MAX_LEVEL, Item, Request
from vocabgen.lexicon.levels import default_levels
from vocabgen.lexicon.spelling import american
from vocabgen.services.generating import generate

PAPER, PAPER_ITEMS = Scenario(), 120
# In the order of a profile's letters.
FACTORS = ("fk_grade", "similarity", "distractor_level")
NODES, WEIGHTS = normal_grid()


def shares(difficulty: float, item_sd: float, student_sd: float) -> np.ndarray:
    """The chance of a right answer, for a grid of students by a grid of items."""
    return expit(student_sd * NODES[:, None] - item_sd * NODES - difficulty)


def spreads() -> tuple[float, float]:
    """The SDs of items and students, in logits, that give the paper's SDs in share correct."""
    wanted = np.hypot(PAPER.target_sd, PAPER.item_sd), PAPER.student_sd

    def misses(sds: np.ndarray) -> np.ndarray:
        table = shares(0, *sds) - 0.5
        return (
            np.sqrt([(WEIGHTS @ table) ** 2 @ WEIGHTS, (table @ WEIGHTS) ** 2 @ WEIGHTS]) - wanted
        )

    return tuple(fsolve(misses, [1, 1]))


def in_logits(effect: float) -> float:
    """The gap in difficulty that changes the mean share correct by this much."""
    sds = spreads()

    def difficulty(share: float) -> float:
        return brentq(lambda at: WEIGHTS @ shares(at, *sds) @ WEIGHTS - share, -5, 5)

    return difficulty(PAPER.mean + effect / 2) - difficulty(PAPER.mean - effect / 2)


def level_in_word_sds(data: Path) -> float:
    """How much harder learners rate a word for each level, in SDs of the words of one level."""
    levels = default_levels()
    graded = {lemma for lemma, _ in levels.entries()}
    with (data / "difficulty" / "word_complexity_lexicon.csv").open(encoding="utf-8") as file:
        rated = {american(row["word"]): float(row["complexity"]) for row in csv.DictReader(file)}
    words = sorted(graded & rated.keys())
    level, rating = np.array([(levels.level(word), rated[word]) for word in words]).T
    slope, base = np.polyfit(level, rating, 1)
    within = np.std(rating - base - slope * level)
    print(f"{len(words):,} rated words: {slope:.3f} points a level, SD {within:.3f} within one")
    return slope / within


def made(level: str, count: int, profile: str) -> tuple[list[Item], np.ndarray]:
    items = generate(Request(level=level, count=count, profile=profile, seed=1)).items
    rows = [features(item, key_level(item)) for item in items]
    return items, np.array(rows, dtype=float)


def main(data: Path) -> None:
    item_sd, _ = spreads()
    weight, sd = {}, {}
    # The paper's effects are spread over the gap between our own low and high items.
    items, table = made(str(ZERO_LEVEL), PAPER_ITEMS, "all")
    error = in_logits(-2 * np.hypot(PAPER.target_sd, PAPER.item_sd) / np.sqrt(PAPER_ITEMS))
    for place, (name, effect) in enumerate(zip(FACTORS, PAPER.effects, strict=True)):
        high = np.array([item.profile[place] == "H" for item in items])
        values = table[:, list(SPANS).index(name)]
        gap = values[high].mean() - values[~high].mean()
        weight[name] = in_logits(effect) / gap
        # Beyond the paper's own error, an effect may be half as large again with other learners.
        sd[name] = np.hypot(error / gap, weight[name] / 2)
        print(f"{name}: {in_logits(effect):.3f} logits over a gap of {gap:.3f}")
    # The paper's targets were all of one level. Their SD turns the ratings into logits.
    target_sd = item_sd * PAPER.target_sd / np.hypot(PAPER.target_sd, PAPER.item_sd)
    weight["target_level"] = target_sd * level_in_word_sds(data)
    sd["target_level"] = weight["target_level"] / 2
    # Nothing measures the key's effect. It is assumed to be the distractors', and may be nil.
    weight["key_level"] = sd["key_level"] = weight["distractor_level"]

    table = np.vstack([made(str(level), 30, "XXX")[1] for level in range(1, MAX_LEVEL + 1)])
    table = table[~np.isnan(table).any(axis=1)]
    rise, typical = np.polyfit(table[:, 0] - ZERO_LEVEL, table, 1)
    fitted = {
        "typical": typical,
        "rise": rise,
        "weights": [weight[name] for name in SPANS],
        "covariance": np.diag([sd[name] ** 2 for name in SPANS]),
        "item_sd": item_sd,
    }
    lines = (f' "{name}": {json.dumps(np.round(v, 5).tolist())}' for name, v in fitted.items())
    START_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
