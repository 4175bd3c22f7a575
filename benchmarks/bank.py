"""Time the bank's searches, in a temporary SQLite file or at an empty VOCABGEN_DATABASE_URL."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from statistics import median

import vocabgen
from vocabgen.services import backups, bank

SEARCHES: list[dict[str, object]] = [
    {},
    {"page": 2_000},
    {"word": "sca"},
    {"status": "approved", "level": "3-5", "pos": "v", "profile": "HXX"},
    {"tag": "unit-7"},
    {"text": "the"},
    {"text": "water farmers"},
    {"text": "zzzz"},
]


def timed(label: str, work: Callable[[], object], repeats: int = 1) -> None:
    """Print the median time. A database server's own work counts only in the first figure."""
    clocks = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        result = work()
        clocks.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = (1000 * median(each) for each in zip(*clocks, strict=True))
    print(f"{wall:8.0f} ms {cpu:8.0f} ms of CPU  {label}: {result}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    size = parser.parse_args().items
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as file:
        os.environ["VOCABGEN_HOME"] = home
        if bank.counts().total:
            raise SystemExit("This database has a bank. Name an empty one.")
        made = vocabgen.generate(count=100, seed=0).items

        def fill() -> int:
            for unit in range(size // 1_000):
                copies = (
                    made[n % len(made)].model_copy(update={"id": f"{unit}-{n}"})
                    for n in range(1_000)
                )
                bank.add(copies, "approved" if unit % 2 else "draft", [f"unit-{unit}"])
            return bank.counts().total

        timed("add", fill)
        for fields in SEARCHES:
            search = bank.Search.model_validate(fields)
            timed(f"search {fields}", lambda search=search: bank.search(search).total, 5)
        timed("counts", lambda: bank.counts().total, 5)
        timed("back up", lambda: f"{backups.back_up(file)} rows, {file.tell() >> 20} MB")
        file.seek(0)
        timed("restore", lambda: backups.restore("backup", file).rows)


if __name__ == "__main__":
    main()
