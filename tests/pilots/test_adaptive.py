import random

import numpy as np
import pytest

from vocabgen.analysis.logistic import ItemParameters, logistic
from vocabgen.analysis.uncertain import uncertain_rasch
from vocabgen.pilots.adaptive import Pool, Settings, estimate, next_item
from vocabgen.store.attempts import Step

SPREAD = np.linspace(-4, 4, 200)


def pool_of(items=None, targets=None, keys=None):
    items = items or ItemParameters.rasch(SPREAD)
    own = np.arange(len(items.difficulty))
    return Pool(items, own if targets is None else targets, -1 - own if keys is None else keys)


def sit(pool, ability, seed=0, spent=(), **design):
    settings, rng, steps = Settings(per_level=0.5, **design), random.Random(seed), []
    while (item := next_item(settings, pool, steps, spent, rng)) is not None:
        right = rng.random() < logistic(ability - pool.items.difficulty[item])
        steps.append(Step(item, score=float(right)))
    return [step.column for step in steps], estimate(settings, pool, steps)


def test_items_follow_the_student_and_the_error_is_the_real_one():
    abilities = np.linspace(-2, 2, 30)
    runs = [sit(pool_of(), ability, seed) for seed, ability in enumerate(abilities)]
    assert all(0.38 < found.error <= 0.4 and len(given) < 40 for given, found in runs)
    assert 0.25 < np.std([found.logits for _, found in runs] - abilities) < 0.55
    assert np.corrcoef([SPREAD[given[-1]] for given, _ in runs], abilities)[0, 1] > 0.85


def test_the_lengths_overrule_the_error():
    assert len(sit(pool_of(), 0, error=1, shortest=12)[0]) == 12
    assert len(sit(pool_of(), 0, error=0.1, longest=15)[0]) == 15


def test_it_starts_at_the_level_asked_for_but_not_always_with_one_item():
    firsts = {sit(pool_of(), 0, seed, level=8, shortest=1, longest=1)[0][0] for seed in range(20)}
    assert len(firsts) > 2
    assert SPREAD[list(firsts)] == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize("seed", range(3))
def test_no_target_comes_twice_even_if_that_ends_the_test(seed):
    targets = np.random.default_rng(seed).integers(0, 12, 200)
    given, _ = sit(pool_of(targets=targets), 0, seed, spent=range(0, 200, 2))
    assert sorted(targets[given]) == list(range(12))


def test_a_key_comes_twice_only_when_nothing_else_is_left():
    keys = 1000 + np.arange(200) % 6
    given, _ = sit(pool_of(keys=keys), 0, longest=10)
    assert (len(given), len(set(keys[given[:6]]))) == (10, 6)


def test_spent_items_wait_until_all_others_are_used():
    given, _ = sit(pool_of(), 0, spent=range(5, 200), longest=10)
    assert (len(given), sorted(given[:5])) == (10, [0, 1, 2, 3, 4])


def test_predicted_items_say_less_and_so_piloted_ones_are_preferred():
    sd = np.where(np.arange(200) % 2, 1.25, 0.3)
    given, _ = sit(pool_of(uncertain_rasch(SPREAD, sd)), 0, longest=10)
    assert (sd[given] == 0.3).all()
    rough = sit(pool_of(uncertain_rasch(SPREAD, np.full(200, 1.25))), 0, longest=10)[1]
    assert rough.error > sit(pool_of(), 0, longest=10)[1].error


@pytest.mark.parametrize("score", [0.0, 1.0])
def test_a_perfect_or_zero_score_has_an_ability(score):
    steps = [Step(n, score=score) for n in range(80, 120)]
    found = estimate(Settings(per_level=0.5), pool_of(), steps)
    assert 3 < found.logits * (2 * score - 1) < 5
    assert 0.5 < found.error < 1
