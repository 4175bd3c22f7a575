"""Time an item warm and cold, and weigh the process. Needs a Unix, for the memory figure.

python benchmarks/speed.py DATA
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import vocabgen
from vocabgen.generation.interpreting import promise
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.levels import default_levels
from vocabgen.services.generating import warm_up


def report(name: str, jobs: Iterable[Callable[[], object]]) -> None:
    times = []
    for job in jobs:
        started = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - started))
    print(
        f"{name}: median {median(times):.0f} ms, nine in ten under {quantiles(times, n=10)[-1]:.0f}"
    )


def command(*arguments: str) -> None:
    line = [sys.executable, "-m", "vocabgen", "generate", *arguments]
    subprocess.run(line, check=True, capture_output=True)


def main(data: Path) -> None:
    rng, levels = random.Random(), default_levels()
    rows = map(json.loads, (data / "passages/onestop.jsonl").read_text("utf-8").splitlines())
    texts = rng.sample([row["text"] for row in rows if row["level"] == "adv"], 40)
    keyed = [w for w in sorted(thesaurus.keyed()) if 3 <= levels.level(*w) <= 6]
    words = [lemma for lemma, pos in rng.sample(keyed, 200) if promise((lemma, pos), levels)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.txt") for number in range(5)]
        for path, text in zip(paths, texts, strict=False):
            path.write_text(text, encoding="utf-8")
        command(words[-1])
        report("Cold, one word", (partial(command, word) for word in words[:5]))
        for count in ("1", "10"):
            jobs = (partial(command, "--text", str(path), "--count", count) for path in paths)
            report(f"Cold, {count} from an article", jobs)
    warm_up()
    generate = vocabgen.generate
    report("Warm, one word", (partial(generate, words=[word]) for word in words))
    report("Warm, 1 from an article", (partial(generate, text=t, count=1) for t in texts[:20]))
    report("Warm, 10 from an article", (partial(generate, text=text) for text in texts[20:]))
    for name, who in (("A command", resource.RUSAGE_CHILDREN), ("This run", resource.RUSAGE_SELF)):
        print(f"{name}: {resource.getrusage(who).ru_maxrss / 1024:.0f} MB at most")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
