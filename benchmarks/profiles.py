"""Whether SIM and DWD move apart, and what a student scores without reading the passage.

python benchmarks/profiles.py [SEED]
"""

import sys
from collections.abc import Callable, Sequence
from statistics import fmean, variance

import numpy as np
from wordfreq import zipf_frequency

import vocabgen
from vocabgen.generation.checks import Draft
from vocabgen.items import EIGHT_PROFILES, Bounds, Item
from vocabgen.lexicon import vectors

TARGETS = 120


def centrality(item: Item) -> list[float]:
    draft = Draft.of(item)
    words = list(draft.distractors)
    words.insert(item.answer, draft.key)
    matrix = vectors.matrix(words)
    return list((matrix @ matrix.T).sum(axis=1))


def frequency(item: Item) -> list[float]:
    return [zipf_frequency(option, "en") for option in item.options]


def length(item: Item) -> list[float]:
    return [len(option) for option in item.options]


TRICKS: dict[str, tuple[Callable[[Item], list[float]], int]] = {
    "commonest": (frequency, 1),
    "rarest": (frequency, -1),
    "central": (centrality, 1),
    "odd": (centrality, -1),
    "longest": (length, 1),
    "shortest": (length, -1),
}


def trick_scores(name: str, items: Sequence[Item]) -> None:
    """A student who finds a tie guesses among the tied options."""
    scores = []
    for measure, sign in TRICKS.values():
        values = sign * np.array([measure(item) for item in items])
        tied = values == values.max(axis=1, keepdims=True)
        keys = tied[range(len(items)), [item.answer for item in items]]
        scores.append((keys / tied.sum(axis=1)).mean())
    position = np.bincount([item.answer for item in items]).max() / len(items)
    print(f"{name} {len(items):5}", *(f"{score:9.0%}" for score in (*scores, position)))


def shift(items: Sequence[Item], letter: int, measure: str) -> str:
    low, high = (
        [getattr(item.measures, measure) for item in items if item.profile[letter] == side]
        for side in "LH"
    )
    squares = (len(low) - 1) * variance(low) + (len(high) - 1) * variance(high)
    pooled = (squares / (len(items) - 2)) ** 0.5
    moved = fmean(high) - fmean(low)
    return f"{measure} {fmean(low):.2f} to {fmean(high):.2f} ({moved / pooled:+.2f} SD)"


def keeps_bounds(item: Item) -> bool:
    measures = item.measures
    values = {
        "rpd": measures.fk_grade,
        "sim": measures.similarity,
        "dwd": measures.distractor_level,
    }
    return item.profile == "".join(Bounds().letter(*pair) for pair in values.items())


def main(seed: int) -> None:
    items = vocabgen.generate(count=TARGETS, profile="each", seed=seed).items
    kept = sum(keeps_bounds(item) and "X" not in item.profile for item in items)
    print(f"{len(items)} items of {8 * TARGETS} for {TARGETS} targets; {kept} keep their bounds")
    for letter, factor in ((1, "SIM"), (2, "DWD")):
        moves = (shift(items, letter, measure) for measure in ("similarity", "distractor_level"))
        print(f"Switching {factor}:", "; ".join(moves))
    print("    items", *(f"{name:>9}" for name in (*TRICKS, "position")))
    quizzes = (vocabgen.generate(count=20, seed=seed + number).items for number in range(25))
    trick_scores("XXX", [item for quiz in quizzes for item in quiz])
    for profile in map(str, EIGHT_PROFILES):
        trick_scores(profile, [item for item in items if item.profile == profile])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
