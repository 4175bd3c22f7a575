"""Time the saving of answers by many simulated students at once, then kill the server and count.

python benchmarks/sitting.py [--students 300] [--pace 5] [--job] [--address URL]

It starts `vocabgen serve` on a free port with an empty data folder (VOCABGEN_DATABASE_URL is
obeyed), kills it without warning while answers are in flight, and looks for every acknowledged
answer. With --address it uses that server and VOCABGEN_TOKEN instead, and kills nothing.
"""

import argparse
import asyncio
import json
import os
import random
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from threading import Thread
from typing import Any
from urllib.parse import urlencode, urlsplit

import requests

ITEMS = 40
ARRIVALS_A_SECOND = 30
JOINING_PATIENCE = 120
LIMIT_MS = 100
PASSAGE = "The river rose in the night, and the farmers moved their animals up the hill. " * 10


@dataclass
class Student:
    """A browser: one connection, kept open while the server allows."""

    name: str
    address: str
    path: str
    cookie: str = ""
    stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
    # For each item, the text of the option last acknowledged.
    acknowledged: dict[int, str] = field(default_factory=dict)

    async def ask(self, method: str, tail: str = "", body: str = "", **headers: str) -> str:
        fields = {"Host": urlsplit(self.address).netloc, "Cookie": self.cookie}
        fields |= {"Content-Length": str(len(body))}
        fields |= {name.replace("_", "-"): value for name, value in headers.items()}
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        message = f"{method} {self.path}{tail} HTTP/1.1\r\n{head}\r\n{body}".encode()
        if self.stream:
            try:
                return await self._exchange(message)
            except (ConnectionError, asyncio.IncompleteReadError):
                # The server had closed it as idle. A browser too opens another and asks again.
                self.stream[1].close()
        place = urlsplit(self.address)
        self.stream = await asyncio.open_connection(place.hostname, place.port or 80)
        return await self._exchange(message)

    async def _exchange(self, message: bytes) -> str:
        reader, writer = self.stream
        writer.write(message)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        body = await reader.readexactly(int(re.search(r"(?i)content-length: (\d+)", head)[1]))
        if int(head.split()[1]) >= 400:
            raise RuntimeError(f"{head.splitlines()[0]}: {body[-300:]!r}")
        if cookie := re.search(r"vocabgen_student=\w+", head):
            self.cookie = cookie[0]
        return body.decode()


async def sit(student: Student, arrival: float, pace: float, times: dict[str, list[float]]) -> None:
    """Join, and answer the items in turn. A time runs from when the student meant to act."""
    rng = random.Random(student.name)

    async def pause(seconds: float) -> float:
        due = time.perf_counter() + seconds
        await asyncio.sleep(seconds)
        return due

    due = await pause(rng.uniform(0, arrival))
    proof = re.search(r'name="proof" value="(\w+)"', await student.ask("GET"))[1]
    form = urlencode({"proof": proof, "who": student.name})
    await student.ask("POST", "", form, Content_Type="application/x-www-form-urlencoded")
    options = re.findall(r"<span>(option \d)</span>", await student.ask("GET"))
    times["Joining"].append(time.perf_counter() - due)
    for place in range(ITEMS):
        due, option = await pause(rng.uniform(0, 2 * pace)), rng.randrange(4)
        change = {"number": place + 1, "place": place, "option": option, "seconds": pace}
        body = json.dumps({"changes": [change]})
        receipt = await student.ask("POST", "/answers", body, X_Proof=proof)
        times["Saving"].append(time.perf_counter() - due)
        if not json.loads(receipt)["saved"]:
            raise RuntimeError(receipt)
        student.acknowledged[place] = options[4 * place + option]


async def lesson(
    students: list[Student],
    options: argparse.Namespace,
    metered: dict[str, Callable[[], float]],
    at_the_end: Callable[[], None],
) -> dict[str, list[float]]:
    """The times of joining and saving. Each of `metered` gives some processes' CPU seconds."""
    times: dict[str, list[float]] = {"Joining": [], "Saving": []}
    arrival = len(students) / ARRIVALS_A_SECOND
    tasks = [asyncio.create_task(sit(each, arrival, options.pace, times)) for each in students]

    async def go_on(seconds: float) -> tuple[int, dict[str, float]]:
        done, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        for task in done:
            task.result()
        return len(times["Saving"]), {name: meter() for name, meter in metered.items()}

    _, start = await go_on(0)
    give_up = time.monotonic() + arrival + JOINING_PATIENCE
    early, joined = await go_on(arrival)
    while len(times["Joining"]) < len(students):
        if time.monotonic() > give_up:
            sys.exit(f"Only {len(times['Joining']):,} students could join.")
        early, joined = await go_on(1)
    all_answers, end = await go_on(options.seconds)
    measured = {name: list(values) for name, values in times.items()}
    # The students go on answering while the server is killed.
    await asyncio.to_thread(at_the_end)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    for name in metered:
        answer = (end[name] - joined[name]) / max(all_answers - early, 1)
        join = (joined[name] - start[name] - early * answer) / len(students)
        print(f"CPU of {name}: {1000 * answer:.1f} ms an answer, {1000 * join:.1f} ms a joining.")
    return measured


