"""How much gets an item: of an article, of the thesaurus, and of two public word lists.

python benchmarks/reach.py DATA [articles | thesaurus | lists | study ...]
"""

import csv
import json
import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import vocabgen
from vocabgen.generation.interpreting import promise
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.levels import default_levels

SAMPLE = 500


def report(name: str, words: Sequence[str], *profiles: str) -> None:
    """One request a word, as words in one request compete for passages."""
    skips: Counter[str] = Counter()
    for seed, word in enumerate(words):
        replies = (vocabgen.generate(words=[word], profile=each, seed=seed) for each in profiles)
        codes = [None if reply.items else reply.skipped[0].code for reply in replies]
        skips.update(codes[:1] if all(codes) else ())
    made = len(words) - skips.total()
    print(
        f"{name}: {made}/{len(words)} = {made / len(words):.1%}; skipped {dict(skips)}", flush=True
    )


def articles(data: Path) -> None:
    rows = map(json.loads, (data / "passages/onestop.jsonl").read_text("utf-8").splitlines())
    texts = [row["text"] for row in rows if row["level"] == "adv"]
    counts = sorted(len(vocabgen.generate(text=text, seed=0).items) for text in texts)
    print(f"Items of 10, on {len(texts)} articles: median {median(counts)}, {Counter(counts)}")


def entries(_: Path) -> None:
    levels = default_levels()
    keyed = [word for word in sorted(thesaurus.keyed()) if promise(word, levels)]
    for level in range(1, 9):
        graded = [word for word in levels.entries() if levels.level(*word) == level]
        entered = sum(thesaurus.entry(*word) is not None for word in graded)
        has_key = len(set(graded) & set(keyed)) / len(graded)
        print(f"Level {level}: {len(graded)} lemmas, {entered} entries, {has_key:.0%} with a key")
    words = [f"{w}.{pos}" for w, pos in keyed if " " not in w and 3 <= levels.level(w, pos) <= 6]
    sample = random.Random(0).sample(words, SAMPLE)
    report(f"High RPD, of {len(words)} keyed words at levels 3 to 6", sample, "HXX")
    report("Low RPD", sample, "LXX")
    report("Phrases, low or high", [f"{w}.{pos}" for w, pos in keyed if " " in w], "LXX", "HXX")


def lists(data: Path) -> None:
    def rows(name: str) -> list[dict[str, str]]:
        with (data / "wordlists" / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    report("AWL", [row["headword"] for row in rows("awl.csv")], "XXX")
    middle = {row["headword"] for row in rows("bnc_coca_25k.csv") if 3 <= int(row["band"]) <= 5}
    report("BNC/COCA bands 3 to 5", random.Random(0).sample(sorted(middle), SAMPLE), "XXX")


def study(_: Path) -> None:
    items = vocabgen.generate(count=120, level="4", profile="all", seed=0).items
    print(
        f"The paper's design: {len({item.lemma for item in items})} targets,",
        f"{sum(item.passage.model_written for item in items)} on starter passages,",
        dict(sorted(Counter(item.profile for item in items).items())),
    )


if __name__ == "__main__":
    parts = {"articles": articles, "thesaurus": entries, "lists": lists, "study": study}
    for part in sys.argv[2:] or parts:
        parts[part](Path(sys.argv[1]))
