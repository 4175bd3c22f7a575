"""A large sitting and a large job on gunicorn, PostgreSQL and Redis, with processes killed in both.

python -m benchmarks.cluster [--students 2000] [--pace 20] [--seconds 60] [--items 10000]

Run it from the project's folder, on Linux. It starts its own servers on loopback, PostgreSQL with
its default durability. Each gunicorn and worker has a home of its own, as on separate machines.
0 students or items leaves that half out.
"""

import argparse
import asyncio
import math
import os
import resource
import secrets
import signal
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import select

from benchmarks import sitting as sittings
from scripts import servers
from vocabgen.items import Reply
from vocabgen.services import generating
from vocabgen.services.jobs.records import load_spec
from vocabgen.store.database import reading
from vocabgen.store.tables.jobs import job_batches

# A target makes up to eight items under `each`. This is a little below the mean.
ITEMS_A_TARGET = 5.8

Process = subprocess.Popen[bytes]


def family(*parents: Process) -> list[int]:
    """Some processes, and then their children."""
    ids = [parent.pid for parent in parents]
    others = [int(entry.name) for entry in Path("/proc").glob("[0-9]*")]
    return ids + [n for n in others if int((sittings.status_of(n) or "00")[1]) in ids]


def cpu_seconds(*parents: Process) -> float:
    return sum(map(sittings.cpu_seconds, family(*parents)))


def megabytes(*parents: Process) -> float:
    """The memory of the largest of them and their children."""
    pages = max(int(status[21]) for status in map(sittings.status_of, family(*parents)) if status)
    return pages * resource.getpagesize() / 1e6


def large_sitting(web: dict[str, Process], database: Process, options: argparse.Namespace) -> bool:
    addresses = list(web)
    _, sitting = sittings.open_sitting(partial(sittings.api, addresses[0]))
    students = [
        sittings.Student(f"Student {n + 1}", addresses[n % len(web)], f"/s/{sitting['link']}")
        for n in range(options.students)
    ]

    def kill_all() -> None:
        print(f"The largest gunicorn process takes {megabytes(*web.values()):.0f} MB.")
        for process in family(*web.values()):
            os.kill(process, signal.SIGKILL)

    metered = {
        "gunicorn": partial(cpu_seconds, *web.values()),
        "PostgreSQL": partial(cpu_seconds, database),
    }
    sittings.report(asyncio.run(sittings.lesson(students, options, metered, kill_all)), options)
    return sittings.survived(sitting["id"], students)


def large_job(call: Callable[..., Any], start_worker: Callable[[], Process], items: int) -> bool:
    victim, survivor = start_worker(), start_worker()
    # A smaller request is not cut into batches.
    targets = max(math.ceil(items / ITEMS_A_TARGET), 257)
    request = {"count": targets, "level": "1-8", "profile": "each", "seed": 1}
    began, job = time.monotonic(), call("POST", "/jobs", json=request)["id"]

    def wait_for(share: float) -> Any:
        while (now := call("GET", f"/jobs/{job}"))["state"] == "running" and now[
            "progress"
        ] < share:
            if survivor.poll() is not None:
                sys.exit("A worker ended by itself.")
            time.sleep(1)
        return now

    wait_for(1 / 4)
    before = call("GET", f"/jobs/{job}/reply")["items"]
    victim.kill()
    print(f"Killed one of two workers at {len(before):,} items, and started another.")
    successor = start_worker()
    ended, seconds = wait_for(1), time.monotonic() - began
    made = call("GET", f"/jobs/{job}/reply")["items"]
    print(
        f"The job is {ended['state']}: {len(made):,} items for {targets:,} targets in "
        f"{seconds:.0f} s, {len(made) / seconds:.0f} a second. "
        f"The larger worker takes {megabytes(survivor, successor):.0f} MB."
    )
    by_id, again = {item["id"]: item for item in made}, made_again(job)
    places = [(item["lemma"], item["pos"], item["profile"]) for item in made]
    checks = {
        "It made what was asked": ended["state"] == "done" and len(made) == ended["items"] >= items,
        "No target is missing": len({place[:2] for place in places}) == targets,
        "No item is there twice": len(by_id) == len(set(places)) == len(made),
        "Every item from before the kill is there": all(by_id.get(i["id"]) == i for i in before),
        "Only the killed worker's batch was begun again": len(again) == 1,
        "That batch is as an undisturbed process makes it": bool(again) and all(again),
    }
    for claim, holds in checks.items():
        print(f"{claim}: {'yes' if holds else 'NO'}.")
    return all(checks.values())


def made_again(job: str) -> list[bool]:
    """For each batch that was begun twice, whether its reply is the one that we make here."""
    batch = job_batches.c
    query = select(batch.number, batch.reply).where(batch.job == job, batch.tries > 1)
    with reading() as connection:
        spec, rows = load_spec(connection, job), connection.execute(query).all()
    return [
        packed is not None
        and Reply.model_validate_json(zlib.decompress(packed))
        == generating.answer(spec.request, spec.origin, spec.plan.batches[number])
        for number, packed in rows
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--pace", type=float, default=20, help="mean seconds between answers")
    parser.add_argument("--seconds", type=float, default=60, help="how long, once all have come")
    parser.add_argument("--items", type=int, default=10_000, help="the fewest that the job makes")
    parser.add_argument("--processes", type=int, default=2, help="how many gunicorns")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    with ExitStack() as stack:
        url, database = stack.enter_context(servers.postgres())
        homes = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(
            VOCABGEN_DATABASE_URL=url,
            VOCABGEN_REDIS_URL=stack.enter_context(servers.redis()),
            VOCABGEN_TOKEN=secrets.token_hex(),
            VOCABGEN_HOME=homes,
        )

        def machine() -> dict[str, str]:
            return os.environ | {"VOCABGEN_HOME": tempfile.mkdtemp(dir=homes)}

        web = {}
        # With no nginx in front, gunicorn holds the students' connections itself.
        flags = ["--log-level", "warning", "--worker-connections", options.students + 100]
        for _ in range(options.processes):
            port = servers.free_port()
            started = stack.enter_context(servers.gunicorn(port, *flags, env=machine()))
            web[f"http://127.0.0.1:{port}"] = started
        for address in web:
            sittings.api(address, "GET", "/jobs")

        with ExitStack() as workers:
            passed = not options.items or large_job(
                partial(sittings.api, address),
                lambda: workers.enter_context(servers.worker(env=machine())),
                options.items,
            )
        if options.students:
            passed &= large_sitting(web, database, options)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
