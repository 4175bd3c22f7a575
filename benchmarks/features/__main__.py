"""Time every feature through Python, the command line and HTTP, at three sizes.

    python -m benchmarks.features DATA [--only NAME ...] [--through python,cli,http]

The tables go to standard output and progress to standard error. docs/speed.md gives the method.
"""

import argparse
import os
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.features import (
    analysis,
    bank,
    exports,
    imports,
    kinds,
    making,
    pilots,
    starting,
    tables,
)
from benchmarks.features.measuring import measure, once
from benchmarks.features.trials import Failed, Feature, Scene, Way
from benchmarks.sitting import own_server
from benchmarks.speed import nothing_kept
from vocabgen.errors import VocabgenError

AREAS = {
    "Generating": making.GENERATING,
    "Adding to the library": making.LIBRARY,
    "Searching the library": making.LIBRARY_SEARCH,
    "Figural and template items": kinds.FEATURES,
    "Searching the bank": bank.SEARCHES,
    "Backups": bank.BACKUPS,
    "Exports": exports.FEATURES,
    "Imports": imports.FEATURES,
    "Analysis": analysis.FEATURES,
    "Pilots and adaptive tests": pilots.FEATURES,
}


@contextmanager
def staged(data: Path, served: bool) -> Iterator[Scene]:
    with TemporaryDirectory() as folder:
        if served:
            with own_server() as (address, server):
                yield Scene(data, Path(folder), address, server.pid, os.environ["VOCABGEN_TOKEN"])
        else:
            os.environ["VOCABGEN_HOME"] = f"{folder}/home"
            yield Scene(data, Path(folder))


def run(data: Path, calls: Sequence[tuple[Feature, Way]], failures: list[str]) -> tables.Costs:
    """The sizes go up together, because an area's features share one growing database."""
    costs, failed = defaultdict(list), set()
    with staged(data, any(way == "http" for _, way in calls)) as scene:
        for step in range(3):
            for feature, way in (call for call in calls if call not in failed):
                size = feature.three_sizes[step]
                label = f"{feature.name}, {size:,} {feature.unit}, {way}"
                try:
                    if not step and way != "cli":
                        # A running program has loaded its libraries and models.
                        once(feature, scene, size, way)
                    costs[feature, way].append(cost := measure(feature, scene, size, way))
                    print(f"{label}: {cost.seconds:.3f} s", file=sys.stderr)
                except (Failed, VocabgenError) as error:
                    failed.add((feature, way))
                    failures.append(f"FAILED: {label}: {error}")
                    print(failures[-1], file=sys.stderr)
    return {call: own for call, own in costs.items() if call not in failed}


def parse() -> argparse.Namespace:
    names = [*(feature.name for features in AREAS.values() for feature in features), "help"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0], epilog=", ".join(names))
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("--only", nargs="+", default=[""], metavar="NAME", help="or its beginning")
    parser.add_argument("--through", default=",".join(tables.WAYS), type=lambda s: s.split(","))
    options = parser.parse_args()
    unknown = [each for each in options.only if not any(n.startswith(each) for n in names)]
    if unknown := unknown + [way for way in options.through if way not in tables.WAYS]:
        parser.error(f"there is no {unknown[0]}")
    return options


def main() -> None:
    options, began = parse(), time.perf_counter()
    only, everything, failures = tuple(options.only), {}, []
    # A restore must never reach a real database.
    for name in ("VOCABGEN_DATABASE_URL", "VOCABGEN_REDIS_URL"):
        os.environ.pop(name, None)
    with nothing_kept():
        for title, features in AREAS.items():
            chosen = (feature for feature in features if feature.name.startswith(only))
            if calls := [(f, way) for f in chosen for way in f.ways if way in options.through]:
                start = time.perf_counter()
                everything |= (costs := run(options.data, calls, failures))
                print(tables.area(title, costs), flush=True)
                print(f"{title} took {time.perf_counter() - start:.0f} s.", file=sys.stderr)
    targets = list(tables.targets(everything))
    if "help".startswith(only) and "cli" in options.through:
        targets += starting.help_times()
    if targets:
        print(f"### Targets\n\n{tables.markdown(['Call', 'Target', 'Measured', ''], targets)}")
    print(tables.growth(everything))
    print(f"The run took {time.perf_counter() - began:.0f} s.", file=sys.stderr)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
