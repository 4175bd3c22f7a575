"""Non-parametric curves against irtoys and sm: python -m benchmarks.references.smoothing DATA"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.references.compare import CLOSED_FORM, Reference, run, table
from vocabgen.analysis.responses import OMITTED, Choices
from vocabgen.analysis.smoothing import option_curves, smooth_curve

# The file gives this as the accuracy of R's binned density; R's `glm` and searches stop sooner
# than ours.
BINNED, SEARCHED = 1e-3, 1e-4


def choices(folder: Path) -> Choices:
    return np.nan_to_num(table(folder / "responses.csv") - 1, nan=OMITTED).astype(np.int16)


def check(data: Path) -> Iterator[Reference]:
    folder = data / "responses" / "irtoys"
    reference, ability = Reference(folder / "ref_smooth.json"), table(folder / "qrs_draw.csv")[:, 0]
    grid, right = np.array(reference["grid"]), table(folder / "scored.csv")[:, 2]
    reference.differs("grid", "an input")
    options = option_curves(choices(folder)[:, 0], 4, ability, grid)
    reference.near("tgf_item1/bandwidth", options.bandwidth, CLOSED_FORM)
    reference.near("tgf_item1/p", options.chosen, BINNED)
    # sm moves each student to the middle of a bin first. Ours is given the same to compare.
    edges = np.histogram_bin_edges(ability, round(8 * np.log(len(ability))))
    binned = ((edges[1:] + edges[:-1]) / 2)[np.searchsorted(edges[1:-1], ability)]
    bandwidth = smooth_curve(right, ability, grid).bandwidth
    for name, at in (("npp_item3", binned), ("npp_item3_unbinned", ability)):
        reference.near(f"{name}/bandwidth", bandwidth, SEARCHED)
        ours = smooth_curve(right, at, grid, reference[f"{name}/bandwidth"])
        for field, values in (("p", ours.value), ("lower", ours.lower), ("upper", ours.upper)):
            reference.near(f"{name}/{field}", values, SEARCHED)
    yield reference


if __name__ == "__main__":
    run(check)
