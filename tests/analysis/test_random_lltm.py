import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, log_expit, logsumexp
from scipy.stats import norm

from tests.analysis.rasch_students import answers, in_two_forms
from vocabgen.analysis.lltm import lltm
from vocabgen.analysis.random_effects import Crossed
from vocabgen.analysis.random_lltm import Effects, random_lltm
from vocabgen.analysis.responses import NotEstimable


@pytest.mark.parametrize(("students", "items", "length"), [(12, 5, 4), (5, 12, 9), (70, 22, 2)])
def test_laplace_matches_the_plain_formula_and_its_own_differences(students, items, length):
    scores = answers(1, students, np.zeros(items), length)
    at, model = np.r_[np.linspace(-1, 1, items), 1.2, 0.6], Crossed(scores)
    found = model.laplace(at[:-2], at[-2:])
    student, item = np.nonzero(~np.isnan(scores))
    design = np.c_[1.2 * np.eye(students)[student], 0.6 * np.eye(items)[item]]
    chance, right = expit(at[item] + design @ model.modes), scores[student, item]
    assert_allclose((right - chance) @ design, model.modes, atol=1e-8)
    curvature = design.T * chance * (1 - chance) @ design + np.eye(students + items)
    height = np.log(np.where(right, chance, 1 - chance)).sum() - model.modes @ model.modes / 2
    assert found.loglik == pytest.approx(height - np.linalg.slogdet(curvature)[1] / 2)

    def loglik(at):
        return model.laplace(at[:-2], at[-2:]).loglik

    slopes = [(loglik(at + step) - loglik(at - step)) / 2e-3 for step in 1e-3 * np.eye(len(at))]
    assert_allclose(np.r_[found.by_easiness, found.by_sd], slopes, atol=1e-4)


def test_quadrature_matches_a_fine_grid():
    features = np.linspace(-1, 1, 6)[:, None]
    scores = answers(2, 80, features[:, 0])
    fit = random_lltm(scores, features, Effects.STUDENTS_BY_QUADRATURE)
    grid = np.linspace(-8, 8, 801)
    logits = np.sqrt(fit.student_variance) * grid - fit.difficulty[:, None]
    terms = scores @ log_expit(logits) + (1 - scores) @ log_expit(-logits) + norm.logpdf(grid)
    assert fit.loglik == pytest.approx((logsumexp(terms, axis=1) + np.log(0.02)).sum(), abs=1e-5)


def test_planted_values_come_back_from_sparse_answers():
    rng = np.random.default_rng(3)
    features, residual = rng.normal(3, 1, (200, 2)), rng.normal(0, 0.7, 200)
    scores = answers(4, 400, features @ [0.6, 0] - 2 + residual, length=25)
    scores[0], scores[:, 0] = np.nan, np.nan
    fit = random_lltm(scores, features)
    assert (np.abs(fit.weight - [0.6, 0]) < 3 * fit.se).all() and fit.p[0] < 1e-6
    assert abs(fit.intercept + 2) < 3 * fit.intercept_se
    assert_allclose([fit.student_variance, fit.item_variance], [1, 0.49], atol=0.2)
    assert np.corrcoef(fit.residual, residual)[0, 1] > 0.8 and fit.residual[0] == 0


def test_it_holds_its_level_on_unlinked_forms_where_the_fixed_one_does_not():
    feature, fixed, random = np.arange(16.0)[:, None] % 2, 0, 0
    for seed in range(40):
        difficulty = np.random.default_rng([seed, 1]).normal(0, 0.8, 16)
        scores = in_two_forms(answers(seed, 150, difficulty), shared=0)
        fit, naive = random_lltm(scores, feature), lltm(scores, feature)
        assert (fit.p[0] < 0.05) == (fit.interval[0].prod() > 0)
        random += fit.p[0] < 0.05
        fixed += abs(naive.weight[0]) > 1.96 * naive.se[0]
    # At a true 5%, more than 6 of 40 has a chance of 0.3%.
    assert random <= 6 and fixed >= 14


def test_an_item_variance_of_zero_is_an_ordinary_result():
    half = answers(5, 60, np.zeros(4))
    scores, feature = np.vstack([half, half[:, [1, 0, 3, 2]]]), np.array([[0.0], [0], [1], [1]])
    fit, plain = random_lltm(scores, feature), random_lltm(scores, feature, Effects.STUDENTS)
    assert fit.item_variance < 1e-8
    assert_allclose(fit.se, plain.se, rtol=1e-3)


@pytest.mark.parametrize("effects", Effects)
def test_an_infinite_weight_is_refused(effects):
    scores, feature = answers(6, 40, np.zeros(8)), np.arange(8.0)[:, None] % 2
    scores[:, 1::2] = 1
    with pytest.raises(NotEstimable) as error:
        random_lltm(scores, feature, effects)
    assert error.value.code == "not-converged"
