"""Measure the predicted difficulty: against learners' data, and in refits on planted effects.

python -m benchmarks.difficulty DATA

The start was fitted on neither of the sets that it is measured on here.
"""

import csv
import sys
import time
from pathlib import Path

import numpy as np

from vocabgen.analysis.calibration import Answers, Prior, calibrate
from vocabgen.analysis.logistic import logistic
from vocabgen.generation import difficulty
from vocabgen.items import POS_OF_NAME, Request
from vocabgen.lexicon.spelling import american
from vocabgen.services.generating import generate

START = difficulty.start()
PLANTED, ITEM_SD = np.array([0.6, 0.0, 0.35, 0.5, 0.06]), 0.7
STUDENTS, ITEMS, RUNS = 25, 40, 100


def against(path: Path, column: str, sign: int) -> None:
    """Make an item for each word. The learners saw other items, so only the word is shared."""
    with path.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["pos"] in POS_OF_NAME]
    measured = {(american(r["word"].lower()), POS_OF_NAME[r["pos"]]): r[column] for r in rows}
    words = [f"{word}.{pos}" for word, pos in measured]
    made = generate(Request(words=words, seed=1, context="sentence", reuse_passages=True)).items
    items = [item for item in made if (item.lemma, item.pos) in measured]
    truth = [sign * float(measured[item.lemma, item.pos]) for item in items]
    ours = [START.predict(i, difficulty.key_level(i)).logits for i in items]
    r, plain = (np.corrcoef(values, truth)[0, 1] for values in (ours, [i.level for i in items]))
    print(
        f"{path.name}: {len(items)} of {len(words)} words, r {r:.2f}; the level alone {plain:.2f}"
    )


def pilots(features: np.ndarray, sittings: int, rng: np.random.Generator) -> tuple:
    """Classes that share no item. Abler classes get harder words, as they would in a school."""
    rows = features[rng.choice(len(features), sittings * ITEMS, replace=False)]
    rows = rows[np.argsort(rows[:, 0] + rng.normal(0, 2, len(rows)))]
    true = rows @ PLANTED + rng.normal(0, ITEM_SD, len(rows))
    group = np.repeat(np.arange(sittings), STUDENTS)
    means = true.reshape(sittings, ITEMS).mean(axis=1) + rng.normal(0.5, 0.5, sittings)
    student = np.repeat(np.arange(len(group)), ITEMS)
    item = group[student] * ITEMS + np.tile(np.arange(ITEMS), len(group))
    chance = logistic(rng.normal(means[group], 0.8)[student] - true[item])
    return Answers(student, item, (rng.random(len(item)) < chance) * 1.0, group), rows, true


def recovery() -> None:
    items = generate(Request(level="1-8", count=400, profile="all", seed=1)).items
    features = np.array([START.distances(i, difficulty.key_level(i)) for i in items])
    prior = Prior(np.array(START.weights), np.array(START.covariance), START.item_sd)
    print(f"{', '.join(difficulty.SPANS)}; item SD")
    print(f"Start {np.round(START.weights, 2)} {START.item_sd:.2f}; planted {PLANTED} {ITEM_SD}")
    rng = np.random.default_rng(1)
    for sittings in (1, 8):
        began, runs = time.process_time(), [pilots(features, sittings, rng) for _ in range(RUNS)]
        fits = [calibrate(answers, rows, prior) for answers, rows, _ in runs]
        weights = np.array([fit.weights for fit in fits])
        sds = np.sqrt([fit.covariance.diagonal() for fit in fits])
        z = np.array([(f.difficulty - run[2]) / f.se for f, run in zip(fits, runs, strict=True)])
        print(
            f"{sittings} sittings: mean {weights.mean(axis=0).round(2)} "
            f"{np.mean([fit.item_sd for fit in fits]):.2f}; within 1.96 SD: weights "
            f"{np.mean(abs(weights - PLANTED) < 1.96 * sds):.0%}, "
            f"items {np.mean(abs(z) < 1.96):.0%}; "
            f"{(time.process_time() - began) / RUNS:.2f} s of CPU a refit"
        )


if __name__ == "__main__":
    folder = Path(sys.argv[1]) / "difficulty"
    against(folder / "vst_nj8.csv", "irt_b", 1)
    against(folder / "kvl_dev.csv", "glmm_cn", -1)
    recovery()
