"""However few or odd the answers, an analysis refuses in words or names each NaN that it gives."""

import numpy as np
import pytest

from tests.analysis.rasch_students import answers
from vocabgen.analysis.classical import classical
from vocabgen.analysis.interaction import interaction
from vocabgen.analysis.invariance import compare_groups, score_split
from vocabgen.analysis.lltm import agreement, lltm
from vocabgen.analysis.lower_bound import greatest_lower_bound
from vocabgen.analysis.mean_squares import mean_squares
from vocabgen.analysis.random_lltm import random_lltm
from vocabgen.analysis.rasch import rasch
from vocabgen.analysis.responses import NotEstimable
from vocabgen.analysis.tetrachoric import principal_components, tetrachorics

pytestmark = pytest.mark.filterwarnings("error")


def scant(count):
    rng = np.random.default_rng(0)
    yield from (np.empty((0, 3)), np.empty((3, 0)), np.full((3, 3), np.nan), np.tri(6))
    for seed in range(count):
        students, items = rng.choice([1, 2, 3, 6, 12, 40]), rng.choice([1, 2, 3, 5, 9])
        length = rng.choice([0, 0, 0, 2, 4])
        yield answers(seed, students, rng.normal(0, rng.choice([0.5, 3]), items), length)


def feature(scores):
    return np.arange(float(scores.shape[1]))[:, None] % 3


# Each gives the items that it names, and its arrays with one column an item.
ANALYSES = {
    "classical": lambda x: ((r := classical(x)).undefined, [r.rit, r.rir, r.alpha_if_dropped]),
    "bound": lambda x: ({}, [[greatest_lower_bound(x)]]),
    "components": lambda x: ((r := principal_components(tetrachorics(x))).left_out, r.loadings.T),
    "rasch": lambda x: ((r := rasch(x)).left_out, [r.difficulty, r.se]),
    "squares": lambda x: ((r := mean_squares(x, rasch(x))).left_out, [r.infit, r.outfit]),
    "split": lambda x: ((r := compare_groups(x, score_split(x))).left_out, [r.wald_p_holm]),
    "interaction": lambda x: ((r := interaction(x)).left_out, [r.fit, r.difficulty]),
    "lltm": lambda x: ({}, [lltm(x, feature(x)).se]),
    "random": lambda x: ({}, [random_lltm(x, feature(x)).p]),
    "cook": lambda x: ((r := agreement(rasch(x), feature(x)[:, 0])).left_out, [r.cooks_distance]),
}


@pytest.mark.parametrize("name", ANALYSES)
def test_every_nan_is_named(name):
    fitted = 0
    for scores in scant(120):
        try:
            named, arrays = ANALYSES[name](scores)
        except NotEstimable:
            continue
        fitted += 1
        assert set(np.flatnonzero(~np.isfinite(arrays).all(axis=0))) == set(named)
    assert fitted
