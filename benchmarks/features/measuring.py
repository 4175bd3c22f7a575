"""Take the time and the memory of a call. It needs Linux and GNU time."""

import ctypes
import gc
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from pydantic_core import to_json

from benchmarks.features.trials import Feature, Scene, Way, require

# A quick call is repeated, up to this often, until this many seconds have gone.
REPEATS, PATIENCE = 5, 0.25


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(feature: Feature, scene: Scene, size: int, way: Way) -> Cost:
    """The median time and the greatest memory, of calls that all passed their check."""
    costs, start = [], time.perf_counter()
    while len(costs) < REPEATS and time.perf_counter() - start < PATIENCE:
        costs.append(once(feature, scene, size, way))
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def once(feature: Feature, scene: Scene, size: int, way: Way) -> Cost:
    trial = feature.prepare(scene, size)
    if way == "cli":
        cost, result = command(trial.cli)
        result = trial.written() if trial.written else result
    elif way == "http":
        cost, result = _within(scene.server_pid, trial.http)
    else:
        # The benchmark's own objects, and what it has freed, must not count for or against a call.
        gc.collect()
        gc.freeze()
        ctypes.CDLL(None).malloc_trim(0)
        cost, result = _within(os.getpid(), trial.python)
    trial.check(result if isinstance(result, bytes) else to_json(result))
    return cost


def command(arguments: Sequence[object]) -> tuple[Cost, bytes]:
    """A command's cost from a cold start, and what it printed."""
    # A child of this process would report this process's peak as its own.
    with NamedTemporaryFile("r") as peak:
        line = ["time", "-f%M", "-o", peak.name, sys.executable, "-m", "vocabgen"]
        start = time.perf_counter()
        done = subprocess.run([*line, *map(str, arguments)], capture_output=True)
        seconds = time.perf_counter() - start
        require(not done.returncode, f"status {done.returncode}: {done.stderr.decode()[-300:]}")
        return Cost(seconds, int(peak.read()) / 1024), done.stdout


def _within(pid: int, call: Callable[[], object]) -> tuple[Cost, object]:
    """A call's time, and how far a running process's memory rose during it."""

    def peak() -> float:
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024

    # This sets the peak back to what is in use now.
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    before, start = peak(), time.perf_counter()
    result = call()
    return Cost(time.perf_counter() - start, max(0, peak() - before)), result
