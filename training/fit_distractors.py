"""Fit the chances that a distractor is defensible, tempting or ungrammatical.

python training/fit_distractors.py DATA
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import labels
import numpy as np
from fitting import fit_logistic, held_out, print_calibration, save
from sklearn.metrics import roc_auc_score

from vocabgen.generation import appeal
from vocabgen.generation.readings import Reading
from vocabgen.generation.slots import Slot
from vocabgen.lexicon import thesaurus, weights

LABELS = Path(__file__).with_name("distractor_labels.tsv")
MARKS = {"defensible": "D", "tempting": "TD", "ungrammatical": "G"}


def weighed(data: Path) -> Iterator[tuple[str, weights.Features, str]]:
    news, mixed = labels.sentences(data)
    texts, places = news | mixed, defaultdict(list)
    for line in LABELS.read_text("utf-8").splitlines()[1:]:
        *place, marks = line.split("\t")
        places[tuple(place)] += [each.split("=") for each in marks.split(",")]
    for (name, start, end, lemma, pos, sense, key), marks in places.items():
        occurrence = name in texts and labels.free(texts[name], int(start), int(end), (lemma, pos))
        meanings = thesaurus.entry(lemma, pos).meanings
        meaning = next((m for m in meanings if m.keys and labels.sense_id(m) == sense), None)
        if occurrence and meaning:
            reading = Reading(Slot(occurrence), meaning, sense, ())
            # The reading of entries moved some of these words to `close`, where none is offered.
            offered = (each for each in marks if each[0] not in meaning.synonyms)
            yield from ((lemma, appeal.features(reading, key, w), mark) for w, mark in offered)


def main(data: Path) -> None:
    lemmas, rows, marks = map(list, zip(*weighed(data), strict=True))
    for model, wanted in MARKS.items():
        right = np.array([mark in wanted for mark in marks])
        chances = held_out(rows, list(rows[0]), right, lemmas)
        auc = roc_auc_score(right, chances)
        print(f"{model}: {right.mean():.3f} of {len(rows)}; AUC held out by lemma {auc:.3f}")
        print_calibration(chances, right, (0, 0.01, 0.02, 0.05, 0.1, 0.3, 0.5, 0.7, 0.85))
        save(model, fit_logistic(rows, right))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
