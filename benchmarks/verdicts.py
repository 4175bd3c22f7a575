"""How often a verdict is a false alarm, and how often a planted fault is found.

    python benchmarks/verdicts.py [--classes N] [--seed N] [DATA]

Simulated students are no evidence about real ones. With DATA, the folder that holds `responses`,
real answers are judged too: as they are, and with each distractor in turn made the key.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy.special import expit, softmax

from vocabgen.analysis.responses import OMITTED, Choices, Floats
from vocabgen.analysis.scoring import Rule, score
from vocabgen.analysis.verdicts import DEAD, EASY, HARD, Judgement, Verdict, judge, rest_scores

ITEMS, OPTIONS, SIZES = 20, 4, (25, 100, 500)
# In the classes with faults, these items have a wrong key, no slope and a dead distractor.
MISKEYED, FLAT, WITH_DEAD = 0, 1, 2


class Rates:
    """Shares of cases, by name."""

    def __init__(self) -> None:
        self.hits, self.cases = Counter(), Counter()

    def add(self, name: str, hit: object) -> None:
        self.hits[name] += bool(hit)
        self.cases[name] += 1

    def show(self, name: str) -> str:
        cases = self.cases[name]
        return f"{self.hits[name] / cases:.1%} of {cases:,}" if cases else "-"


def judged(choices: Choices, rules: list[Rule], options: bool) -> list[Judgement]:
    scores = score(choices, rules)
    return judge(scores, rest_scores(scores), *((choices, rules) if options else ()))


def simulate(rng: Generator, students: int, faults: bool) -> tuple[Choices, Floats]:
    """Choices, whose right option is 0, and each option's share in the population.

    Unlike the model that judges keys, distractors here differ in whom they attract.
    """
    slope, difficulty = rng.lognormal(0.1, 0.3, ITEMS), rng.normal(-0.3, 1.3, ITEMS)
    guessing = rng.uniform(0.05, 0.25, ITEMS)
    appeal, lean = rng.normal(0, [[[0.7]], [[0.3]]], (2, ITEMS, OPTIONS - 1))
    if faults:
        slope[FLAT], appeal[WITH_DEAD, 0] = 0, -10

    def chances(ability: Floats) -> Floats:
        right = guessing + (1 - guessing) * expit(slope * (ability[:, None] - difficulty))
        wrong = softmax(appeal + lean * ability[:, None, None], axis=2) * (1 - right[..., None])
        return np.concatenate([right[..., None], wrong], axis=2)

    below = chances(rng.standard_normal(students)).cumsum(axis=2)[..., :-1]
    choices = (below < rng.random((students, ITEMS, 1))).sum(axis=2).astype(np.int16)
    return choices, chances(rng.standard_normal(2000)).mean(axis=0)


def sound_class(rng: Generator, students: int, options: bool, rates: Rates) -> None:
    choices, shares = simulate(rng, students, faults=False)
    found = judged(choices, [Rule(OPTIONS, (0,))] * ITEMS, options)
    rates.add(
        "false: a wrong key in the class", any(Verdict.WRONG_KEY in j.verdicts for j in found)
    )
    for judgement, (facility, *wrong) in zip(found, shares, strict=True):
        said = judgement.verdicts
        least = min(wrong) / np.mean(wrong)
        rates.add("false: wrong key", Verdict.WRONG_KEY in said)
        rates.add("false: misfit", Verdict.MISFIT in said)
        # Between the two bounds of a verdict, an item is neither sound nor faulty.
        for name, verdict, sound, faulty in (
            ("too easy", Verdict.TOO_EASY, facility <= EASY[1], facility >= EASY[0]),
            ("too hard", Verdict.TOO_HARD, facility >= HARD[1], facility <= HARD[0]),
            ("dead distractor", Verdict.DEAD_DISTRACTOR, options and least >= DEAD[1], False),
        ):
            if sound or faulty:
                rates.add(f"{'false' if sound else 'found'}: {name}", verdict in said)


def faulty_class(rng: Generator, students: int, options: bool, rates: Rates) -> None:
    choices, _ = simulate(rng, students, faults=True)
    rules = [Rule(OPTIONS, (int(item == MISKEYED),)) for item in range(ITEMS)]
    found = judged(choices, rules, options)
    rates.add("found: wrong key", Verdict.WRONG_KEY in found[MISKEYED].verdicts)
    rates.add("found: misfit", Verdict.MISFIT in found[FLAT].verdicts)
    rates.add("false: wrong key, on a flat item", Verdict.WRONG_KEY in found[FLAT].verdicts)
    if options:
        rates.add("found: wrong key, and the right one named", found[MISKEYED].better_key == 0)
        rates.add("found: dead distractor", 1 in found[WITH_DEAD].dead)


def table(title: str, columns: dict[str, Rates]) -> None:
    print(f"\n{title:44}", *(f"{name:>17}" for name in columns))
    for name in sorted({name for rates in columns.values() for name in rates.cases}):
        print(f"{name:44}", *(f"{rates.show(name):>17}" for rates in columns.values()))


def simulated(classes: int, seed: int) -> None:
    for options in (True, False):
        columns = {}
        for students in SIZES:
            rng, rates = np.random.default_rng([seed, students]), Rates()
            for _ in range(classes):
                sound_class(rng, students, options, rates)
                faulty_class(rng, students, options, rates)
            columns[f"{students} students"] = rates
        table(f"Simulated, {'options' if options else '0/1 scores'}", columns)


def cells(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


def planted(
    rng: Generator, choices: Choices, rules: list[Rule], students: int | None, options: bool
) -> Rates:
    """Each distractor in turn is made the key, for all students or for a fresh sample."""
    rates = Rates()
    for item, rule in enumerate(rules):
        for key in sorted(set(range(rule.options)) - set(rule.keys)):
            sample = choices[rng.permutation(len(choices))[:students]]
            wrong = [*rules[:item], Rule(rule.options, (key,)), *rules[item + 1 :]]
            found = judged(sample, wrong, options)[item]
            rates.add("found: wrong key", Verdict.WRONG_KEY in found.verdicts)
            if options:
                named = found.better_key in rule.keys
                rates.add("found: wrong key, and the right one named", named)
            if students:
                for each in judged(sample, rules, options):
                    rates.add("false: wrong key", Verdict.WRONG_KEY in each.verdicts)
    return rates


def real(data: Path, seed: int) -> None:
    for folder in sorted((data / "responses").iterdir()):
        if (folder / "scored.csv").exists():
            scores = np.array(cells(folder / "scored.csv"), dtype=float)
            tally(f"{folder.name}, 0/1 scores", judge(scores, rest_scores(scores)))
        # The planted copiers' file repeats irtoys' students.
        if not (folder / "key.csv").exists() or folder.name == "copying_planted":
            continue
        rules = [Rule(int(count), (int(key) - 1,)) for _, key, count in cells(folder / "key.csv")]
        rows = cells(folder / "responses.csv")
        choices = np.array([[int(c) - 1 if c else OMITTED for c in r] for r in rows], np.int16)
        tally(f"{folder.name}, options", judged(choices, rules, options=True))
        for options in (True, False):
            rng = np.random.default_rng(seed)
            columns = {
                f"{size or len(rows)} students": planted(rng, choices, rules, size, options)
                for size in (25, 100, None)
            }
            table(f"{folder.name}, {'options' if options else '0/1 scores'}", columns)


def tally(title: str, found: list[Judgement]) -> None:
    counts = Counter(verdict.value for each in found for verdict in each.verdicts)
    print(f"\n{title}, as they are: {len(found)} items, {dict(counts)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--classes", type=int, default=500)
    parser.add_argument("--seed", type=int, default=7)
    arguments = parser.parse_args()
    simulated(arguments.classes, arguments.seed)
    if arguments.data:
        real(arguments.data, arguments.seed)
