import subprocess
import sys

import numpy as np
import pytest
from scipy.integrate import quad

from vocabgen.analysis import ability
from vocabgen.analysis.ability import StudentNote
from vocabgen.analysis.item_fit import item_fit
from vocabgen.analysis.logistic import ItemParameters

RNG = np.random.default_rng(0)
ITEMS = ItemParameters(RNG.uniform(0.8, 2, 40), RNG.normal(size=40), np.full(40, 0.15))
TRUE = RNG.normal(size=600)
SCORES = 1.0 * (RNG.random((600, 40)) < ITEMS.probability(TRUE))
ESTIMATORS = [ability.ml, ability.wle, ability.bayes_mode, ability.eap]


def test_equal_rasch_items_give_the_closed_forms():
    items, scores = ItemParameters.rasch(np.full(10, 0.5)), np.tri(11, 10, -1)
    right = np.arange(11)
    warm = 0.5 + np.log((right + 0.5) / (10.5 - right))
    assert ability.wle(scores, items).estimate == pytest.approx(warm, abs=1e-7)
    found, right = ability.ml(scores, items), right[1:-1]
    assert found.estimate[1:-1] == pytest.approx(0.5 + np.log(right / (10 - right)), abs=1e-7)
    assert found.se[1:-1] == pytest.approx(np.sqrt(10 / (right * (10 - right))))
    assert np.isnan(found.estimate[[0, 10]]).all()
    assert found.notes == {0: StudentNote.ALL_WRONG, 10: StudentNote.ALL_RIGHT}


def test_eap_and_mode_of_one_student_agree_with_the_posterior():
    def density(at):
        chance = ITEMS.probability(at)
        return np.where(SCORES[0], chance, 1 - chance).prod() * np.exp(-((at - 1) ** 2) / 8)

    moments = [quad(lambda at, k=k: at**k * density(at), -8, 8, epsabs=0)[0] for k in (0, 1)]
    mean = ability.eap(SCORES[0], ITEMS, (1, 2)).estimate[0]
    assert mean == pytest.approx(moments[1] / moments[0], abs=1e-5)
    mode = ability.bayes_mode(SCORES[0], ITEMS, (1, 2)).estimate[0]
    assert density(mode) > max(density(mode - 1e-4), density(mode + 1e-4))


def test_ml_finds_the_highest_of_the_3pl_peaks():
    items = ItemParameters(np.full(6, 3.0), np.array([-2, -2, 0, 2, 2, 2.0]), np.full(6, 0.2))
    scores = 1.0 * (np.arange(64)[:, None] >> np.arange(6) & 1)
    nodes = np.linspace(-12, 12, 4801)
    right, wrong = items.log_probabilities(nodes)
    best = nodes[(scores @ right.T + (1 - scores) @ wrong.T).argmax(axis=1)]
    found = ability.ml(scores, items)
    finite = np.isfinite(found.estimate)
    assert finite.sum() > 30 and np.abs(best[~finite]).min() > 10
    assert found.estimate[finite] == pytest.approx(best[finite], abs=0.01)
    assert StudentNote.NO_MAXIMUM in found.notes.values()


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_unseen_and_unknown_items_are_left_out(estimator):
    difficulty = np.r_[np.nan, ITEMS.difficulty[1:]]
    scores = SCORES[:5].copy()
    scores[:, 30:] = scores[4] = np.nan
    found = estimator(scores, ItemParameters(ITEMS.discrimination, difficulty, ITEMS.guessing))
    alone = estimator(SCORES[:4, 1:30], ITEMS.take(np.arange(1, 30)))
    assert found.estimate[:4] == pytest.approx(alone.estimate, nan_ok=True)
    assert found.notes[4] is StudentNote.NO_ANSWERS


def test_eap_with_no_answers_yet_is_the_prior():
    found = ability.eap(np.empty(0), ItemParameters.rasch([]), (0.5, 2))
    assert (found.estimate[0], found.se[0]) == pytest.approx((0.5, 2))


def test_plausible_values_restore_the_spread_that_eap_shrinks():
    short, scores = ITEMS.take(np.arange(5)), SCORES[:, :5]
    values = ability.plausible_values(scores, short, seed=3)
    assert ability.eap(scores, short).estimate.std() < 0.8
    assert values.shape == (600, 5) and values.std() == pytest.approx(1, abs=0.06)
    assert np.array_equal(values, ability.plausible_values(scores, short, seed=3))


def test_a_student_who_solves_only_the_hard_items_misfits():
    lz = ability.person_fit(np.vstack([ITEMS.difficulty > -0.5, SCORES]), ITEMS).lz
    assert lz[0] < -3 and abs(lz[1:].mean()) < 0.4


def test_item_fit_singles_out_a_reversed_item_and_names_an_unseen_one():
    scores = SCORES.copy()
    scores[:, 0], scores[:, 1], scores[:300, 2] = 1 - scores[:, 0], np.nan, np.nan
    found = item_fit(scores, ITEMS, TRUE, 0)
    assert list(found.notes) == [1] and found.counts[:, 2].sum() == 300
    for p in (found.p_chi_square, found.p_likelihood_ratio):
        assert p[0] < 1e-10 and 0.3 < p[2:].mean() < 0.7


def test_item_fit_never_parts_equal_rasch_scores():
    items = ItemParameters.rasch(ITEMS.difficulty)
    counts = item_fit(SCORES, items, ability.wle(SCORES, items).estimate, 1).counts[:, 0]
    assert set(counts.cumsum()) <= set(np.bincount(SCORES.sum(axis=1).astype(int)).cumsum())


def test_abilities_import_without_scipy():
    code = "import sys, vocabgen.analysis.ability; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
