"""Time the conditional Rasch fit against R's psychotools, on one thread and the same answers.

python benchmarks/conditional_speed.py RSCRIPT

RSCRIPT is the `Rscript` of an R that has psychotools. Times are CPU seconds, the median of five,
for difficulties with standard errors. Exits 1 unless the two agree and ours is ten times as fast.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np

from vocabgen.analysis.interaction import interaction
from vocabgen.analysis.random_lltm import random_lltm
from vocabgen.analysis.rasch import rasch
from vocabgen.analysis.responses import Floats, Scores

RUNS, TARGET = 5, 10
PEER = f"""
library(psychotools)
x <- as.matrix(read.table(commandArgs(TRUE)))
seconds <- numeric({RUNS})
for (run in 1:{RUNS}) seconds[run] <- sum(system.time(fit <- raschmodel(x))[1:2])
cat(format(packageVersion("psychotools")), median(seconds), sprintf("%.9f", c(logLik(fit),
    itempar(fit))))
"""


def answers(rng: np.random.Generator, students: int, items: int, length: int) -> Scores:
    logits = rng.normal(size=(students, 1)) - rng.normal(size=items)
    shown = rng.random(logits.shape).argsort(axis=1) < length
    return np.where(shown, rng.logistic(size=logits.shape) < logits, np.nan)


def seconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return median(times)


def psychotools(rscript: str, scores: Scores) -> tuple[str, float, float, Floats]:
    with tempfile.TemporaryDirectory() as folder:
        script, data = Path(folder, "peer.R"), Path(folder, "scores.txt")
        script.write_text(PEER)
        np.savetxt(data, scores, fmt="%d")
        version, *numbers = subprocess.check_output([rscript, script, data], text=True).split()
    values = np.array(numbers, dtype=float)
    return version, values[0], values[1], values[2:]


def main(rscript: str) -> bool:
    rng = np.random.default_rng(7)
    scores = answers(rng, 10_000, 100, 100)
    fit, ours = rasch(scores), seconds(lambda: rasch(scores))
    version, theirs, loglik, difficulty = psychotools(rscript, scores)
    gap = np.abs(fit.difficulty - difficulty).max()
    print(f"Rasch, 10,000 x 100: {ours:.3f} s; psychotools {version}: {theirs:.2f} s")
    print(f"  {theirs / ours:.0f} times as fast (target {TARGET})")
    print(
        f"  difficulties within {gap:.1e}; log-likelihood {fit.loglik - loglik:+.1e} on the peer's"
    )
    print(f"Interaction model, 10,000 x 100: {seconds(lambda: interaction(scores)):.2f} s")
    sparse, features = answers(rng, 1000, 1000, 30), rng.normal(size=(1000, 3))
    print("1,000 students, each with their own 30 of 1,000 items:")
    print(f"  Rasch: {seconds(lambda: rasch(sparse)):.2f} s")
    print(f"  random LLTM: {seconds(lambda: random_lltm(sparse, features)):.2f} s")
    return bool(theirs >= TARGET * ours and gap < 0.01 and fit.loglik > loglik - 0.01)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(sys.argv[1]) else 1)
