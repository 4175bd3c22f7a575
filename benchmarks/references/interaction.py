"""Haberman's interaction model against irtoys, run to convergence, and dexter.

python -m benchmarks.references.interaction DATA
"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.references.compare import CONDITIONAL, Reference, run, table
from vocabgen.analysis.interaction import interaction
from vocabgen.analysis.rasch import rasch


def check(data: Path) -> Iterator[Reference]:
    for path in sorted(data.glob("responses/*/ref_interaction.json")):
        reference, scores = Reference(path), table(path.parent / "scored.csv")
        ours = interaction(scores)
        reference.near("score_counts", ours.regressions.students, 0)
        reference.near("converged/beta", ours.beta, CONDITIONAL)
        reference.near("converged/sigma", ours.sigma, CONDITIONAL)
        reference.not_below("converged/loglik", ours.loglik)
        reference.near("converged/regression_im", ours.regressions.interaction, CONDITIONAL)
        reference.near("converged/regression_rasch", ours.regressions.rasch, CONDITIONAL)
        reference.near("dexter/sigma", ours.sigma, CONDITIONAL)
        reference.near("dexter/se_sigma", ours.se_sigma, CONDITIONAL)
        # dexter stops early. Its fit is its sigma over its SE, so carries sigma's error magnified.
        reference.near("dexter/fit", ours.fit, CONDITIONAL / ours.se_sigma.min())
        for field, values in (("beta_im", ours.beta), ("beta_rasch", rasch(scores).difficulty)):
            gap = abs(values - reference[f"dexter/{field}"]).max()
            reference.differs(f"dexter/{field}", f"dexter stops {gap:.1e} short of convergence")
        yield reference


if __name__ == "__main__":
    run(check)
