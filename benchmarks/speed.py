"""Time the engine warm and cold, on one core and on all. Needs a Unix, for the memory figures.

    python benchmarks/speed.py DATA

Words and articles are drawn anew, and the run starts with none of the models' results kept.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial, wraps
from multiprocessing import get_context
from operator import call
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Any
from unittest.mock import patch

import vocabgen
from vocabgen import folders
from vocabgen.assets.network import Network
from vocabgen.generation import tagger
from vocabgen.generation.ahead import ahead
from vocabgen.generation.interpreting import promise
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.levels import default_levels
from vocabgen.services.generating import warm_up
from vocabgen.services.inspecting import inspect
from vocabgen.services.setup import setup

Job = Callable[[], object]
Fields = dict[str, Any]
PROCESSES, ARTICLES, WORDS = 2, 20, 200


def report(name: str, jobs: Iterable[Job]) -> None:
    times = [1000 * clocked(job)[0] for job in jobs]
    slow = quantiles(times, n=10, method="inclusive")[-1]
    print(f"{name}: median {median(times):.0f} ms, nine in ten under {slow:.0f}", flush=True)


def clocked(job: Job) -> tuple[float, float]:
    """Seconds by the clock and of CPU."""
    wall, processor = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - wall, time.process_time() - processor


def weigh(name: str, who: int) -> None:
    print(f"{name}: {resource.getrusage(who).ru_maxrss / 1024:.0f} MB at most")


def command(*arguments: str) -> None:
    line = [sys.executable, "-m", "vocabgen", "generate", *arguments]
    subprocess.run(line, check=True, capture_output=True)


def cold(words: Sequence[str], texts: Sequence[str], folder: Path) -> None:
    paths = [folder / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    report("Cold, one word", (partial(command, word) for word in words))
    for count, share in (("1", paths[::2]), ("10", paths[1::2])):
        jobs = (partial(command, "--text", str(path), "--count", count) for path in share)
        report(f"Cold, {count} from an article", jobs)
    weigh("A command", resource.RUSAGE_CHILDREN)


@contextmanager
def recorded(owner: object, name: str, calls: list[Job]) -> Iterator[None]:
    """Note each call of a function, so that it can be made again."""
    function = getattr(owner, name)

    @wraps(function)
    def noted(*arguments: Any, **keywords: Any) -> Any:
        calls.append(partial(function, *arguments, **keywords))
        return function(*arguments, **keywords)

    with patch.object(owner, name, noted):
        yield


def against_the_models(texts: Sequence[str]) -> None:
    """Make ten items from each text, then make the same calls of the models with nothing else."""
    parses: list[Job] = []
    runs: list[Job] = []

    def models_alone() -> None:
        for parse in parses:
            parse()
        for _ in ahead(call, runs):
            pass

    with recorded(tagger, "_annotations", parses), recorded(Network, "run", runs):
        jobs = (partial(vocabgen.generate, text=text) for text in texts)
        whole = clocked(partial(report, "Warm, 10 from an article", jobs))
    wall, processor = (ours / own for ours, own in zip(whole, clocked(models_alone), strict=True))
    print(f"  {wall:.2f} times the models' own time by the clock, {processor:.2f} times in CPU")


def inspect_then_choose(texts: Sequence[str]) -> None:
    listed = {}
    report("Warm, inspect", (lambda t=text: listed.update({t: inspect(t)}) for text in texts))
    hardest = {
        t: sorted(found.testable, key=lambda w: -w.level)[:10] for t, found in listed.items()
    }
    jobs = (partial(vocabgen.generate, text=t, at=[w.at for w in hardest[t]]) for t in texts)
    report("  then its 10 hardest words, by offset", jobs)


def items_made(requests: Sequence[Fields]) -> int:
    return sum(len(vocabgen.generate(**fields).items) for fields in requests)


def throughput(names: Sequence[str], requests: Sequence[Fields]) -> None:
    """Share the requests among new, warmed processes, and have each go through its share again."""
    with ExitStack() as stack:
        new = partial(ProcessPoolExecutor, 1, get_context("spawn"))
        workers = [stack.enter_context(new()) for _ in range(PROCESSES)]
        for started in [worker.submit(warm_up) for worker in workers]:
            started.result()
        for name in names:
            start = time.perf_counter()
            shares = [w.submit(items_made, requests[n::PROCESSES]) for n, w in enumerate(workers)]
            rate = sum(share.result() for share in shares) / (time.perf_counter() - start)
            print(f"{PROCESSES} processes, {name}: {rate:.0f} items a second", flush=True)


def usual_words() -> list[str]:
    levels = default_levels()
    usual = (w for w in thesaurus.keyed() if 3 <= levels.level(*w) <= 6 and promise(w, levels))
    return sorted({lemma for lemma, _ in usual})


def measure(data: Path, folder: Path) -> None:
    rng = random.Random()
    rows = map(json.loads, (data / "passages/onestop.jsonl").read_text("utf-8").splitlines())
    texts = rng.sample([row["text"] for row in rows if row["level"] == "adv"], 10 + 4 * ARTICLES)
    words = rng.sample(usual_words(), 5 + 3 * WORDS)
    print(f"An article has {fmean(len(text.split()) for text in texts):.0f} words on average")
    cold(words[:5], texts[:10], folder)
    one, ten, inspected, bulk = (texts[10 + n :: 4] for n in range(4))
    single, listed = words[5 : 5 + WORDS], words[5 + WORDS :]

    warm_up()
    for name in ("new", "seen before"):
        jobs = (partial(vocabgen.generate, words=[word], seed=0) for word in single)
        report(f"Warm, one word, sentences {name}", jobs)
    report("Warm, 1 from an article", (partial(vocabgen.generate, text=t, count=1) for t in one))
    against_the_models(ten)
    inspect_then_choose(inspected)
    weigh("This process", resource.RUSAGE_SELF)

    throughput(["new text"], [{"text": text, "count": 100} for text in bulk])
    lists = [{"words": listed[n : n + 20], "seed": n} for n in range(0, len(listed), 20)]
    throughput(["new library sentences"], lists)
    throughput(["library sentences seen by earlier processes", "and seen by these"], lists)


@contextmanager
def nothing_kept() -> Iterator[Path]:
    """Use a cache that has the models and none of their results. Yields a scratch folder."""
    setup()
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(scratch, "cache")
        cache.mkdir()
        for part in filter(Path.is_dir, folders.cache().absolute().iterdir()):
            (cache / part.name).symlink_to(part)
        os.environ["VOCABGEN_CACHE"] = str(cache)
        yield Path(scratch)


if __name__ == "__main__":
    with nothing_kept() as folder:
        measure(Path(sys.argv[1]), folder)
