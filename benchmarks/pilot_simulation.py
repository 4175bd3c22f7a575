"""The level, coverage and power of the study's tests, over simulated pilots of 88 students.

python -m benchmarks.pilot_simulation [PILOTS]

Simulated students check the statistics. They are no evidence about real ones.
"""

import sys
import time
from collections import Counter

import numpy as np

from vocabgen.analysis.anova import FACTORS
from vocabgen.analysis.power import Scenario
from vocabgen.items import Item, Measures, Passage
from vocabgen.pilots import study
from vocabgen.pilots.layout import Design, Slot, lay_out
from vocabgen.pilots.sample import items_of
from vocabgen.pilots.simulation import simulate
from vocabgen.reports.findings import Tests, tests_of

STUDENTS = 88
LEVEL, COVERAGE = (0.03, 0.07), (0.92, 0.98)
NO_EFFECT, PLANTED = Scenario(rpd=0, sim=0, dwd=0), Scenario()


def blank_forms(design: Design, seed: int) -> dict[str, list[Item]]:
    """A design's forms, with items that have a target and a profile but nothing to read."""
    parts_of_speech = ["nnva"[n % 4] for n in range(design.targets + design.anchors)]
    return {
        f"Form {number}": [_blank(slot, parts_of_speech[slot.target]) for slot in form]
        for number, form in enumerate(lay_out(design, parts_of_speech, seed), 1)
    }


def _blank(slot: Slot, pos: str) -> Item:
    word = f"word{slot.target}"
    return Item(
        id=f"{word}-{slot.profile}",
        target=word,
        lemma=word,
        pos=pos,
        sense=f"{word}.{pos}.01",
        level=4,
        passage=Passage(text=word, start=0, end=len(word)),
        stem="Which is closest in meaning?",
        options=["warm", "rare", "dirty", "noisy"],
        answer=1,
        profile=slot.profile,
        measures=Measures(
            fk_grade=None, flesch_ease=None, dale_chall=None, similarity=0, distractor_level=1
        ),
        text_id=word,
        definition="",
    )


def pilots(design: Design, scenario: Scenario, seeds: range) -> list[Tests]:
    """The tests that the report would give for all students, on fresh items and students."""
    forms = blank_forms(design, seeds.start)
    found = []
    for seed in seeds:
        results = simulate("Benchmark", forms, STUDENTS, scenario, seed)
        found.append(tests_of(study.cohort("All", results.scores, items_of(results))))
    return found


def _line(what: str, share: float, bounds: tuple[float, float]) -> bool:
    held = bounds[0] <= share <= bounds[1]
    print(f"  {'ok  ' if held else 'MISS'} {what}: {share:.1%}")
    return held


def measure(design: Design, count: int) -> bool:
    print(f"{design.kind}: {design.targets} targets, {design.forms} forms, {design.items} items")
    start = time.process_time()
    rejections: Counter[str] = Counter()
    for tests in pilots(design, NO_EFFECT, range(count)):
        every = {"profiles": tests.profiles, "groups": tests.groups}
        for name, test in (every | tests.factors | tests.interactions).items():
            rejections[name] += test.significant
    held = [_line(f"no effect, {name} rejects", n / count, LEVEL) for name, n in rejections.items()]
    planted = pilots(design, PLANTED, range(count, 2 * count))
    expected = design.power(STUDENTS, PLANTED).factors
    for name, truth in zip(FACTORS, PLANTED.effects, strict=True):
        effects = [tests.factors[name] for tests in planted]
        covered = np.mean([effect.lower <= truth <= effect.upper for effect in effects])
        held.append(_line(f"{name} = {truth}, its interval covers", covered, COVERAGE))
        print(
            f"       mean estimate {np.mean([effect.effect for effect in effects]):.4f}; power "
            f"{np.mean([effect.significant for effect in effects]):.1%} simulated, "
            f"{expected[name]:.1%} by formula"
        )
    print(f"  {(time.process_time() - start) / 2 / count * 1000:.0f} ms of CPU a pilot")
    return all(held)


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    designs = Design(), Design(kind="counterbalanced"), Design(kind="counterbalanced", targets=120)
    outcomes = [measure(design, count) for design in designs]
    sys.exit(0 if all(outcomes) else 1)
