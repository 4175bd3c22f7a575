"""Hold every analysis against R's values, and name any file of them that nothing covers.

python -m benchmarks.references DATA
"""

import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.references.compare import Reference, run


def check(data: Path) -> Iterator[Reference]:
    uncovered = {path.resolve() for path in data.glob("responses/*/ref_*.json")}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name not in ("__main__", "compare"):
            for reference in importlib.import_module(f"{__package__}.{module.name}").check(data):
                uncovered.discard(reference.path.resolve())
                yield reference
    for path in sorted(uncovered):
        reference = Reference(path)
        reference.record("", False, "no module covers this file")
        yield reference


if __name__ == "__main__":
    run(check)
