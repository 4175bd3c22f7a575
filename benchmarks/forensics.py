"""False alarms, power and cost of screening for copying, on simulated classes.

python -m benchmarks.forensics [--classes 400] [--seed 1] [--data DATA]

With DATA, it also screens the public answer files in DATA/responses. Simulated students are no
evidence about real ones. Exits 1 if a target is missed.
"""

import argparse
import time
import tracemalloc
from pathlib import Path

import numpy as np

from benchmarks.references.copying import rules as read_rules
from benchmarks.references.smoothing import choices as read_choices
from vocabgen.analysis.responses import NOT_SHOWN, OMITTED, Choices
from vocabgen.analysis.scoring import Rule
from vocabgen.analysis.screening import screen

# Students, items and forms. Large classes are run less often.
DESIGNS = [(25, 20, 1), (25, 40, 1), (60, 40, 1), (60, 60, 3), (200, 40, 1), (500, 60, 1)]
DESIGNS += [(2000, 40, 1)]
COPIED = (0.4, 0.6, 0.8, 1.0)


def honest_class(
    rng: np.random.Generator, students: int, items: int, forms: int = 1, languages: float = 0.0
) -> tuple[Choices, list[Rule]]:
    """Students who know a word or else guess, which is not the model that screening assumes.

    Distractors differ widely in appeal, and their appeal changes with ability. With `languages`,
    two unmarked groups differ in the words they know and the distractors that tempt them.
    """
    ability = rng.normal(size=(students, 1))
    group = rng.choice([-languages, languages], (students, 1))
    difficulty = rng.normal(0, 1, items) + group * rng.normal(size=items)
    knows = rng.logistic(size=(students, items)) < rng.lognormal(0.2, 0.3, items) * (
        ability - difficulty
    )
    lure = rng.normal(0, 1, (items, 3)) + ability[..., None] * rng.normal(0, 0.4, (items, 3))
    lure = lure + group[..., None] * rng.normal(size=(items, 3))
    distractor = 1 + (lure + rng.gumbel(size=lure.shape)).argmax(axis=2)
    lucky = rng.random((students, items)) < rng.uniform(0.05, 0.3, items)
    keys = rng.integers(4, size=items)
    choices = ((keys + np.where(knows | lucky, 0, distractor)) % 4).astype(np.int16)
    choices[~knows & (rng.random(choices.shape) < 0.04)] = OMITTED
    if forms > 1:
        choices[np.arange(students)[:, None] % forms == np.arange(items) % forms] = NOT_SHOWN
    return choices, [Rule(4, (int(key),)) for key in keys]


def caught(rng: np.random.Generator, design: tuple[int, int, int], share: float) -> bool:
    """The weaker of two students with the same form copies a share of the other's answers."""
    choices, rules = honest_class(rng, *design)
    pair = np.array([0, design[2]])
    copier, source = pair[(choices[pair] == [r.keys[0] for r in rules]).sum(axis=1).argsort()]
    seen = np.flatnonzero(choices[source] != NOT_SHOWN)
    copied = rng.choice(seen, round(share * len(seen)), replace=False)
    choices[copier, copied] = choices[source, copied]
    return pair.tolist() in screen(choices, rules).pairs.tolist()


def false_alarms(
    rng: np.random.Generator, design: tuple[int, int, int], runs: int, languages: float = 0.0
) -> int:
    return sum(len(screen(*honest_class(rng, *design, languages)).p) > 0 for _ in range(runs))


def main(classes: int, seed: int, data: Path | None) -> bool:
    rng, passed = np.random.default_rng(seed), True
    print("students items forms | honest classes flagged | two languages | caught at", COPIED)
    for design in DESIGNS:
        runs = classes if design[0] <= 200 else classes // 4
        fewer = max(runs // 4, 1)
        alarms, mixed = false_alarms(rng, design, runs), false_alarms(rng, design, fewer, 0.5)
        power = [sum(caught(rng, design, share) for _ in range(fewer)) / fewer for share in COPIED]
        shares = " ".join(f"{share:4.0%}" for share in power)
        print(*design, f"| {alarms}/{runs} | {mixed}/{fewer} | {shares} of {fewer}", flush=True)
        passed &= alarms <= 0.05 * runs

    choices, rules = honest_class(rng, 2000, 100)
    tracemalloc.start()
    start = time.process_time()
    pairs = screen(choices, rules).pairs_tested
    seconds, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{pairs:,} pairs on 100 items: {seconds:.1f} s CPU, {peak / 1e6:.0f} MB allocated")

    for key in sorted(data.glob("responses/*/key.csv")) if data else ():
        found = screen(read_choices(key.parent), read_rules(key.parent))
        print(f"{key.parent.name}: {(found.pairs + 1).tolist()} of {found.pairs_tested:,} pairs")
    return passed and seconds <= 10 and peak <= 1e9


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--data", type=Path)
    raise SystemExit(0 if main(**vars(parser.parse_args())) else 1)
