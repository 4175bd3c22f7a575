"""The LLTM against eRm, and with random effects against lme4.

python -m benchmarks.references.lltm DATA
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.references.compare import CONDITIONAL, LOGLIK, Reference, run, table
from vocabgen.analysis.lltm import agreement, lltm
from vocabgen.analysis.random_lltm import Effects, RandomLltm, random_lltm
from vocabgen.analysis.rasch import rasch
from vocabgen.analysis.responses import Floats, Scores

# By default lme4 stops its inner search early, which moves its Laplace results by up to 0.002.
# So they are also held, more tightly, against the same models run to convergence.
LME4_DEFAULT = 3e-3
CONVERGED = Path(__file__).with_name("lme4_converged.json")


def check(data: Path) -> Iterator[Reference]:
    folder = data / "responses" / "verbal_aggression"
    scores, features = table(folder / "scored.csv"), table(folder / "design.csv")[:, 1:]
    fixed = Reference(folder / "ref_lltm_cml.json")
    _fixed(fixed, scores, features)
    yield fixed

    default, converged = Reference(folder / "ref_lltm_glmm.json"), Reference(CONVERGED)
    for name, *ours in _random_models(scores, features):
        if name in converged.values:
            _random(default, name, LME4_DEFAULT, *ours)
            _random(converged, name, CONDITIONAL, *ours)
        else:
            _random(default, name, CONDITIONAL, *ours)
    yield from (default, converged)


def _fixed(reference: Reference, scores: Scores, features: Floats) -> None:
    ours = lltm(scores, features)
    match = agreement(rasch(scores), ours.difficulty)
    assert ours.against_rasch is not None
    reference.near("weight", ours.weight, CONDITIONAL)
    reference.near("se", ours.se, CONDITIONAL)
    reference.not_below("loglik", ours.loglik)
    reference.near("difficulty_centred", ours.difficulty, CONDITIONAL)
    reference.near("vs_rasch/LR", ours.against_rasch.statistic, CONDITIONAL)
    reference.same("vs_rasch/df", ours.against_rasch.df)
    reference.near("vs_rasch/p", ours.against_rasch.p, CONDITIONAL, relative=True)
    reference.near("vs_rasch/r", match.r, CONDITIONAL)
    reference.near("vs_rasch/cooks_distance", match.cooks_distance, CONDITIONAL)


def _random_models(
    scores: Scores, features: Floats
) -> Iterator[tuple[str, RandomLltm, Floats, Floats]]:
    """Each model, with its terms of easiness and their standard errors."""
    for name, effects in (
        ("lltm_random_person_quadrature", Effects.STUDENTS_BY_QUADRATURE),
        ("lltm_random_person", Effects.STUDENTS),
        ("lltm_random_person_and_item", Effects.CROSSED),
    ):
        fit = random_lltm(scores, features, effects)
        yield name, fit, -np.r_[fit.intercept, fit.weight], np.r_[fit.intercept_se, fit.se]
    # The Rasch model is the LLTM with a feature for every item but one, which is the intercept.
    items = np.eye(scores.shape[1])
    fits = [random_lltm(scores, items[:, own == 0], Effects.STUDENTS) for own in items]
    easiness, se = np.transpose([(-fit.intercept, fit.intercept_se) for fit in fits])
    yield "rasch_random_person", fits[0], easiness, se


def _random(
    reference: Reference, name: str, tolerance: float, fit: RandomLltm, easiness: Floats, se: Floats
) -> None:
    reference.near(f"{name}/easiness", easiness, tolerance)
    reference.near(f"{name}/se", se, tolerance)
    for side, variance in (("id", fit.student_variance), ("item", fit.item_variance)):
        if side in reference[f"{name}/variance"]:
            reference.near(f"{name}/variance/{side}", variance, tolerance)
    reference.not_below(f"{name}/loglik", fit.loglik)
    if "AIC" in reference[name]:
        reference.near(f"{name}/AIC", fit.aic, 2 * LOGLIK)


if __name__ == "__main__":
    run(check)
