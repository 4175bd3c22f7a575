"""Fit the chance that a passage can be printed alone, on the labels in passage_labels.tsv.

    python training/fit_passages.py DATA

The labelled articles are in benchmarks/reviewed_articles.txt, so that no review draws them.
"""

import json
import sys
from pathlib import Path

import numpy as np
from fitting import fit_logistic, held_out, print_calibration, save
from sklearn.metrics import roc_auc_score

from vocabgen import assets
from vocabgen.passages import clarity
from vocabgen.passages.document import Document

LABELS = Path(__file__).with_name("passage_labels.tsv")


def documents(data: Path) -> dict[str, tuple[str, Document]]:
    """Each text by its id, with a name that an article's versions share."""
    found = {}
    files = [data / "passages" / name for name in ("onestop.jsonl", "gum_open_texts.jsonl")]
    for path in (*files, assets.path("abc") / "articles.jsonl"):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            document = Document.from_text(row["text"])
            found[document.text_id] = row.get("article", document.text_id), document
    return found


def main(data: Path) -> None:
    texts, rows, sound, articles = documents(data), [], [], []
    for line in LABELS.read_text("utf-8").splitlines()[1:]:
        text_id, start, end, mark = line.split("\t")
        if text_id in texts:
            article, document = texts[text_id]
            span = map(document.sentence_at, (int(start), int(end) - 1))
            rows.append(clarity.features(document, *span))
            sound.append(mark == ".")
            articles.append(article)
    right = np.array(sound)
    chances = held_out(rows, list(rows[0]), right, articles)
    print(f"{len(rows)} passages, {right.mean():.3f} sound. Held out by article:")
    print(f"AUC {roc_auc_score(right, chances):.3f}")
    print_calibration(chances, right, (0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9))
    save("passage", fit_logistic(rows, right))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
