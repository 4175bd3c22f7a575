"""Item fit against irtoys: python -m benchmarks.references.item_fit DATA"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.special import chdtrc

from benchmarks.references.ability import bilog
from benchmarks.references.compare import CLOSED_FORM, Reference, run, table
from vocabgen.analysis.item_fit import item_fit


def check(data: Path) -> Iterator[Reference]:
    folder = data / "responses" / "irtoys"
    reference, scores = Reference(folder / "ref_itemfit.json"), table(folder / "scored.csv")
    for count, ability in enumerate(table(folder / "itemfit_theta.csv").T, 1):
        name = f"b{count}"
        ours = item_fit(scores, bilog(folder, name), ability, count)
        reference.same(f"{name}/bin_counts", ours.counts[:, 0].tolist())
        # irtoys drops a group in which all or none are right. Take its share out of ours.
        chance = np.where(ours.observed == 1, ours.expected, 1 - ours.expected)
        dropped = (-2 * ours.counts * np.log(chance) * np.isin(ours.observed, (0, 1))).sum(axis=0)
        ratio = ours.likelihood_ratio - dropped
        reference.differs(
            f"{name}/lr",
            f"ours keeps groups of all right or wrong, worth up to {dropped.max():.1f}",
        )
        for test, statistic, p in (
            ("chi", ours.chi_square, ours.p_chi_square),
            ("lr", ratio, np.where(dropped, chdtrc(ours.df, ratio), ours.p_likelihood_ratio)),
        ):
            reference.near(f"{name}/{test}/statistic", statistic, CLOSED_FORM)
            reference.near(f"{name}/{test}/p", p, CLOSED_FORM)
            reference.same(f"{name}/{test}/df", ours.df.tolist())
    yield reference


if __name__ == "__main__":
    run(check)
