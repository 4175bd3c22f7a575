"""How often the item fit test rejects items that follow the 2PL exactly.

python -m benchmarks.item_fit
"""

import numpy as np

from vocabgen.analysis.ability import wle
from vocabgen.analysis.item_fit import item_fit
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.marginal import fit

RUNS = 20


def rejected(rng: np.random.Generator, students: int, items: int) -> float:
    truth = ItemParameters(rng.lognormal(0, 0.3, items), rng.normal(size=items), np.zeros(items))
    scores = 1.0 * (rng.random((students, items)) < truth.probability(rng.normal(size=students)))
    model = fit(scores, "2pl")
    tests = item_fit(scores, model, wle(scores, model).estimate, 2)
    return float((tests.p_likelihood_ratio < 0.05).mean())


if __name__ == "__main__":
    generator = np.random.default_rng(1)
    for size in ((200, 20), (200, 60), (1000, 20), (1000, 60)):
        share = np.mean([rejected(generator, *size) for _ in range(RUNS)])
        print(f"{size[0]} students, {size[1]} items: {share:.0%} rejected at the 5% level")
