"""Time `vocabgen analyze` from a cold start, with its report: python benchmarks/item_analysis.py"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.special import expit

# Students, items, and how many of the items each student saw.
SIZES = ((25, 20, 20), (90, 120, 40), (10_000, 100, 100), (1000, 1000, 60))


def write(folder: Path, students: int, items: int, seen: int) -> None:
    rng = np.random.default_rng(0)
    chance = expit(rng.normal(0.5, 1, (students, 1)) - rng.normal(0, 1, items))
    cells = np.where(rng.random(chance.shape) < chance, "A", rng.choice([*"BCD"], chance.shape))
    cells = np.where(rng.random(chance.shape).argsort(axis=1) < seen, cells, "NA")
    names = [f"Q{number}" for number in range(1, items + 1)]
    (folder / "answers.csv").write_text("\n".join(map(",".join, [names, *cells])))
    (folder / "key.csv").write_text("item,key\n" + "".join(f"{name},A\n" for name in names))


def timed(folder: Path, *flags: str) -> str:
    command = [sys.executable, "-m", "vocabgen", "analyze", "answers.csv", "--key", "key.csv"]
    start, before = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([*command, *flags], cwd=folder, check=True, capture_output=True)
    return f"{time.perf_counter() - start:.1f} s ({sum(os.times()[2:4]) - before:.1f} s of CPU)"


if __name__ == "__main__":
    for size in SIZES:
        with TemporaryDirectory() as name:
            folder = Path(name)
            write(folder, *size)
            print(
                f"{size[0]:,} students, {size[1]:,} items: JSON {timed(folder, '--format=json')};",
                f"report {timed(folder, '--out=report.html')},",
                f"{(folder / 'report.html').stat().st_size / 1e6:.2f} MB",
            )
