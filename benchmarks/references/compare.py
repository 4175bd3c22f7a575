"""Load the values that R gave, and hold ours against them.

Each other module here has `check(data)`, which yields a `Reference` for each file once it has
compared it, and ends with `if __name__ == "__main__": run(check)`. A field is named by its path,
as in "splits/median/LR" or "pairs/0/omega"; to compare a path is to compare all beneath it.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from vocabgen.analysis.responses import Floats

CLOSED_FORM, CONDITIONAL, LOGLIK = 1e-6, 1e-4, 0.01


def table(path: Path) -> Floats:
    """The numbers under a CSV file's header, with NaN for a blank or a word."""
    return np.genfromtxt(path, delimiter=",", skip_header=1, ndmin=2)


class Reference:
    """One file of reference values, and what has been held against it."""

    def __init__(self, path: Path, values: Any = None) -> None:
        """Read `path`, unless `values` are given, as for figures printed in a paper."""
        self.path = path
        self.values = json.loads(path.read_text(encoding="utf-8")) if values is None else values
        self.lines: list[str] = []
        self.misses = 0
        self._compared: set[str] = set()

    def __getitem__(self, field: str) -> Any:
        value = self.values
        for step in field.split("/"):
            value = value[int(step) if isinstance(value, list) else step]
        return value

    def near(self, field: str, ours: ArrayLike, tolerance: float, relative: bool = False) -> None:
        """Ours must have the field's shape, and be NaN just where it is null."""
        theirs, ours = np.asarray(self[field], dtype=float), np.asarray(ours, dtype=float)
        worst = np.inf
        if theirs.shape == ours.shape:
            gaps = np.abs(ours - theirs)
            if relative:
                gaps = gaps / np.maximum(np.abs(theirs), np.finfo(float).tiny)
            worst = np.where(np.isnan(ours) & np.isnan(theirs), 0, gaps).max(initial=0)
        kind = "relative " if relative else ""
        self.record(field, worst <= tolerance, f"worst {kind}{worst:.1e}, within {tolerance:g}")

    def not_below(self, field: str, ours: float, tolerance: float = LOGLIK) -> None:
        """For a log-likelihood, which may be higher than R's."""
        gain = ours - self[field]
        self.record(field, gain >= -tolerance, f"ours {gain:+.1e}, at least -{tolerance:g}")

    def same(self, field: str, ours: object) -> None:
        self.record(field, self[field] == ours, "must be equal")

    def differs(self, field: str, reason: str) -> None:
        """A field that is not matched on purpose. The docs give the reason too."""
        self._compared.add(field)
        self.lines.append(f"  --   {field}: {reason}")

    def record(self, field: str, passed: bool | np.bool_, finding: str) -> None:
        """The outcome of any comparison."""
        self._compared.add(field)
        self.misses += not passed
        self.lines.append(f"  {'ok  ' if passed else 'MISS'} {field}: {finding}")

    def report(self) -> bool:
        """Print the findings. A numeric field that nothing was held against is a miss."""
        for field in list(self._left_out(self.values, "")):
            self.record(field, False, "not compared")
        print(f"{self.path.parent.name}/{self.path.name}", *self.lines, sep="\n")
        return not self.misses

    def _left_out(self, value: Any, field: str) -> Iterator[str]:
        if field in self._compared or not _holds_number(value):
            return
        within = f"{field}/" if field else ""
        if field and not any(done.startswith(within) for done in self._compared):
            yield field
            return
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from self._left_out(part, f"{within}{step}")


def _holds_number(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_number, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int | float)


def run(check: Callable[[Path], Iterable[Reference]]) -> None:
    """Run `check` on the folder that the command line names. Exit 1 on a miss."""
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit("Name the DATA folder: the one that holds responses/.")
    passed = [reference.report() for reference in check(Path(sys.argv[1]))]
    print(f"{sum(passed)} of {len(passed)} sets of reference values are matched")
    sys.exit(0 if passed and all(passed) else 1)
