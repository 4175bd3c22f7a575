"""Fit the ranker of keys for words outside the thesaurus, on CoInCo's rarer words.

    python training/fit_ranker.py DATA

A candidate counts as right if one of CoInCo's annotators proposed it. They proposed only a few
each, so the chances are lower than the share of keys that a teacher would accept.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from fitting import fit_logistic, held_out, occurrence_in, print_calibration, save
from wordfreq import zipf_frequency

from vocabgen.generation import compounds, ranker
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.lexicon import weights
from vocabgen.lexicon.spelling import american

POS = {"N": "n", "V": "v", "J": "a", "R": "r"}
COMMONEST = 4.2


def cases(data: Path) -> Iterator[tuple[str, list[tuple[weights.Features, bool]]]]:
    for line in (data / "lexsub/coinco_open.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        word = american(row["lemma"].lower()), POS.get(row["pos"][0], "n")
        if zipf_frequency(word[0], "en") > COMMONEST:
            continue
        try:
            end = row["offset"] + len(row["target"])
            occurrence = occurrence_in(row["context"], row["offset"], end, word)
            compounds.require_free(occurrence)
        except Refusal:
            continue
        slot, proposed = Slot(occurrence), set(map(american, row["substitutes"]))
        if keys := [key for key in ranker.candidates(word) if occurrence.admits(key)]:
            yield word[0], [(ranker.features(slot, key), key in proposed) for key in keys]


def main(data: Path) -> None:
    found = list(cases(data))
    rows = [features for _, keys in found for features, _ in keys]
    labels = np.array([right for _, keys in found for _, right in keys])
    lemmas = [lemma for lemma, keys in found for _ in keys]
    chances = held_out(rows, list(rows[0]), labels, lemmas)
    ends = np.cumsum([len(keys) for _, keys in found])
    best = [
        end - len(keys) + chances[end - len(keys) : end].argmax()
        for end, (_, keys) in zip(ends, found, strict=True)
    ]
    print(f"The best candidate for each of {len(found)} words, held out by lemma:")
    print_calibration(chances[best], labels[best], (0, 0.5, 0.6, 0.7, 0.8, 0.9))
    save("ranker", fit_logistic(rows, labels))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
