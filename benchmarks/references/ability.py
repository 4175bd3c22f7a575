"""Abilities against irtoys: python -m benchmarks.references.ability DATA"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from benchmarks.references.compare import CLOSED_FORM, Reference, run, table
from benchmarks.references.marginal import parameters
from vocabgen.analysis.ability import Abilities, bayes_mode, eap, ml, person_fit, wle
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.responses import Floats, Ints, Mask
from vocabgen.analysis.smoothing import rank_scores

# R's `optimize` and `uniroot` stop within 1.2e-4.
SEARCHED = 1.2e-4


class Clipped(ItemParameters):
    """irtoys keeps chances 1e-5 from 0 and 1. We do not, and are given this to compare EAPs."""

    def take(self, items: Ints | Mask | list[int]) -> "Clipped":
        return Clipped(self.discrimination[items], self.difficulty[items], self.guessing[items])

    def log_probabilities(self, ability: ArrayLike) -> tuple[Floats, Floats]:
        chance = np.clip(self.probability(ability), 1e-5, 1 - 1e-5)
        return np.log(chance), np.log1p(-chance)


def bilog(folder: Path, name: str) -> ItemParameters:
    return ItemParameters(*table(folder / f"params_{name}.csv")[:, 1:4].T)


def check(data: Path) -> Iterator[Reference]:
    folder = data / "responses" / "irtoys"
    reference, scores = Reference(folder / "ref_ability.json"), table(folder / "scored.csv")
    for name in ("b1", "b2", "b3"):
        _estimators(reference, name, scores[:20], bilog(folder, name))
    items = bilog(folder, "b2")
    skipped = np.where(np.isnan(table(folder / "responses.csv")), np.nan, scores)
    rows = np.flatnonzero(np.isnan(skipped).any(axis=1))[:10]
    reference.same("b2_omissions_skipped/rows", (rows + 1).tolist())
    _estimators(reference, "b2_omissions_skipped", skipped[rows], items)
    reference.near("lz_b2", person_fit(scores[:20], items).lz, SEARCHED)
    warm = wle(scores, items).estimate
    correlation = np.corrcoef(warm, wle(scores, bilog(folder, "b1")).estimate)[0, 1]
    reference.near("cor_wle_b1_b2", correlation, CLOSED_FORM)
    draws = [np.corrcoef(rank_scores(scores, seed=s).estimate, warm)[0, 1] for s in range(2000)]
    # Other random numbers: about five standard errors for the median, three for the extremes.
    reference.near("cor_qrs_wle_b2/median", np.median(draws), 2e-4)
    reference.near("cor_qrs_wle_b2/min", min(draws), 1.5e-3)
    reference.near("cor_qrs_wle_b2/max", max(draws), 1.5e-3)
    yield reference

    published = Reference(folder / "vignette", {"correlation": 0.9817064})
    published.near("correlation", correlation, CLOSED_FORM)
    yield published

    folder = data / "responses" / "spm_ls"
    reference, fits = Reference(folder / "ref_ability.json"), Reference(folder / "ref_mml.json")
    for name in ("twopl", "threepl_prior"):
        _estimators(reference, name, table(folder / "scored.csv")[:20], parameters(fits, name))
    yield reference


def _estimators(reference: Reference, name: str, scores: Floats, items: ItemParameters) -> None:
    clipped = Clipped(items.discrimination, items.difficulty, items.guessing)
    for method, ours, tolerance in (
        ("bme", bayes_mode(scores, items), SEARCHED),
        ("wle", wle(scores, items), SEARCHED),
        ("eap_15", eap(scores, clipped, points=15, reach=4), CLOSED_FORM),
        ("eap_121", eap(scores, clipped), CLOSED_FORM),
    ):
        reference.near(f"{name}/{method}/theta", ours.estimate, tolerance)
        reference.near(f"{name}/{method}/se", ours.se, tolerance)
    _maximum_likelihood(reference, f"{name}/mle", ml(scores, items))
    effect = np.abs(eap(scores, items).estimate - eap(scores, clipped).estimate).max()
    reference.record(f"{name}/eap_121/theta", effect <= SEARCHED, f"clipping moves it {effect:.1e}")


def _maximum_likelihood(reference: Reference, name: str, ours: Abilities) -> None:
    stopped = np.abs(reference[f"{name}/theta"]) > 3.999
    if stopped.any():
        reference.differs(name + "/theta", f"R stops {stopped.sum()} at 4; ours are NaN or beyond")
    same_rows = np.array_equal(stopped, ~(np.abs(ours.estimate) < 4))
    for field, values in ((f"{name}/theta", ours.estimate), (f"{name}/se", ours.se)):
        worst = np.abs(values - reference[field])[~stopped].max()
        finding = f"worst {worst:.1e}, within {SEARCHED:g}"
        reference.record(field, same_rows and worst <= SEARCHED, finding)


if __name__ == "__main__":
    run(check)
