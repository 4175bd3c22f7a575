"""The Rasch model by conditional ML against psychotools, and its tests against eRm.

python -m benchmarks.references.rasch DATA
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from benchmarks.references.compare import CONDITIONAL, Reference, run, table
from vocabgen.analysis.ability import ml
from vocabgen.analysis.invariance import compare_groups, score_split
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.mean_squares import mean_squares
from vocabgen.analysis.rasch import Rasch, rasch
from vocabgen.analysis.responses import NotEstimable, Scores

# eRm's standard errors are only this good, and so is what it derives from them: its abilities'
# miss their own closed form by 1.6e-4, and its Wald z's miss psychotools' by 2.8e-4.
ERM_ERRORS = 5e-4
FROM_ERRORS = ("wald_z", "wald_p", "wald_se_1", "wald_se_2")


def check(data: Path) -> Iterator[Reference]:
    for path in sorted(data.glob("responses/*/ref_rasch_cml.json")):
        reference, scores = Reference(path), table(path.parent / "scored.csv")
        ours = rasch(scores)
        for package in ("psychotools", "eRm"):
            reference.near(f"{package}/difficulty", ours.difficulty, CONDITIONAL)
            reference.near(f"{package}/se", ours.se, CONDITIONAL)
            reference.not_below(f"{package}/loglik", ours.loglik)
        reference.same("eRm/npar", ours.parameters)
        _abilities_and_fit(reference, scores, ours)
        for name in reference["splits"]:
            if name == "gender":
                persons = path.parent / "persons.csv"
                groups = np.loadtxt(persons, dtype=str, delimiter=",", skiprows=1, usecols=1)
            else:
                groups = score_split(scores, name)
            _split(reference, f"splits/{name}", scores, groups)
        yield reference


def _abilities_and_fit(reference: Reference, scores: Scores, fit: Rasch) -> None:
    length = scores.shape[1]
    totals = np.setdiff1d(scores.sum(axis=1), [0, length])
    patterns = (np.arange(length) < totals[:, None]).astype(float)
    abilities = ml(patterns, ItemParameters.rasch(fit.difficulty))
    reference.near("ability_ml_by_score/score", totals, 0)
    reference.near("ability_ml_by_score/theta", abilities.estimate, CONDITIONAL)
    reference.near("ability_ml_by_score/se", abilities.se, ERM_ERRORS)
    squares = mean_squares(scores, fit)
    reference.near("itemfit/infit_msq", squares.infit, CONDITIONAL)
    reference.near("itemfit/outfit_msq", squares.outfit, CONDITIONAL)


def _split(reference: Reference, split: str, scores: Scores, groups: ArrayLike) -> None:
    refused = "error" in reference[split]
    try:
        ours = compare_groups(scores, groups)
    except NotEstimable as error:
        reference.record(split, refused, f"refused as {error.code}, which eRm must do too")
        return
    if refused:
        reference.record(split, False, "eRm refuses, and ours does not")
        return
    kept = [item for item in range(scores.shape[1]) if item not in ours.left_out]
    for field in ("items_used", "wald_items"):
        reference.same(f"{split}/{field}", [reference["items"][item] for item in kept])
    reference.same(f"{split}/group_sizes", ours.sizes.tolist())
    reference.same(f"{split}/df", ours.andersen.df)
    assert ours.wald_z is not None
    for field, values in {
        "LR": ours.andersen.statistic,
        "p": ours.andersen.p,
        "group_loglik": ours.loglik,
        "wald_z": ours.wald_z[kept],
        "wald_p": ours.wald_p[kept],
        "wald_easiness_1": -ours.difficulty[0, kept],
        "wald_easiness_2": -ours.difficulty[1, kept],
        "wald_se_1": ours.se[0, kept],
        "wald_se_2": ours.se[1, kept],
        "lr_difficulty_first_group": ours.difficulty[0, kept],
        "lr_difficulty_second_group": ours.difficulty[1, kept],
    }.items():
        tolerance = ERM_ERRORS if field in FROM_ERRORS else CONDITIONAL
        reference.near(f"{split}/{field}", values, tolerance)


if __name__ == "__main__":
    run(check)
