import numpy as np
import pytest

from vocabgen.analysis import ascent, curves
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.logistic_likelihood import Likelihood
from vocabgen.analysis.marginal import fit
from vocabgen.analysis.quadrature import Quadrature
from vocabgen.analysis.responses import NotEstimable, Reason

TRUTH = ItemParameters(np.tile([0.8, 1.2, 1.7], 4), np.linspace(-1.5, 1.5, 12), np.zeros(12))
GUESSED = ItemParameters(TRUTH.discrimination, TRUTH.difficulty, np.full(12, 0.2))
ABILITY = np.linspace(-3, 3, 7)


def answers(items=TRUTH, students=1500, seed=0, sd=1.0):
    rng = np.random.default_rng(seed)
    chance = items.probability(rng.normal(0, sd, students))
    return 1.0 * (rng.random(chance.shape) < chance)


@pytest.mark.parametrize(("model", "truth"), [("2pl", TRUTH), ("3pl", GUESSED)])
def test_planted_values_are_recovered_within_their_errors(model, truth):
    found = fit(answers(truth, 3000), model)
    assert found.converged and found.linked and not found.notes
    assert np.all(np.abs(found.difficulty - truth.difficulty) < 3.5 * found.se_difficulty)
    assert np.all(
        np.abs(found.discrimination - truth.discrimination) < 3.5 * found.se_discrimination
    )
    assert found.se_difficulty.max() < 0.4


def test_rasch_and_the_1pl_are_one_model_on_two_scales():
    scores = answers(ItemParameters.rasch(TRUTH.difficulty), sd=2)
    rasch, onepl = fit(scores, "rasch"), fit(scores, "1pl")
    assert rasch.ability_sd == pytest.approx(2, abs=0.15)
    assert np.all(rasch.discrimination == 1) and np.all(rasch.se_discrimination == 0)
    assert rasch.loglik == pytest.approx(onepl.loglik)
    assert rasch.difficulty == pytest.approx(onepl.difficulty * onepl.discrimination)


@pytest.mark.parametrize(
    ("view", "shape"),
    [("point", (2, 12)), ("point", (3, 12)), ("with_guessing_prior", (3, 12))],
)
def test_derivatives_agree_with_differences(view, shape):
    rng = np.random.default_rng(1)
    shown = rng.random((200, 12)) < 0.8
    grid = Quadrature((answers(students=200) == 1) & shown, shown, 12)
    at, way = rng.uniform(0.1, 0.6, shape), rng.normal(size=shape)
    here, up, down = (getattr(Likelihood(grid, at + h * way), view)() for h in (0, 1e-6, -1e-6))
    assert (up.value - down.value) / 2e-6 == pytest.approx(here.gradient @ way.ravel(), rel=1e-5)
    bend = (down.gradient - up.gradient) / 2e-6
    assert here.curvature()[0] @ way.ravel() == pytest.approx(bend, abs=0.02)


def test_two_forms_with_five_shared_items_and_one_that_all_solved():
    scores = answers(ItemParameters.rasch(TRUTH.difficulty))
    scores[::2, :4] = scores[1::2, 9:] = np.nan
    scores[::17, 5] = np.nan
    scores = np.column_stack([scores, np.ones(1500), np.zeros(1500), np.full(1500, np.nan)])
    found = fit(scores, "rasch")
    assert found.converged and found.linked
    assert found.notes == {12: Reason.ALL_RIGHT, 13: Reason.ALL_WRONG, 14: Reason.NOT_SCORED}
    assert np.isnan(found.difficulty[12:]).all() and np.isnan(found.se_difficulty[12:]).all()
    assert found.difficulty[:12] == pytest.approx(TRUTH.difficulty, abs=0.3)


def test_unlinked_forms_are_named_and_fit_as_they_would_apart():
    scores = answers()
    scores[:750, :6] = scores[750:, 6:] = np.nan
    found, apart = fit(scores, "2pl"), fit(scores[750:, :6], "2pl")
    assert not found.linked and found.linked_sets.tolist() == [0] * 6 + [1] * 6
    assert found.difficulty[:6] == pytest.approx(apart.difficulty, abs=1e-3)


def test_a_slope_that_runs_away_is_not_converged():
    scores = answers(students=300)
    found = fit(np.column_stack([scores, scores[:, 5]]), "2pl")
    assert not found.converged
    assert found.notes == {5: Reason.ON_BOUND, 12: Reason.ON_BOUND}
    assert np.flatnonzero(np.isnan(found.se_difficulty)).tolist() == [5, 12]
    with pytest.raises(NotEstimable, match="did not converge"):
        curves.true_score_curve(found, ABILITY)


def test_guessing_at_zero_and_ability_without_spread_are_on_bounds():
    assert Reason.ON_BOUND in fit(answers(), "3pl", guessing_prior=False).notes.values()
    assert not fit(np.tile(np.eye(4), (10, 1)), "rasch").converged


def test_a_climb_cut_short_is_not_converged(monkeypatch):
    monkeypatch.setattr(ascent, "MAX_STEPS", 1)
    found = fit(answers(GUESSED), "3pl")
    assert not found.converged and Reason.UNSETTLED in found.notes.values()


@pytest.mark.parametrize("scores", [np.ones((9, 5)), np.eye(2), np.empty((0, 5))])
def test_too_little_data_is_refused(scores):
    with pytest.raises(NotEstimable, match="at least 3 items"):
        fit(scores, "2pl")


def test_bands_cover_the_true_curves_about_as_often_as_they_claim():
    chance, information = TRUTH.probability(ABILITY), TRUTH.information(ABILITY)
    truths = {
        curves.response_curves: chance,
        curves.information_curves: information,
        curves.true_score_curve: chance.sum(axis=1),
        curves.total_information_curve: information.sum(axis=1),
    }
    fits = [fit(answers(students=600, seed=seed), "2pl") for seed in range(40)]
    for draw, truth in truths.items():
        bands = [draw(found, ABILITY, level=0.8) for found in fits]
        assert 0.7 < np.mean([(b.lower < truth) & (truth < b.upper) for b in bands]) < 0.9


def test_bands_of_the_3pl_follow_the_numerical_delta_method():
    found = fit(answers(GUESSED), "3pl")
    at = np.array([found.discrimination, -found.discrimination * found.difficulty, found.guessing])
    for draw, method in (
        (curves.true_score_curve, "probability"),
        (curves.total_information_curve, "information"),
    ):
        moved = [
            getattr(ItemParameters(a, -d / a, c), method)(ABILITY).sum(axis=1)
            for a, d, c in at + 1e-7 * np.eye(36).reshape(36, 3, 12)
        ]
        band = draw(found, ABILITY)
        slopes = (moved - band.value) / 1e-7
        se = np.sqrt(np.diag(slopes.T @ found.covariance.reshape(36, 36) @ slopes))
        assert band.upper - band.value == pytest.approx(1.96 * se, rel=1e-3)


def test_the_curvature_is_right_when_it_is_summed_form_by_form():
    rng = np.random.default_rng(2)
    shown = np.arange(120) // 20 == np.arange(60)[:, None] % 6
    shown[:, :3] = True
    grid = Quadrature((rng.random(shown.shape) < 0.6) & shown, shown, 23)
    assert len(grid._forms) == 6
    at, way = rng.uniform(0.1, 0.6, (2, 120)), rng.normal(size=(2, 120))
    here, up, down = (Likelihood(grid, at + h * way).point() for h in (0, 1e-6, -1e-6))
    bend = (down.gradient - up.gradient) / 2e-6
    assert here.curvature()[0] @ way.ravel() == pytest.approx(bend, abs=1e-3)
