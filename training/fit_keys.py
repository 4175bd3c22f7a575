"""Fit the chance that a thesaurus key is right and fits, on the labels in key_labels.tsv.

    python training/fit_keys.py DATA                 fit, and compare kinds of evidence
    python training/fit_keys.py DATA --sheet COUNT   print more sentences to label

The sentences are the ABC's and CoInCo's, so the labels name them by hash. A line of the sheet starts
with the first four fields of a label; the rest are the key, and 1 if a teacher would accept it.
"""

import argparse
import hashlib
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from fitting import fit_logistic, held_out, occurrence_in, print_calibration, save
from sklearn.metrics import roc_auc_score

from vocabgen import assets
from vocabgen.generation import compounds, keys, ranker, senses, weights
from vocabgen.generation.occurrences import Word
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.generation.targets import words_of
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.levels import default_levels
from vocabgen.passages.document import Document

LABELS = Path(__file__).with_name("key_labels.tsv")
WORD = re.compile(r"[A-Za-z]+(?:-[a-z]+)*")
PER_LEMMA = 2
# Below the engine's own bar, so that the model sees what lies on both sides of it.
LEAST_SUPPORT = 0.5


def sentences(data: Path) -> tuple[dict[str, str], dict[str, str]]:
    """The news's sentences and CoInCo's, by hash."""
    found = []
    for path, field in (
        (assets.path("abc") / "articles.jsonl", "text"),
        (data / "lexsub/coinco_open.jsonl", "context"),
    ):
        texts = {json.loads(line)[field] for line in path.read_text("utf-8").splitlines()}
        documents = map(Document.from_text, sorted(texts))
        prose = (d.text[s.start : s.end] for d in documents for s in d.sentences if s.prose)
        found.append({hashlib.sha256(text.encode()).hexdigest()[:10]: text for text in prose})
    return found[0], found[1]


def weighed(
    sentence: str, start: int, end: int, word: Word
) -> tuple[Slot, dict[str, weights.Features]]:
    """The features of each key that the engine would weigh here. It may raise a Refusal."""
    occurrence = occurrence_in(sentence, start, end, word)
    compounds.require_free(occurrence)
    slot, entry = Slot(occurrence), thesaurus.entry(*word)
    chances = senses.probabilities(slot, entry)
    meaning = entry.meanings[chances.index(max(chances))]
    usable = keys.usable_keys(occurrence, meaning, default_levels())
    support = {key: keys.sense_support(key, entry, chances) for key in usable}
    sure = (key for key in usable if support[key] >= LEAST_SUPPORT)
    return slot, {key: keys.features(slot, entry, meaning, key, support[key]) for key in sure}


def sheet(data: Path) -> Iterator[str]:
    news, mixed = (list(part.items()) for part in sentences(data))
    rng = random.Random(0)
    pool = rng.sample(news, 3 * len(mixed)) + mixed
    rng.shuffle(pool)
    used: Counter[Word] = Counter()
    for name, sentence in pool:
        for match in WORD.finditer(sentence) if len(sentence) < 230 else ():
            for word in words_of(match[0]):
                if word not in thesaurus.keyed() or used[word] == PER_LEMMA:
                    continue
                try:
                    slot, found = weighed(sentence, *match.span(), word)
                except Refusal:
                    continue
                if found:
                    used[word] += 1
                    shown = f"{sentence[: match.start()]}[[{match[0]}]]{sentence[match.end() :]}"
                    options = [f"{key}={slot.occurrence.form(key)}" for key in found]
                    yield "\t".join([name, str(match.start()), *word, shown, *options])


def labelled(data: Path) -> Iterator[tuple[str, weights.Features, float, bool]]:
    """Each label whose key the engine would still weigh, with the CoInCo ranker's opinion."""
    news, mixed = sentences(data)
    texts = news | mixed
    places: dict[tuple[str, ...], dict[str, bool]] = {}
    for line in LABELS.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            *place, key, label = line.split("\t")
            places.setdefault(tuple(place), {})[key] = label == "1"
    for (name, start, lemma, pos), labels in places.items():
        if name not in texts or not thesaurus.entry(lemma, pos):
            continue
        try:
            slot, found = weighed(
                texts[name], *WORD.match(texts[name], int(start)).span(), (lemma, pos)
            )
        except Refusal:
            continue
        for key in sorted(found.keys() & labels.keys()):
            yield (
                lemma,
                found[key],
                weights.score("ranker", ranker.features(slot, key)),
                labels[key],
            )


def fit(data: Path) -> None:
    lemmas, rows, ranked, right = map(list, zip(*labelled(data), strict=True))
    labels, names = np.array(right), list(rows[0])
    both = [{**row, "ranker": score} for row, score in zip(rows, ranked, strict=True)]
    parse, models = names.index("noun"), names.index("whole_key")
    encoder = ["same_span", "same_sentence"]
    kinds = {
        "the thesaurus and the sense": names[:parse],
        "  and the parse": names[:models],
        "  and the parse and the encoder": names[:models] + encoder,
        "  and the parse and the masked model": [name for name in names if name not in encoder],
        "  and the parse and the CoInCo ranker": [*names[:models], "ranker"],
        "all but the ranker (kept)": names,
        "all": [*names, "ranker"],
    }
    print(f"{len(rows)} keys, {labels.mean():.3f} accepted. AUC, held out by lemma:")
    for kind, chosen in kinds.items():
        print(f"{roc_auc_score(labels, held_out(both, chosen, labels, lemmas)):.3f} {kind}")
    edges = (0, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97)
    print_calibration(held_out(rows, names, labels, lemmas), labels, edges)
    save("key", fit_logistic(rows, labels))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sheet", type=int, metavar="COUNT")
    given = parser.parse_args()
    if not given.sheet:
        return fit(given.data)
    for _, line in zip(range(given.sheet), sheet(given.data), strict=False):
        print(line, flush=True)
    return None


if __name__ == "__main__":
    main()
