"""What the fitting scripts share: linear models, their calibration, and where weights are kept."""

import json
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from vocabgen.folders import CORPORA
from vocabgen.generation.occurrences import Occurrence, Place, Word, identify
from vocabgen.passages.document import Document

Rows = Sequence[Mapping[str, float]]


def occurrence_in(sentence: str, start: int, end: int, word: Word) -> Occurrence:
    """Parse a word at a known place in a sentence. It may raise a Refusal."""
    document = Document.from_text(sentence)
    place = Place(document, document.to_clean(start), document.to_clean(start) + end - start)
    return identify(place, [word])


def table(rows: Rows, names: Sequence[str]) -> np.ndarray:
    return np.array([[row[name] for name in names] for row in rows])


def logistic() -> Pipeline:
    return make_pipeline(StandardScaler(), LogisticRegression(C=0.3, max_iter=1000))


def held_out(rows: Rows, names: Sequence[str], labels: np.ndarray, lemmas: list[str]) -> np.ndarray:
    """Each row's chance, from a model that saw no row of its lemma."""
    folds = GroupKFold(5).split(labels, labels, lemmas)
    features = table(rows, names)
    return cross_val_predict(logistic(), features, labels, cv=folds, method="predict_proba")[:, 1]


def fit_logistic(rows: Rows, labels: np.ndarray) -> dict[str, float]:
    """Weights for the features as they are, with the intercept as `bias`."""
    names = [name for name in rows[0] if name != "bias"]
    scaler, model = logistic().fit(table(rows, names), labels)
    slopes = model.coef_[0] / scaler.scale_
    return {
        "bias": model.intercept_[0] - slopes @ scaler.mean_,
        **dict(zip(names, slopes, strict=True)),
    }


def print_calibration(chances: np.ndarray, right: np.ndarray, edges: Sequence[float]) -> None:
    print("from   cases  expected  right | share kept  right of those")
    for lowest, highest in zip(edges, [*edges[1:], 1.01], strict=True):
        band, kept = (chances >= lowest) & (chances < highest), chances >= lowest
        if band.any():
            within = f"{band.sum():7} {chances[band].mean():9.3f} {right[band].mean():6.3f}"
            print(f"{lowest:4.2f} {within} | {kept.mean():10.3f} {right[kept].mean():15.3f}")


def save(model: str, weights: Mapping[str, float]) -> None:
    rounded = {name: round(float(weight), 4) for name, weight in weights.items()}
    (CORPORA / "weights" / f"{model}.json").write_text(json.dumps(rounded, indent=1) + "\n")
