"""Texts and items to work on."""

import json
import random
import re
from functools import cache
from pathlib import Path

from benchmarks.export_items import vocabulary
from benchmarks.features.trials import fresh
from vocabgen.analysis.anova import PROFILES
from vocabgen.items import Item

# More items than this repeat the passages.
DISTINCT = 5_000


@cache
def articles(data: Path, level: str = "adv") -> list[str]:
    """OneStopEnglish's articles, in a new order on each run."""
    rows = map(json.loads, (data / "passages/onestop.jsonl").read_text("utf-8").splitlines())
    texts = [row["text"] for row in rows if row["level"] == level]
    return random.sample(texts, len(texts))


def items(data: Path, count: int, sentences: int = 6) -> list[Item]:
    """Items with new ids, of a real size. Neighbours' passages overlap, as those of one text do."""
    made, batch = _items(data, sentences), fresh()
    return [made[n % len(made)].model_copy(update={"id": f"{batch}-{n}"}) for n in range(count)]


@cache
def _items(data: Path, length: int) -> list[Item]:
    rng, made = random.Random(0), []
    text = " ".join([*articles(data), *articles(data, "int")])
    sentences = re.split(r"(?<=[.?!])\s+", text.replace("|", " "))
    words = sorted(set(re.findall(r"\b[a-z]{5,}\b", text)))
    for start in range(len(sentences) - length):
        passage = " ".join(sentences[start : start + length])
        if len(made) < DISTINCT and (found := list(re.finditer(r"\b[a-z]{5,}\b", passage))):
            word = rng.choice(found)
            made.append(
                vocabulary(
                    "unsaved",
                    f"{passage[: word.start()]}|{word[0]}|{passage[word.end() :]}",
                    # The last option can be looked for in any file.
                    options=[*rng.sample(words, 3), f"option{len(made)}x"],
                    answer=rng.randrange(3),
                    pos=rng.choice("nnvar"),
                    level=rng.randint(1, 8),
                    profile=rng.choice(PROFILES),
                )
            )
    return made
