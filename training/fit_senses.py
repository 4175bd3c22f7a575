"""Fit the sense model on the labelled sentences, and measure it on SemCor and SemEval-2007 too.

python training/fit_senses.py DATA
"""

import gzip
import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import labels
import numpy as np
from fitting import Rows, occurrence_in, print_calibration, save, table
from nltk.tokenize.treebank import TreebankWordDetokenizer
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from vocabgen.generation import compounds, senses
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.lexicon import thesaurus

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
LABELLED_CASES, SEMCOR_CASES, PER_LEMMA = 2200, 500, 2


class Case(NamedTuple):
    """The features of each meaning of one tagged word, and which meaning is right."""

    meanings: Rows
    right: int


def case(tokens: list[str], tagged: dict[str, Any], file: str | None) -> Case | None:
    entry = thesaurus.entry(tagged["lemma"], POS[tagged["pos"]])
    if not entry or (entry.lemma, entry.pos) not in thesaurus.keyed():
        return None
    listed = enumerate(thesaurus.wordnet_senses(entry.lemma, entry.pos), 1)
    numbers = {number for number, sense in listed if sense.key in tagged["gold"]}
    rivals = senses.contenders(entry)
    right = [place for place, rival in enumerate(rivals) if numbers.intersection(rival.numbers)]
    if len(rivals) < 2 or not right:
        return None
    word = tokens[tagged["index"]]
    marked = [*tokens[: tagged["index"]], "TARGETWORD", *tokens[tagged["index"] + 1 :]]
    before, _, after = TreebankWordDetokenizer().detokenize(marked).partition("TARGETWORD")
    try:
        span = len(before), len(before + word)
        occurrence = occurrence_in(before + word + after, *span, (entry.lemma, entry.pos))
        compounds.require_free(occurrence)
    except Refusal:
        return None
    slot = Slot(occurrence)
    return Case([senses.features(slot, rival, file) for rival in rivals], right[0])


def semcor(data: Path) -> Iterator[Case]:
    with gzip.open(data / "wsd/semcor.jsonl.gz", "rt", encoding="utf-8") as file:
        words = [(row, tagged) for row in map(json.loads, file) for tagged in row["instances"]]
    random.Random(0).shuffle(words)
    used: Counter[tuple[str, str]] = Counter()
    for row, tagged in words:
        word = tagged["lemma"], tagged["pos"]
        if used[word] < PER_LEMMA and (
            found := case(row["tokens"], tagged, row["id"].split(".")[0])
        ):
            used[word] += 1
            yield found
            if used.total() == SEMCOR_CASES:
                return


def labelled(data: Path) -> Iterator[Case]:
    for occurrence, entry, sense, _ in labels.load(data):
        rivals = senses.contenders(entry)
        ids = [*map(labels.sense_id, entry.meanings), "other"][: len(rivals)]
        if len(rivals) > 1 and ids.count(sense) == 1:
            slot = Slot(occurrence)
            yield Case([senses.features(slot, rival) for rival in rivals], ids.index(sense))


def fit(cases: list[Case], names: list[str]) -> np.ndarray:
    """A conditional logit: the meanings of one word compete."""
    tables = [table(each.meanings, names) for each in cases]
    scale = np.vstack(tables).std(axis=0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = 2 * weights @ weights, 4 * weights
        for features, each in zip(tables, cases, strict=True):
            scaled = features / scale
            chances = log_softmax(scaled @ weights)
            total -= chances[each.right]
            slope = slope + np.exp(chances) @ scaled - scaled[each.right]
        return total, slope

    return minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scale


def report(name: str, cases: Iterable[Case], names: list[str], weights: np.ndarray) -> None:
    cases = list(cases)
    chances = [softmax(table(each.meanings, names) @ weights) for each in cases]
    right = np.array([c.argmax() == each.right for c, each in zip(chances, cases, strict=True)])
    first = np.mean([each.right == 0 for each in cases])
    print(f"{name}: {len(cases)} words, {right.mean():.3f} right; first meaning {first:.3f}")
    print_calibration(np.array([c.max() for c in chances]), right, (0, 0.7, 0.8, 0.9, 0.95))


def main(data: Path) -> None:
    cases = list(islice(labelled(data), LABELLED_CASES))
    names, cut = list(cases[0].meanings[0]), len(cases) // 5
    report("Labelled, a fifth held out", cases[:cut], names, fit(cases[cut:], names))
    weights = fit(cases, names)
    save("sense", dict(zip(names, weights, strict=True)))
    report("SemCor", semcor(data), names, weights)
    rows = map(json.loads, (data / "wsd/semeval2007.jsonl").read_text("utf-8").splitlines())
    report("SemEval-2007", filter(None, (case(r["tokens"], r, None) for r in rows)), names, weights)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
