import numpy as np
import pytest

from benchmarks.verdicts import FLAT, ITEMS, MISKEYED, WITH_DEAD, judged, simulate
from vocabgen.analysis.keys import PRIOR, key_chances, wrong_key_chance
from vocabgen.analysis.scoring import Rule
from vocabgen.analysis.verdicts import Verdict, by_ability, judge, rest_scores

RULES = [Rule(4, (0,))] * ITEMS


def test_with_no_answers_the_chances_are_the_prior():
    assert key_chances(np.zeros((4, 1)), np.zeros(1))[0] == pytest.approx(1 - PRIOR)
    assert wrong_key_chance(np.zeros((2, 1)), np.zeros(1)) == pytest.approx(PRIOR)


@pytest.mark.parametrize("options", [True, False])
def test_planted_faults_are_found_and_sound_keys_left_alone(options):
    rng, hits, alarms = np.random.default_rng(0), np.zeros(3), 0
    for _ in range(10):
        choices, _ = simulate(rng, 400, faults=True)
        found = judged(choices, [Rule(4, (1,)), *RULES[1:]], options)
        doubted = found[MISKEYED]
        hits += [
            doubted.verdicts == (Verdict.WRONG_KEY,)
            and doubted.better_key == (0 if options else None),
            found[FLAT].verdicts[0] is Verdict.MISFIT,
            found[WITH_DEAD].dead[:1] == ((1,) if options else ()),
        ]
        alarms += sum(Verdict.WRONG_KEY in each.verdicts for each in found[3:])
    assert (hits >= 7).all()
    assert alarms <= 1


@pytest.mark.parametrize(
    ("students", "right", "verdict"),
    [
        (9, 9, "too-few-answers"),
        (25, 23, "keep"),
        (25, 24, "too-easy"),
        (200, 178, "keep"),
        (200, 180, "too-easy"),
        (25, 5, "keep"),
        (25, 4, "too-hard"),
        (200, 50, "too-hard"),
    ],
)
def test_a_small_class_needs_a_plainer_fault(students, right, verdict):
    rest = np.arange(students, dtype=float)[:, None]
    assert judge((rest >= students - right) * 1.0, rest)[0].verdicts == (verdict,)


def test_an_item_scored_in_reverse_is_doubted():
    scores = (simulate(np.random.default_rng(2), 300, faults=False)[0] == 0) * 1.0
    scores[:, 4] = 1 - scores[:, 4]
    found = judge(scores, rest_scores(scores))
    assert [n for n, each in enumerate(found) if Verdict.WRONG_KEY in each.verdicts] == [4]


def test_groups_share_ties_and_keep_the_mean():
    rng = np.random.default_rng(1)
    marks, rest, order = rng.random((2, 26)), rng.integers(0, 4, 26) * 1.0, rng.permutation(26)
    shares = by_ability(marks, rest, 3)
    assert shares == pytest.approx(by_ability(marks[:, order], rest[order], 3))
    assert shares.mean(axis=1) == pytest.approx(marks.mean(axis=1))
    assert by_ability(np.array([[0.0, 1, 1, 0]]), np.array([1.0, 4, 3, 2]), 2).tolist() == [[0, 1]]
