"""Spread long work over the machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from vocabgen.errors import SetupError
from vocabgen.generation.ahead import Job, Result, in_order

# Each process loads the models, which take half a gigabyte.
MOST_PROCESSES = 8
# Fewer ordinary requests than this are done before more processes would repay their start.
WORTH_PROCESSES = 12


def spread(work: Callable[[Job], Result], jobs: Sequence[Job], fewest: int = 2) -> Iterator[Result]:
    """Like `map`, in other processes. They end when the caller stops reading."""
    processes = min(os.cpu_count() or 1, len(jobs), MOST_PROCESSES)
    if processes < 2 or len(jobs) < fewest:
        yield from map(work, jobs)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _begin)
    try:
        _start(pool, processes)
        yield from in_order(pool, work, jobs, 8 * processes)
    except BrokenExecutor:
        raise SetupError("worker-died", "A process was stopped, perhaps for memory.") from None
    finally:
        # Whatever is still under way is not wanted.
        for child in multiprocessing.active_children():
            child.kill()
        pool.shutdown()


def _start(pool: ProcessPoolExecutor, processes: int) -> None:
    """Ctrl-C reaches every process of a terminal, and only the first should answer it."""
    # Except on Windows they inherit this, and so are deaf even while they import.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(processes):
            pool.submit(int)
    finally:
        signal.signal(signal.SIGINT, usual)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
