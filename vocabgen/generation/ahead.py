"""Read several targets at once. The networks run outside Python's lock, so threads fill cores."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Two keep two cores busy, and the third has its Python done by the time that one is free.
_THREADS = 3
FARTHEST = 8


def ahead(
    work: Callable[[Job], Result], jobs: Iterable[Job], reach: int = FARTHEST
) -> Generator[Result, None, None]:
    """Like `map`, with the next `reach` jobs already under way. Closing it drops those waiting."""
    pool = ThreadPoolExecutor(_THREADS)
    try:
        yield from in_order(pool, work, jobs, reach)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    pool: Executor, work: Callable[[Job], Result], jobs: Iterable[Job], reach: int
) -> Iterator[Result]:
    """Like the pool's own `map`, which would start every job at once."""
    started: deque[Future[Result]] = deque()
    for job in jobs:
        started.append(pool.submit(work, job))
        if len(started) > reach:
            yield started.popleft().result()
    while started:
        yield started.popleft().result()
