"""A PostgreSQL and a Redis server of our own, on loopback, for as long as a command runs.

python scripts/servers.py COMMAND...

The command finds them in VOCABGEN_TEST_POSTGRES and VOCABGEN_TEST_REDIS. They are Debian's
postgresql and redis-server, or any on the PATH, and keep their files in a temporary folder.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(
    command: Sequence[object], ready: Callable[[], object] = lambda: True, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """A process that is ready, and that is stopped afterwards."""
    with subprocess.Popen([str(part) for part in command], **options) as process:
        try:
            give_up = time.monotonic() + 300
            while not ready():
                if process.poll() is not None or time.monotonic() > give_up:
                    raise RuntimeError(f"{command} did not start.")
                time.sleep(0.1)
            yield process
        finally:
            # PostgreSQL takes SIGTERM as a request to wait for its clients.
            process.send_signal(signal.SIGINT)
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def postgres(*settings: str) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """The URL of an empty server, and its process."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([*debian, os.environ["PATH"]]))
    programs = Path(initdb or sys.exit("PostgreSQL is not installed.")).parent
    port, password = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory(prefix="vocabgen-postgres-") as folder:
        Path(folder, "password").write_text(password)
        owner: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL}
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            owner |= {"user": "postgres", "group": "postgres"}
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, "postgres")
        create = ["-U", "vocabgen", "-A", "scram-sha-256", "--pwfile=password", "--no-sync"]
        text = ["--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run([programs / "initdb", *create, *text, "data"], check=True, **owner)
        place = ["-h", "127.0.0.1", "-p", str(port)]
        serve = [programs / "postgres", "-D", "data", "-k", folder, *place]
        serve += [f"--{setting}" for setting in ("log_min_messages=panic", *settings)]

        def ready() -> bool:
            return subprocess.call([programs / "pg_isready", "-q", *place]) == 0

        with running(serve, ready, **owner) as process:
            yield f"postgresql+psycopg://vocabgen:{password}@127.0.0.1:{port}/postgres", process


@contextmanager
def redis() -> Iterator[str]:
    """The URL of an empty server."""
    program = shutil.which("redis-server") or sys.exit("Redis is not installed.")
    port, password = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory(prefix="vocabgen-redis-") as folder:
        settings = f'bind 127.0.0.1\nport {port}\nsave ""\nrequirepass {password}\n'
        Path(folder, "redis.conf").write_text(settings)
        quiet = {"cwd": folder, "stdout": subprocess.DEVNULL}
        with running([program, "redis.conf"], lambda: is_listening(port), **quiet):
            yield f"redis://:{password}@127.0.0.1:{port}"


def gunicorn(
    port: int, *flags: object, **options: Any
) -> AbstractContextManager[subprocess.Popen[bytes]]:
    """vocabgen as docs/deployment.md runs it. Requests wait until the models are loaded."""
    command = [sys.executable, "-m", "gunicorn", "-c", "python:vocabgen.web.gunicorn_settings"]
    command += ["--bind", f"127.0.0.1:{port}"]
    return running([*command, *flags], lambda: is_listening(port), **options)


def worker(**options: Any) -> AbstractContextManager[subprocess.Popen[bytes]]:
    """A worker for jobs."""
    return running([sys.executable, "-m", "vocabgen", "worker"], **options)


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with postgres("fsync=off") as (database, _), redis() as queue:
        found = {"VOCABGEN_TEST_POSTGRES": database, "VOCABGEN_TEST_REDIS": queue}
        return subprocess.call(sys.argv[1:] or sys.exit(__doc__), env=os.environ | found)


if __name__ == "__main__":
    sys.exit(main())
