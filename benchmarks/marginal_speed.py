"""Time the 2PL on 10,000 students by 100 items beside Python's `mirt` with SQUAREM.

python -m venv PEER && PEER/bin/pip install mirt
python -m benchmarks.marginal_speed PEER

Each fit runs in a process of its own on one thread, by turns. Ours always includes standard
errors. Exits 1 unless ours is twice as fast as `mirt` with them, at a log-likelihood no lower.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.logistic_likelihood import Likelihood
from vocabgen.analysis.quadrature import Quadrature

ROUNDS = 5
THREADS = ("OMP", "OPENBLAS", "MKL", "RAYON")
TIMED = """
import json, sys, time, numpy as np
{setup}
scores = np.load(sys.argv[1])
for rows in (500, len(scores)):  # The first fit loads whatever is imported late.
    start = time.process_time()
    result = {fit}
    seconds = time.process_time() - start
print(json.dumps([seconds, np.array({parameters}).tolist()]))
"""
OURS = TIMED.format(
    setup="from vocabgen.analysis.marginal import fit",
    fit="fit(scores[:rows].astype(float), '2pl')",
    parameters="[result.discrimination, result.difficulty]",
)


def peer(options: str) -> str:
    return TIMED.format(
        setup="from mirt import fit_mirt",
        fit=f"fit_mirt(scores[:rows], '2PL', accelerate='squarem', {options})",
        parameters="[result.model.discrimination, result.model.difficulty]",
    )


def main(venv: Path) -> bool:
    rng = np.random.default_rng(7)
    items = ItemParameters(rng.lognormal(0, 0.3, 100), rng.normal(size=100), np.zeros(100))
    right = rng.random((10_000, 100)) < items.probability(rng.normal(size=10_000))
    python = str(venv / ("Scripts" if os.name == "nt" else "bin") / "python")
    programs = {
        "vocabgen": (sys.executable, OURS),
        "mirt": (python, peer("")),
        "mirt, no standard errors": (python, peer("compute_standard_errors=False")),
    }
    environment = os.environ | {f"{name}_NUM_THREADS": "1" for name in THREADS}
    times: dict[str, list[float]] = {name: [] for name in programs}
    logliks = {}
    # The programs integrate differently, so one rule judges the estimates of both.
    grid = Quadrature(right, np.ones_like(right), longest_form=1000)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scores.npy"
        np.save(path, right.astype(int))
        for _ in range(ROUNDS):
            for name, (interpreter, code) in programs.items():
                output = subprocess.check_output([interpreter, "-c", code, path], env=environment)
                seconds, (slope, difficulty) = json.loads(output)
                times[name].append(seconds)
                parameters = np.array([slope, -np.multiply(slope, difficulty)])
                logliks[name] = Likelihood(grid, parameters).loglik
    median = {name: float(np.median(values)) for name, values in times.items()}
    for name, seconds in median.items():
        ratio = seconds / median["vocabgen"]
        print(f"{name:26}{seconds:6.2f} s CPU {ratio:5.1f}x   log-likelihood {logliks[name]:.2f}")
    return median["mirt"] >= 2 * median["vocabgen"] and logliks["vocabgen"] >= logliks["mirt"]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
