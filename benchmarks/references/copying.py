"""Copying indices against CopyDetect: python -m benchmarks.references.copying DATA"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp, ndtr, softmax

from benchmarks.references.compare import CLOSED_FORM, LOGLIK, Reference, run, table
from benchmarks.references.smoothing import choices
from vocabgen.analysis.ability import bayes_mode
from vocabgen.analysis.copying import CopyingIndices, copying_indices, iso_contour
from vocabgen.analysis.logistic import ItemParameters, normal_grid
from vocabgen.analysis.marginal import fit
from vocabgen.analysis.nominal import NominalFit, NominalParameters, fit_nominal
from vocabgen.analysis.responses import Choices, Floats, Ints
from vocabgen.analysis.scoring import Rule, score

# CopyDetect leaves mirt's EM at its default, a step of 1e-4, which stops short of the maximum.
ESTIMATES, SEARCHED = 0.01, 1e-4


def rules(folder: Path) -> list[Rule]:
    return [Rule(int(n), (int(key) - 1,)) for _, key, n in table(folder / "key.csv")]


def check(data: Path) -> Iterator[Reference]:
    for path in sorted(data.glob("responses/*/ref_copying.json")):
        reference, chosen, keys = Reference(path), choices(path.parent), rules(path.parent)
        ours = fit_nominal(chosen, keys)
        reference.same("nominal/converged", ours.converged)
        _nominal(reference, ours, chosen)
        # From here on R's parameters and abilities are used, so that the indices are closed forms.
        model = NominalParameters(
            np.array(reference["nominal/slope"]), np.array(reference["nominal/intercept"])
        )
        ability = _abilities(reference, "nominal", model.bayes_mode(chosen, 10**0.5).estimate)
        pairs = _pairs(reference, "nominal/pairs")
        found = copying_indices(chosen, keys, pairs, model.probability(ability))
        _indices(reference, "nominal", found)

        scores = score(chosen, keys)
        twopl = fit(scores, "2pl")
        reference.near("binary/a", twopl.discrimination, ESTIMATES)
        reference.near("binary/b", twopl.difficulty, ESTIMATES)
        slope = np.array(reference["binary/a"])
        items = ItemParameters(slope, np.array(reference["binary/b"]), 0 * slope)
        ability = _abilities(reference, "binary", bayes_mode(scores, items, (0, 5**0.5)).estimate)
        # Five options give S2 the guessing level of 0.2 that CopyDetect fixes for 0/1 scores.
        chances = np.zeros((*scores.shape, 5))
        chances[..., 1] = items.probability(ability)
        chances[..., 0] = 1 - chances[..., 1]
        binary, pairs = [Rule(5, (1,))] * len(keys), _pairs(reference, "binary/pairs")
        found = copying_indices(scores.astype(np.int16), binary, pairs, chances)
        _indices(reference, "binary", found)
        yield reference

        reference = Reference(path.with_name("own_g2_wesolowsky.json"))
        pairs = _pairs(reference, "pairs")
        found = copying_indices(chosen, keys, pairs)
        contours = [iso_contour(scores.mean(axis=0), scores[row].sum())[0] for row in pairs.flat]
        names = ("matches", "g2_expected", "g2", "z_expected", "z_sd", "z")
        for name, values in (
            *((name, getattr(found, name)) for name in names),
            ("z_uncorrected", found.z + 0.5 / found.z_sd),
            ("a_copier", contours[0::2]),
            ("a_source", contours[1::2]),
        ):
            _column(reference, "pairs", name, np.array(values), CLOSED_FORM)
        yield reference


def _nominal(reference: Reference, ours: NominalFit, chosen: Choices) -> None:
    """R stopped short of the maximum. Climb on from its values by other means, and compare."""
    theirs = np.array([reference["nominal/slope"], reference["nominal/intercept"]])
    marks = 1.0 * (chosen[:, :, None] == np.arange(theirs.shape[2])).reshape(len(chosen), -1)
    nodes, weights = normal_grid(61)
    design = np.column_stack([nodes, np.ones_like(nodes)])

    def loss(flat: Floats) -> tuple[float, Floats]:
        logits = np.tensordot(design, flat.reshape(theirs.shape), 1)
        logs = log_softmax(logits, axis=2).reshape(len(nodes), -1)
        joint = marks @ logs.T + np.log(weights)
        posterior = softmax(joint, axis=1)
        residuals = posterior.T @ marks - posterior.sum(axis=0)[:, None] * np.exp(logs)
        return -logsumexp(joint, axis=1).sum(), -(design.T @ residuals).ravel()

    gain = ours.loglik + loss(theirs.ravel())[0]
    summit = minimize(loss, theirs.ravel(), jac=True, method="BFGS").x.reshape(theirs.shape)
    for field, found, values in zip(
        ("slope", "intercept"), summit, (ours.slope, ours.intercept), strict=True
    ):
        reference.differs(f"nominal/{field}", f"our log-likelihood is {gain:+.2f} beside R's")
        worst = np.abs(found - values).max()
        finding = f"worst {worst:.1e} once R's values have climbed on, within 0.001"
        reference.record(f"nominal/{field}", gain >= -LOGLIK and worst <= 1e-3, finding)


def _pairs(reference: Reference, field: str) -> Ints:
    pairs = np.array([[pair["copier"], pair["source"]] for pair in reference[field]]) - 1
    for number in range(len(pairs)):
        for role in ("copier", "source"):
            reference.differs(f"{field}/{number}/{role}", "an input")
    return pairs


def _abilities(reference: Reference, model: str, ours: Floats) -> Floats:
    """Compare the pairs' abilities, and return ours with R's in their place."""
    theirs = ours.copy()
    for number, pair in enumerate(reference[f"{model}/pairs"]):
        for role in ("copier", "source"):
            reference.near(f"{model}/pairs/{number}/theta_{role}", ours[pair[role] - 1], SEARCHED)
            theirs[pair[role] - 1] = pair[f"theta_{role}"]
    return theirs


def _indices(reference: Reference, model: str, ours: CopyingIndices) -> None:
    field = f"{model}/pairs"
    for name in ("matches", "identical_wrong", "wrong_copier", "wrong_source", "omega"):
        _column(reference, field, name, getattr(ours, name), CLOSED_FORM)
    _column(reference, field, "expected", ours.omega_expected, CLOSED_FORM)
    _column(reference, field, "sd", ours.omega_sd, CLOSED_FORM)
    _column(reference, field, "omega_p", ndtr(-ours.omega), CLOSED_FORM, relative=True)
    for name in ("GBT", "K", "K1", "K2", "S1", "S2"):
        _column(reference, field, name, getattr(ours, name.lower()), CLOSED_FORM, relative=True)


def _column(
    reference: Reference, field: str, name: str, ours: Floats, within: float, relative: bool = False
) -> None:
    for number, value in enumerate(ours):
        reference.near(f"{field}/{number}/{name}", value, within, relative)


if __name__ == "__main__":
    run(check)
