"""Check what is foreseen without the neural networks against what they then find.

    python benchmarks/prospects.py DATA

First, on the labelled sentences: are keys as often right when hopeless places go unread? Then, on
articles: do the words that `inspect` lists give items, and does it list those that do?
"""

import json
import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

from vocabgen.generation import interpreting, keys
from vocabgen.generation.from_text import TextItems
from vocabgen.generation.prospects import hope
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.items import Request
from vocabgen.lexicon.levels import default_levels
from vocabgen.services.generating import document_of, generate
from vocabgen.services.inspecting import inspect

sys.path.append(str(Path(__file__).parents[1] / "training"))
import labels

SENTENCES, ARTICLES = 1200, 6


def unread_places(data: Path) -> None:
    levels, found = default_levels(), []
    for occurrence, entry, _, fits in islice(labels.load(data), SENTENCES):
        hopeful = hope(Slot(occurrence), entry, levels, keys.SURER_KEY) >= interpreting.LEAST_HOPE
        right = None
        with suppress(Refusal):
            right = fits.get(interpreting.surer(keys.read(occurrence, entry, levels)).keys[0].lemma)
        found.append((hopeful, right))
    for name, places in (("Every place", found), ("Hopeful places", [f for f in found if f[0]])):
        verdicts = [right for _, right in places if right is not None]
        share = sum(verdicts) / len(verdicts)
        print(f"{name}: {len(places)} read, {len(verdicts)} sure keys, {share:.1%} right")


def listed_words(data: Path) -> None:
    rows = (data / "passages/onestop.jsonl").read_text("utf-8").splitlines()
    levels, counts = default_levels(), Counter[tuple[bool, str]]()
    for row in random.Random(2).sample(rows, ARTICLES):
        text = json.loads(row)["text"]
        listed = inspect(text).testable
        made = {i.at for i in generate(Request(text=text, at=[w.at for w in listed])).items}
        for word in listed:
            counts[word.level >= 3, "made" if word.at in made else "refused"] += 1
        work = TextItems(document_of(text), Quiz(Request(text=text, level="1-8"), levels, 0))
        others = {t.words[0] for t in work.candidates()} - {(w.lemma, w.pos) for w in listed}
        for item in generate(Request(text=text, words=sorted(map(".".join, others)))).items:
            counts[item.level >= 3, "missed"] += 1
    for name, hard in (("Levels 1 and 2", False), ("Levels 3 to 8", True)):
        made, refused, missed = (counts[hard, fate] for fate in ("made", "refused", "missed"))
        print(
            f"{name}: {made / (made + refused):.0%} of {made + refused} listed words give items; "
            f"{made / (made + missed):.0%} of those that do are listed"
        )


if __name__ == "__main__":
    unread_places(Path(sys.argv[1]))
    listed_words(Path(sys.argv[1]))
