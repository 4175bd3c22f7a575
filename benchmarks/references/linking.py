"""Linking against irtoys: python -m benchmarks.references.linking DATA"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.references.compare import CLOSED_FORM, Reference, run
from benchmarks.references.marginal import parameters
from vocabgen.analysis.linking import Method, link

# The file gives this as the accuracy of R's search.
SEARCHED = 1e-4
METHODS: dict[str, tuple[Method, float]] = {
    "mean_sigma": ("mean_sigma", CLOSED_FORM),
    "mean_mean": ("mean_mean", CLOSED_FORM),
    "stocking_lord": ("stocking_lord", SEARCHED),
    "haebara_as_irtoys": ("haebara_one_way", SEARCHED),
    "haebara_symmetric": ("haebara", SEARCHED),
}


def check(data: Path) -> Iterator[Reference]:
    reference = Reference(data / "responses" / "irtoys" / "ref_linking.json")
    common = [item - 1 for item in reference["common"]]
    old, new = (parameters(reference, name).take(common) for name in ("old", "new"))
    for field in ("old", "new", "common"):
        reference.differs(field, "an input")
    for name, (method, tolerance) in METHODS.items():
        ours = link(old, new, method)
        reference.near(f"{name}/A", ours.slope, tolerance)
        reference.near(f"{name}/B", ours.shift, tolerance)
    yield reference


if __name__ == "__main__":
    run(check)
