"""Marginal ML against R's mirt and ltm: python -m benchmarks.references.marginal DATA"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.special import logsumexp

from benchmarks.references.compare import LOGLIK, Reference, run, table
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.marginal import MarginalFit, fit
from vocabgen.analysis.responses import Floats, Reason

# R's EM stops on a small step, short of the maximum by up to this much in a steep slope.
ESTIMATES = 1e-3
# ltm integrates by Gauss-Hermite; R's two packages differ by 0.05 in a slope near 5.
ACROSS_RULES = 0.05


def parameters(reference: Reference, name: str) -> ItemParameters:
    return ItemParameters(*(np.array(reference[f"{name}/{letter}"], float) for letter in "abc"))


def check(data: Path) -> Iterator[Reference]:
    for path in sorted(data.glob("responses/*/ref_mml.json")):
        reference, scores = Reference(path), table(path.parent / "scored.csv")
        fits = {
            "rasch": fit(scores, "rasch"),
            "onepl": fit(scores, "1pl"),
            "twopl": fit(scores, "2pl"),
            "threepl": fit(scores, "3pl", guessing_prior=False),
            "threepl_prior": fit(scores, "3pl"),
        }
        for name, ours in fits.items():
            reference.same(f"{name}/npar", ours.n_parameters)
            for field in ("em_tolerance", "em_cycles"):
                reference.differs(f"{name}/{field}", "describes R's algorithm")
        _rasch(reference, fits["rasch"], scores)
        for name in ("onepl", "twopl", "threepl", "threepl_prior"):
            reference.not_below(f"{name}/loglik", fits[name].loglik)
            reference.same(f"{name}/latent_variance", fits[name].ability_sd ** 2)
            if name == "threepl" or not reference[f"{name}/converged"]:
                _unsettled(reference, name, fits[name])
            else:
                _estimates(reference, name, fits[name], ESTIMATES)
        twopl = fits["twopl"]
        reference.near("twopl_ltm/a", twopl.discrimination, ACROSS_RULES)
        reference.near("twopl_ltm/b", twopl.difficulty, ACROSS_RULES)
        slope, difficulty = (np.array(reference[f"twopl_ltm/{letter}"]) for letter in "ab")
        nodes, weights = np.polynomial.hermite_e.hermegauss(61)
        theirs = _loglik(scores, ItemParameters(slope, difficulty, 0 * slope), nodes, weights)
        reference.near("twopl_ltm/loglik", theirs, LOGLIK)
        reference.not_below("twopl_ltm/loglik", _loglik(scores, twopl, nodes, weights))
        yield reference


def _loglik(scores: Floats, items: ItemParameters, nodes: Floats, weights: Floats) -> float:
    """The log-likelihood by another program's quadrature."""
    right, wrong = items.log_probabilities(nodes)
    given = scores @ right.T + (1 - scores) @ wrong.T
    return float(logsumexp(given, b=weights / weights.sum(), axis=1).sum())


def _estimates(reference: Reference, name: str, ours: MarginalFit, tolerance: float) -> None:
    values = {
        "a": ours.discrimination,
        "b": ours.difficulty,
        "c": ours.guessing,
        "d": -ours.discrimination * ours.difficulty,
        "se_a": np.where(ours.se_discrimination > 0, ours.se_discrimination, np.nan),
        "se_b": ours.se_difficulty,
        "se_d": np.sqrt(ours.covariance[1, :, 1].diagonal()),
    }
    reference.same(f"{name}/converged", ours.converged)
    for field in filter(reference[name].__contains__, values):
        reference.near(f"{name}/{field}", values[field], tolerance)


def _rasch(reference: Reference, ours: MarginalFit, scores: Floats) -> None:
    """R cuts ability off at 6 logits, and we at 6 SDs. R's own 1PL is our Rasch model exactly."""
    nodes = np.linspace(-6, 6, 61)
    on_their_grid = _loglik(scores, ours, nodes, np.exp(-((nodes / ours.ability_sd) ** 2) / 2))
    reference.not_below("rasch/loglik", on_their_grid)
    gain = ours.loglik - reference["rasch/loglik"]
    if gain < -LOGLIK:
        reference.differs("rasch/loglik", f"ours {gain:+.3f} on our grid, which cuts off no tails")
    reference.not_below("onepl/loglik", ours.loglik)
    reference.near("onepl/d", -ours.difficulty, ESTIMATES)
    reference.near("onepl/a", ours.discrimination * ours.ability_sd, ESTIMATES)
    reference.near("rasch/latent_variance", ours.ability_sd**2, 0.01, relative=True)
    _estimates(reference, "rasch", ours, 0.01)


def _unsettled(reference: Reference, name: str, ours: MarginalFit) -> None:
    reason = "R did not converge" if name != "threepl" else "weakly identified without a prior"
    for letter in "abcd":
        reference.differs(f"{name}/{letter}", f"{reason}; the log-likelihood is compared")
    bounded = sum(note is Reason.ON_BOUND for note in ours.notes.values())
    theirs = reference[f"{name}/converged"]
    finding = f"R {theirs}, ours {ours.converged}, with {bounded} items on a bound"
    if theirs == ours.converged:
        reference.same(f"{name}/converged", ours.converged)
    else:
        reference.differs(f"{name}/converged", finding)


if __name__ == "__main__":
    run(check)
