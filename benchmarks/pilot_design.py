"""Make a whole design, check it and time it. One a process, as the generator keeps its work.

python -m benchmarks.pilot_design paper|counterbalanced|demo [SEED]
"""

import sys
import time
from collections import Counter
from itertools import combinations
from statistics import fmean

from vocabgen.generation.difficulty import key_level
from vocabgen.items import Item
from vocabgen.pilots.brief import Brief
from vocabgen.pilots.targets import Shown
from vocabgen.services.generating import warm_up
from vocabgen.services.pilots.designing import rehearsal_forms
from vocabgen.services.pilots.reporting import DEMO


def measure(name: str, brief: Brief) -> None:
    started, cpu = time.perf_counter(), time.process_time()
    seated = rehearsal_forms(brief)
    print(f"{name}: {time.perf_counter() - started:.1f} s, {time.process_time() - cpu:.1f} s CPU")
    print(f"  {seated.tally}")
    forms = [[item for item in form if isinstance(item, Item)] for form in seated.forms.values()]
    items = [item for form in forms for item in form]
    pairs = (pair for form in forms for pair in combinations([Shown.by([i]) for i in form], 2))
    print(f"  clashes: {sum(bool(one.clash(other)) for one, other in pairs)}")
    print(f"  profiles: {sorted(Counter(item.profile for item in items).values())}")
    for place, factor in enumerate(("RPD", "SIM", "DWD")):
        sides = [[item for item in items if item.profile[place] == letter] for letter in "LH"]
        keys = [round(fmean(map(key_level, side)), 2) for side in sides]
        words = [round(fmean(len(i.passage.text.split()) for i in side)) for side in sides]
        print(f"  {factor} low and high: key level {keys}, passage words {words}")


if __name__ == "__main__":
    name, seed = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 1
    warm_up()
    measure(name, DEMO if name == "demo" else Brief.model_validate({"kind": name, "seed": seed}))
