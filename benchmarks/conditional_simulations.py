"""How often the two LLTMs reject a feature that does nothing, and how adaptive tests bias CML.

python benchmarks/conditional_simulations.py [STUDIES]

The students are simulated, so this tests the methods and says nothing about real ones.
"""

import sys
from itertools import product

import numpy as np
from scipy.stats import binomtest

from vocabgen.analysis.lltm import lltm
from vocabgen.analysis.random_lltm import random_lltm
from vocabgen.analysis.rasch import rasch
from vocabgen.analysis.responses import NotEstimable

PROFILES = np.array(list(product([0.0, 1.0], repeat=3)))
# The first feature does nothing, and the second is there to be found.
WEIGHTS = np.array([0, 0.5, 0.3])
# Students, items, unlinked forms, and the SD of the difficulty that the features leave.
DESIGNS = [(25, 24, 1, 0.7), (200, 24, 1, 0.7), (90, 120, 3, 0.7), (200, 24, 1, 0.0)]


def share(hits: np.ndarray) -> str:
    low, high = binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
    return f"{hits.mean():.1%} ({low:.1%} to {high:.1%})"


def rejections(studies: int, students: int, items: int, forms: int, residual: float) -> None:
    rng = np.random.default_rng([students, items, forms, round(10 * residual)])
    features = np.tile(PROFILES, (items // len(PROFILES), 1))
    shown = np.arange(students)[:, None] % forms == np.arange(items) * forms // items
    rejected = []
    for _ in range(studies):
        difficulty = features @ WEIGHTS - 0.8 + rng.normal(0, residual, items)
        logits = rng.normal(size=(students, 1)) - difficulty
        scores = np.where(shown, rng.logistic(size=shown.shape) < logits, np.nan)
        try:
            fixed, random = lltm(scores, features), random_lltm(scores, features)
        except NotEstimable:
            continue
        rejected.append([abs(fixed.weight[0]) > 1.96 * fixed.se[0], *(random.p[:2] < 0.05)])
    by_fixed, by_random, found = np.transpose(rejected)
    print(f"{students} students, {items} items in {forms} form(s), residual SD {residual}")
    print(f"  false alarms: fixed {share(by_fixed)}, random {share(by_random)}")
    print(f"  0.5 logit found by the random one: {share(found)}; {studies - len(found)} refused")


def stretch(adaptive: bool) -> None:
    """3,000 students take 20 of 100 items, each drawn at random or near a running estimate."""
    rng = np.random.default_rng(1)
    ability, difficulty = rng.normal(size=3000), np.linspace(-2.5, 2.5, 100)
    scores, estimate = np.full((3000, 100), np.nan), np.zeros(3000)
    for step in range(20):
        distance = adaptive * np.abs(difficulty - estimate[:, None]) + rng.random(scores.shape) / 2
        item = np.where(np.isnan(scores), distance, np.inf).argmin(axis=1)
        right = rng.logistic(size=3000) < ability - difficulty[item]
        scores[np.arange(3000), item] = right
        estimate += (right - 0.5) / (1 + (step + 1) / 4)
    fitted = rasch(scores).difficulty
    known = ~np.isnan(fitted)
    slope = np.polyfit(difficulty[known], fitted[known], 1)[0]
    print(f"Items chosen {'adaptively' if adaptive else 'at random'}: CML's scale is {slope:.2f} x")


if __name__ == "__main__":
    for design in DESIGNS:
        rejections(int(sys.argv[1]) if sys.argv[1:] else 1000, *design)
    stretch(adaptive=False)
    stretch(adaptive=True)
