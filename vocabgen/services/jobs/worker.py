"""The process that makes jobs' batches, and the server's care of its own one."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from vocabgen.errors import SetupError
from vocabgen.services.jobs import queue

SWEEP_SECONDS = 2.0

log = logging.getLogger(__name__)


def work() -> None:
    """Make batches until interrupted."""
    queue.top_up()
    threading.Thread(target=_sweep, daemon=True).start()
    with queue.opened() as opened:
        consumer = opened.huey.create_consumer(periodic=False, max_delay=0.5, shutdown_timeout=0)
    consumer.run()


def _sweep() -> None:
    while True:
        time.sleep(SWEEP_SECONDS)
        try:
            queue.top_up()
        except SetupError as error:
            log.warning(error.message)


def follow_parent() -> None:
    """Give way to the server that started this process, and end when it does, however it does."""
    if sys.platform != "win32":
        os.nice(10)
    # On Windows, SciPy's libraries hang as they load if a thread is waiting on standard input.
    parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        # Reading the descriptor holds no lock that the interpreter needs as it exits.
        os.read(parent, 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def attached() -> Iterator[None]:
    """Keep a low-priority worker running, unless workers of their own share a Redis server."""
    closing = threading.Event()

    def keep() -> None:
        command = [sys.executable, "-P", "-m", "vocabgen", "worker", "--attached"]
        priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        while not closing.is_set():
            # Leaving the block closes the pipe, which is the worker's sign to end.
            # In a session of its own, it leaves the terminal's Ctrl-C to the server.
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, creationflags=priority, start_new_session=True
            ) as child:
                while not closing.wait(SWEEP_SECONDS) and child.poll() is None:
                    pass
            closing.wait(SWEEP_SECONDS)

    if not queue.redis_url():
        threading.Thread(target=keep, daemon=True).start()
    try:
        yield
    finally:
        closing.set()
