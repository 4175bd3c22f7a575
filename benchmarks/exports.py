"""CPU seconds to export 1,000 and 10,000 items in each format.

    python -m benchmarks.exports

Nine items in ten are on overlapping passages of one long text; one in a hundred has pictures.
"""

import random
import time
from string import ascii_lowercase

from benchmarks.export_items import pictured, vocabulary, written
from vocabgen.exports.registry import FORMATS
from vocabgen.items import ItemSet

SIZES = (1_000, 10_000)


def items(count: int) -> ItemSet:
    rng = random.Random(1)
    words = ["".join(rng.choices(ascii_lowercase, k=5)) for _ in range(3_000)]
    sentences = [f"The {' '.join(rng.choices(words, k=16))}." for _ in range(count + 6)]
    made = []
    for place in range(count):
        if place % 100 == 0:
            made.append(pictured(f"i{place}", place // 25))
        elif place % 10 == 0:
            made.append(written(f"i{place}"))
        else:
            text = " ".join(sentences[place : place + 6])
            made.append(vocabulary(f"i{place}", f"{text[:4]}|{text[4:9]}|{text[9:]}"))
    rng.shuffle(made)
    return ItemSet(items=made)


def main() -> None:
    warm_up, *sets = map(items, (10, *SIZES))
    print(f"{'format':8}", *(f"{size:8,}" for size in SIZES))
    for name, entry in FORMATS.items():
        entry.render(warm_up)
        times = []
        for item_set in sets:
            start = time.process_time()
            entry.render(item_set)
            times.append(time.process_time() - start)
        print(f"{name:8}", *(f"{seconds:8.2f}" for seconds in times), flush=True)


if __name__ == "__main__":
    main()
