import numpy as np
import pytest

from vocabgen.analysis.calibration import Answers, Prior, calibrate
from vocabgen.analysis.logistic import logistic, normal_grid
from vocabgen.analysis.uncertain import uncertain_rasch

PRIOR = Prior(np.array([0.3, 0.2]), np.diag([0.04, 0.04]), 1.2)


def classes(difficulty, means, students, rng):
    """Each class answers its own equal share of the items."""
    length = len(difficulty) // len(means)
    group = np.repeat(np.arange(len(means)), students)
    student = np.repeat(np.arange(len(group)), length)
    item = group[student] * length + np.tile(np.arange(length), len(group))
    chance = logistic(rng.normal(np.array(means)[group], 0.8)[student] - difficulty[item])
    return Answers(student, item, (rng.random(len(item)) < chance) * 1.0, group)


@pytest.mark.parametrize("seed", range(3))
def test_planted_effects_are_found_though_abler_classes_got_harder_items(seed):
    rng = np.random.default_rng(seed)
    features = np.c_[np.repeat([-3, -1, 1, 3], 60), np.zeros(240)] + rng.normal(0, 1.2, (240, 2))
    true = features @ [0.7, -0.2] + rng.normal(0, 0.5, 240)
    found = calibrate(classes(true, [-2, 0, 1, 3], 40, rng), features, PRIOR)
    assert found.weights == pytest.approx([0.7, -0.2], abs=0.1)
    assert found.item_sd == pytest.approx(0.5, abs=0.17)
    assert np.mean(abs(found.difficulty - true) < 1.96 * found.se) > 0.88
    assert np.std(found.difficulty - true) < 0.4


def test_a_few_answers_move_the_weights_a_little():
    rng = np.random.default_rng(0)
    features = rng.normal(0, 1, (4, 2))
    found = calibrate(classes(features @ [-1, -1], [0], 5, rng), features, PRIOR)
    assert 0 < abs(found.weights - PRIOR.weights).max() < 0.15
    assert (found.covariance.diagonal() < 0.04).all()
    assert (found.covariance.diagonal() > 0.03).all()


def test_one_item_alone_says_nothing_of_its_difficulty():
    found = calibrate(
        classes(np.array([3.0]), [0], 300, np.random.default_rng(0)), np.ones((1, 2)), PRIOR
    )
    assert found.difficulty == pytest.approx([0.5], abs=0.1)
    assert found.se == pytest.approx([1.2], abs=0.05)


@pytest.mark.parametrize("right", [0.0, 1.0])
def test_a_class_that_is_all_right_or_all_wrong_teaches_little(right):
    rng = np.random.default_rng(0)
    answers = classes(np.zeros(10), [0], 20, rng)._replace(right=np.full(200, right))
    found = calibrate(answers, rng.normal(0, 1, (10, 2)), PRIOR)
    assert found.weights == pytest.approx(PRIOR.weights, abs=0.05)


def test_an_uncertain_item_has_the_mean_curve_of_those_that_it_might_be():
    nodes, weights = normal_grid()
    abilities = np.linspace(-4, 4, 17)
    mean = logistic(abilities[:, None] - 0.5 - 1.3 * nodes) @ weights
    curve = uncertain_rasch(np.array([0.5]), np.array([1.3])).probability(abilities)
    assert curve[:, 0] == pytest.approx(mean, abs=0.01)
