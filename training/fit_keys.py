"""Fit the chance that a thesaurus key is right and fits, and compare kinds of evidence for it.

python training/fit_keys.py DATA
"""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import labels
import numpy as np
from fitting import fit_logistic, held_out, print_calibration, save
from sklearn.metrics import roc_auc_score

from vocabgen.folders import CORPORA
from vocabgen.generation import keys, ranker, senses
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.lexicon import weights
from vocabgen.lexicon.levels import default_levels

SENTENCES = 3000
TRIALS = "# Lemma, part of speech, key, and the labelled sentences that it did and did not fit\n"


def save_trials() -> dict[tuple[str, str, str], list[int]]:
    trials = labels.trials()
    lines = ("\t".join([*key, f"{n} {m}\n"]) for key, (n, m) in sorted(trials.items()))
    (CORPORA / "weights/trials.tsv").write_text(TRIALS + "".join(lines), encoding="utf-8")
    return trials


def weighed(data: Path) -> Iterator[tuple[str, weights.Features, float, bool]]:
    """Each labelled key that the engine would weigh, with the CoInCo ranker's opinion of it."""
    trials = save_trials()
    for occurrence, entry, sense, fits in islice(labels.load(data), SENTENCES):
        slot = Slot(occurrence)
        chances = senses.probabilities(slot, entry)
        try:
            found = keys.evidence(slot, entry, chances, default_levels())
        except Refusal:
            continue
        for key in sorted(found.keys() & fits.keys()):
            opinion = weights.score("ranker", ranker.features(slot, key))
            # A label must not count among its own key's trials.
            counts, own = [*trials[entry.lemma, entry.pos, key]], labels.tried(entry, sense, fits)
            if key in own:
                counts[not own[key]] -= 1
            yield entry.lemma, {**found[key], **keys.trial_features(*counts)}, opinion, fits[key]


def main(data: Path) -> None:
    lemmas, rows, opinions, fits = map(list, zip(*weighed(data), strict=True))
    right, names = np.array(fits), list(rows[0])
    both = [{**row, "ranker": opinion} for row, opinion in zip(rows, opinions, strict=True)]
    parse, models = names.index("noun"), names.index("whole_key")
    encoder = ["same_span", "same_sentence"]
    kinds = {
        "the thesaurus and the sense": names[: names.index("fits")],
        "the same with the key's trials": names[:parse],
        "  and the parse": names[:models],
        "  and the parse and the encoder": names[:models] + encoder,
        "  and the parse and the masked model": [name for name in names if name not in encoder],
        "  and the parse and the CoInCo ranker": [*names[:models], "ranker"],
        "all but the ranker": names,
        "all": [*names, "ranker"],
    }
    print(f"{len(rows)} keys, {right.mean():.3f} accepted. AUC, held out by lemma:")
    for kind, chosen in kinds.items():
        print(f"{roc_auc_score(right, held_out(both, chosen, right, lemmas)):.3f} {kind}")
    edges = (0, 0.6, 0.75, 0.88, 0.95)
    print_calibration(held_out(rows, names, right, lemmas), right, edges)
    save("key", fit_logistic(rows, right))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
