"""Correlate the default levels with learners' measured difficulty, which they were not fitted to.

python benchmarks/levels.py DATA
"""

import csv
import sys
from pathlib import Path

from scipy.stats import pearsonr
from wordfreq import zipf_frequency

from vocabgen.items import POS_OF_NAME
from vocabgen.lexicon.levels import default_levels
from vocabgen.lexicon.spelling import american


def report(path: Path, column: str) -> None:
    with path.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["pos"] in POS_OF_NAME]
    measured = [float(row[column]) for row in rows]
    levels = [
        default_levels().level(american(r["word"].lower()), POS_OF_NAME[r["pos"]]) for r in rows
    ]
    zipf = [zipf_frequency(row["word"], "en") for row in rows]
    ours, plain = (abs(pearsonr(values, measured)[0]) for values in (levels, zipf))
    print(f"{path.name} {column}: {len(rows)} words, levels |r| {ours:.3f}, Zipf alone {plain:.3f}")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) / "difficulty"
    report(folder / "vst_nj8.csv", "irt_b")
    report(folder / "kvl_train.csv", "glmm_cn")