def status_of(process: int) -> list[str]:
    """The fields that follow the name in Linux's /proc/PID/stat; none if it has ended."""
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def cpu_seconds(process: int) -> float:
    """What a process has used, with those of its children that have ended."""
    return sum(map(int, status_of(process)[11:15])) / os.sysconf("SC_CLK_TCK")


def relay(messages: Iterator[str]) -> None:
    """Pass on the server's complaints, so that a full pipe never holds it up."""
    sys.stderr.writelines(line for line in messages if line.strip() and "Ctrl-C" not in line)


@contextmanager
def own_server() -> Iterator[tuple[str, subprocess.Popen[str]]]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(VOCABGEN_HOME=home, VOCABGEN_TOKEN=secrets.token_hex())
        command = [sys.executable, "-m", "vocabgen", "serve", "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                for line in server.stderr:
                    if found := re.search(r"(http://\S+?)/\?token", line):
                        Thread(target=relay, args=[server.stderr], daemon=True).start()
                        yield found[1], server
                        return
                sys.exit(f"The server did not start: {line}")
            finally:
                server.kill()


def api(address: str, method: str, path: str, **sent: Any) -> Any:
    headers = {"Authorization": f"Bearer {os.environ['VOCABGEN_TOKEN']}"}
    answer = requests.request(method, f"{address}/api/v1{path}", headers=headers, **sent)
    if not answer.ok:
        sys.exit(f"{method} {path}: {answer.text}")
    return answer.json()


def open_sitting(call: Callable[..., Any]) -> tuple[Any, Any]:
    """A quiz of made-up items, and a sitting of it."""
    items = [
        {
            "id": f"load-test-{number}",
            "kind": "written",
            "passage": {"text": PASSAGE, "start": 10, "end": 14},
            "stem": f"Load test question {number}",
            "options": [f"option {place}" for place in range(4)],
            "answer": number % 4,
        }
        for number in range(ITEMS)
    ]
    call("POST", "/bank/items", json={"items": items})
    quiz = call("POST", "/quizzes", json={"title": "Load test", "ids": [i["id"] for i in items]})
    return quiz, call("POST", "/sittings", json={"quizzes": [quiz["id"]]})


def run(address: str, server: subprocess.Popen[str] | None, options: argparse.Namespace) -> bool:
    call = partial(api, address)
    quiz, sitting = open_sitting(call)
    path = f"/s/{sitting['link']}"
    students = [Student(f"Student {n + 1}", address, path) for n in range(options.students)]
    bulk = {"count": 10_000, "level": "1-8", "profile": "each", "seed": 1}
    job = options.job and call("POST", "/jobs", json=bulk)

    def at_the_end() -> None:
        if job:
            job.update(call("GET", f"/jobs/{job['id']}"))
            print(f"The bulk job is {job['state']}, and has made {job['items']:,} items.")
        if server:
            server.kill()
            server.wait()

    metered = {}
    if server and sys.platform == "linux":
        metered["the server"] = partial(cpu_seconds, server.pid)
    times = asyncio.run(lesson(students, options, metered, at_the_end))
    passed = report(times, options) < LIMIT_MS
    if job and not (job["state"] == "running" and job["items"]):
        print("The job was not at work throughout, so this run does not show its effect.")
        passed = False
    if server:
        return survived(sitting["id"], students) and passed
    call("DELETE", f"/sittings/{sitting['id']}")
    call("DELETE", f"/quizzes/{quiz['id']}")
    if job:
        call("DELETE", f"/jobs/{job['id']}")
    return passed


def report(times: dict[str, list[float]], options: argparse.Namespace) -> float:
    """Print the times, and return the 95th percentile of saving in milliseconds."""
    if min(map(len, times.values())) < 2:
        sys.exit("The server answered too few students to time.")
    print(f"{options.students:,} simulated students, each answering every {options.pace:g} s.")
    p95 = {}
    for name, seconds in times.items():
        cuts = quantiles((1000 * each for each in seconds), n=100, method="inclusive")
        p95[name] = cuts[94]
        print(
            f"{name}: {len(seconds):,} times, median {1000 * median(seconds):.0f} ms, "
            f"p95 {cuts[94]:.0f} ms, p99 {cuts[98]:.0f} ms, longest {1000 * max(seconds):.0f} ms."
        )
    return p95["Saving"]


def survived(sitting_id: str, students: list[Student]) -> bool:
    from vocabgen.services import sittings

    sittings.set_state(sitting_id, "closed")
    results = sittings.results(sitting_id)
    rows = {student.label: row for row, student in enumerate(results.students)}
    found = [
        student.name in rows and f"option {results.choices[rows[student.name], place]}" == text
        for student in students
        for place, text in student.acknowledged.items()
    ]
    print(f"After the kill: {sum(found):,} of {len(found):,} acknowledged answers are there.")
    return bool(found) and all(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--pace", type=float, default=5, help="mean seconds between answers")
    parser.add_argument("--seconds", type=float, default=60, help="how long, once all have come")
    parser.add_argument("--job", action="store_true", help="run a bulk job meanwhile")
    parser.add_argument("--address", help="a running server, such as http://127.0.0.1:8765")
    options = parser.parse_args()
    if options.address:
        passed = run(options.address.rstrip("/"), None, options)
    else:
        with own_server() as (address, server):
            passed = run(address, server, options)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
