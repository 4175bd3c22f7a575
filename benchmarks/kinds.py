"""Time 1,000 figural items as SVG and 10,000 template items. Needs a Unix, for children's CPU time.

python benchmarks/kinds.py
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from vocabgen.errors import InputError
from vocabgen.services import figural, templates

RUNS = 5
TEMPLATE = """
stem: "{name} buys {number} {things} at {price} pence each. How many pence is that?"
key: "{total}"
distractors: ["{added}", "{one_more}", "{one_fewer}"]
feedback: "{number} times {price} is {total}."
fields:
  name: [Maria, Omar, Yuki, Sam, Priya]
  things: [pens, apples, stamps, eggs]
  number: {from: 2, to: 5001}
  price: {from: 5, to: 10004}
computed:
  total: number * price
  added: number + price
  one_more: total + price
  one_fewer: total - price
constraints:
  - number != price
"""


def report(name: str, job: Callable[[], object]) -> None:
    walls, cpus = [], []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        job()
        walls.append(time.perf_counter() - wall)
        cpus.append(sum(os.times()[:4]) - cpu)
    print(f"{name}: median {median(walls):.2f} s, {median(cpus):.2f} s of CPU")


def svgs() -> None:
    made = figural.make(figural.FiguralRequest(count=1_000, seed=1))
    assert len(dict(figural.pictures(made, "svg"))) == 1_000


def sample() -> None:
    made = templates.make(templates.TemplateRequest(template=TEMPLATE, count=10_000, seed=1))
    assert len(made.items) == 10_000


def hopeless() -> None:
    with suppress(InputError):
        template = f"{TEMPLATE}  - total == 11"
        templates.make(templates.TemplateRequest(template=template, count=10, seed=1))


def command(*arguments: object) -> None:
    line = [sys.executable, "-m", "vocabgen", *map(str, arguments), "--seed", "1"]
    subprocess.run(line, check=True, capture_output=True)


def main() -> None:
    report("1,000 figural items as SVG, in Python", svgs)
    report("10,000 of a billion template items, in Python", sample)
    report("Refusing a billion that all break a constraint", hopeless)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "prices.yaml")
        file.write_text(TEMPLATE, encoding="utf-8")
        report("vocabgen figural", partial(command, "figural", "--count", 1_000, "--out", folder))
        for name in ("json", "text"):
            job = partial(command, "template", file, "--count", 10_000, "--format", name)
            report(f"vocabgen template --format {name}", job)


if __name__ == "__main__":
    main()
