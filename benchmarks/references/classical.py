"""Classical statistics against psych, and against the figures in dexter's paper on SPM-LS.

python -m benchmarks.references.classical DATA
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.references.compare import CLOSED_FORM, Reference, run, table
from vocabgen.analysis.classical import classical
from vocabgen.analysis.interaction import interaction
from vocabgen.analysis.lower_bound import bound_of_matrix, greatest_lower_bound
from vocabgen.analysis.options import option_tables
from vocabgen.analysis.responses import OMITTED, Choices, Scores
from vocabgen.analysis.scoring import Rule, score
from vocabgen.analysis.tetrachoric import principal_components, tetrachorics

# psych finds each tetrachoric to about this, and R's `density` bins before it smooths.
PSYCH_SEARCH, BINNED = 1e-4, 1e-4
# From section 3 of "Diagnosing a 12-item dataset of Raven matrices: with dexter".
PUBLISHED = {
    "facility": [0.76, 0.91, 0.80, 0.82, 0.86, 0.76, 0.70, 0.58, 0.57, 0.39, 0.36, 0.32],
    "rit": [0.43, 0.48, 0.56, 0.66, 0.65, 0.66, 0.59, 0.63, 0.57, 0.63, 0.55, 0.48],
    "rir": [0.30, 0.40, 0.46, 0.58, 0.57, 0.56, 0.47, 0.52, 0.44, 0.51, 0.42, 0.34],
    "mean": {"facility": 0.65, "rit": 0.57, "rir": 0.47},
    "alpha": 0.81,
    "misfitting item": 1,
}
TWO_PLACES = 0.005


def check(data: Path) -> Iterator[Reference]:
    for path in sorted(data.glob("responses/*/ref_ctt.json")):
        folder = path.parent
        keyed = (folder / "key.csv").exists()
        scores = score(*_chosen(folder)) if keyed else table(folder / "scored.csv")
        reference = Reference(path)
        _statistics(reference, scores)
        _correlations(reference, scores)
        yield reference
    yield from map(_distractors, sorted(data.glob("responses/*/ref_distractor.json")))
    yield _paper(data / "responses" / "spm_ls")


def _chosen(folder: Path) -> tuple[Choices, list[Rule]]:
    choices = np.nan_to_num(table(folder / "responses.csv") - 1, nan=OMITTED).astype(np.int16)
    keys = table(folder / "key.csv")[:, 1:].astype(int)
    return choices, [Rule(options, (key - 1,)) for key, options in keys]


def _statistics(reference: Reference, scores: Scores) -> None:
    ours = classical(scores)
    reference.near("n", ours.students.min(), 0)
    for field in ("facility", "rit", "rir", "alpha", "alpha_if_dropped", "score_mean", "score_sd"):
        reference.near(field, getattr(ours, field), CLOSED_FORM)
    reference.near("glb_covariance", greatest_lower_bound(scores), CLOSED_FORM)
    reference.near("glb_correlation", bound_of_matrix(np.corrcoef(scores.T)), CLOSED_FORM)
    reference.differs("glb_fa", "not offered: a factor-analytic approximation, and not a bound")


def _correlations(reference: Reference, scores: Scores) -> None:
    ours = tetrachorics(scores)
    components = principal_components(ours)
    reference.near("tetrachoric/thresholds", ours.thresholds, CLOSED_FORM)
    reference.near("tetrachoric/rho", ours.rho, PSYCH_SEARCH)
    reference.near("tetrachoric/eigenvalues", components.eigenvalues, PSYCH_SEARCH)
    reference.same("tetrachoric/pairs_with_empty_cell", ours.empty_cell.sum() // 2)
    reference.same("tetrachoric/smoothing_changed_it", components.smoothed)
    if components.smoothed:
        reference.differs("glb_tetrachoric", "refused: a smoothed matrix gives 1 whatever the test")
    else:
        reference.near("glb_tetrachoric", bound_of_matrix(ours.rho), PSYCH_SEARCH)


def _distractors(path: Path) -> Reference:
    reference, ours = Reference(path), option_tables(*_chosen(path.parent))[0]
    assert ours.trace_lines is not None
    reference.near("option_counts", ours.count, 0)
    reference.near("score", ours.trace_lines.score, 0)
    reference.near("bandwidth", ours.trace_lines.bandwidth, CLOSED_FORM)
    reference.near("p", ours.trace_lines.chosen, BINNED)
    return reference


def _paper(folder: Path) -> Reference:
    reference, scores = Reference(folder / "dexter's paper", PUBLISHED), score(*_chosen(folder))
    ours, model = classical(scores), interaction(scores)
    for field in ("facility", "rit", "rir"):
        reference.near(field, getattr(ours, field), TWO_PLACES)
        reference.near(f"mean/{field}", getattr(ours, field).mean(), TWO_PLACES)
    reference.near("alpha", ours.alpha, TWO_PLACES)
    # The paper judges by its plots: by how far the two models' regressions part, and where.
    gaps = np.abs(model.regressions.interaction - model.regressions.rasch)
    worst, at = np.unravel_index(gaps.argmax(), gaps.shape)
    reference.record(
        "misfitting item",
        worst + 1 == reference["misfitting item"]
        and at < ours.score_mean
        and model.fit[worst] < -3,
        f"item {worst + 1}'s regressions part most, by {gaps.max():.2f} at a score of {at}; "
        f"its fit is {model.fit[worst]:.2f}",
    )
    return reference


if __name__ == "__main__":
    run(check)
