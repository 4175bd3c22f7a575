"""`--help`, for the program and for each of its commands."""

from collections.abc import Iterator
from statistics import median

import click

from benchmarks.features.measuring import command
from benchmarks.features.tables import against
from benchmarks.features.trials import require
from vocabgen.cli.main import vocabgen

TARGET = 0.3


def _paths(parent: click.Command, *path: str) -> Iterator[tuple[str, ...]]:
    for name, child in getattr(parent, "commands", {}).items():
        yield *path, name
        yield from _paths(child, *path, name)


def _seconds(path: tuple[str, ...], runs: int = 1) -> float:
    done = [command([*path, "--help"]) for _ in range(runs)]
    usage = " ".join(["Usage: vocabgen", *path]).encode()
    require(all(printed.startswith(usage) for _, printed in done), f"No help for {path}.")
    return median(cost.seconds for cost, _ in done)


def help_times() -> list[list[str]]:
    """Rows for the table of targets."""
    paths = list(_paths(vocabgen))
    # The slowest of many single runs is partly chance, so the three slowest are run again.
    slow = {path: _seconds(path, 3) for path in sorted(paths, key=_seconds)[-3:]}
    slowest = max(slow, key=slow.__getitem__)
    name = f"`vocabgen {' '.join(slowest)} --help`, the slowest of {len(paths)}"
    return [
        against("`vocabgen --help`", _seconds((), 5), TARGET),
        against(name, slow[slowest], TARGET),
    ]
