import numpy as np
import pytest
from scipy.stats import binom, poisson

from benchmarks.forensics import honest_class
from vocabgen.analysis import screening
from vocabgen.analysis.copying import copying_indices, iso_contour
from vocabgen.analysis.counting import at_least
from vocabgen.analysis.effort import response_time_effort
from vocabgen.analysis.nominal import option_marks
from vocabgen.analysis.responses import NOT_SHOWN, OMITTED, NotEstimable
from vocabgen.analysis.scoring import Rule, score
from vocabgen.analysis.screening import option_chances, screen
from vocabgen.errors import InputError


def pilot(students=30, items=40, forms=1, seed=0):
    return honest_class(np.random.default_rng(seed), students, items, forms)


def test_honest_classes_are_rarely_flagged():
    assert sum(len(screen(*pilot(25, 20, seed=seed)).p) > 0 for seed in range(40)) <= 2


def test_a_copier_is_flagged_once_in_a_class_with_several_forms():
    choices, rules = pilot(45, 60, forms=3)
    choices[9], choices[44] = choices[3], OMITTED
    found = screen(choices, rules)
    assert found.pairs.tolist() == [[3, 9]] and found.p[0] < 0.001
    assert found.matches[0] == found.shared[0] == (choices[3] >= 0).sum() > found.expected[0]
    assert found.unscreened.tolist() == [44] and found.pairs_tested == 44 * 43 // 2


def test_shared_blanks_and_perfect_scores_are_no_reason_to_flag():
    choices, rules = pilot()
    choices[:2], choices[2:4, 10:] = [rule.keys[0] for rule in rules], OMITTED
    assert not screen(choices, rules).pairs.size


@pytest.mark.parametrize("alpha", [0.2, 0.01])
def test_blocks_and_the_shortcut_lose_no_pair(alpha, monkeypatch):
    monkeypatch.setattr(screening, "BLOCK", 1500)
    choices, rules = pilot(100, 16)
    chosen, keys = option_marks(choices, rules)
    chance = np.einsum("civ,siv->csi", option_chances(chosen, keys), chosen).reshape(-1, 16)
    matches = np.einsum("civ,siv->cs", 1 * chosen, chosen).ravel()
    p = at_least(matches, chance).reshape(100, 100)
    wanted = np.argwhere(np.triu(2 * np.minimum(p, p.T) <= alpha, 1)).tolist()
    assert (
        wanted
        and sorted(screen(choices, rules, alpha=alpha, corrected=False).pairs.tolist()) == wanted
    )


def test_too_little_to_screen_is_refused():
    with pytest.raises(NotEstimable, match="10 students"):
        screen(*pilot(students=6))
    with pytest.raises(NotEstimable, match="same items"):
        screen(*pilot(items=6))


def test_every_index_tells_a_copier_from_an_honest_pair():
    choices, rules = pilot(200, 60)
    source = np.argsort(score(choices[2:], rules).sum(axis=1))[60] + 2
    choices[0, :50] = choices[source, :50]
    found = copying_indices(choices, rules, [(0, source), (1, source)])
    for index in (found.g2, found.omega, found.z):
        assert index[0] > 3.09 > index[1]
    for p in (found.gbt, found.k, found.k1, found.k2, found.s1, found.s2):
        assert p[0] < 0.01 < p[1]


def test_indices_on_a_class_small_enough_to_work_out():
    rows = [[1, 1, 1, 0], [1, 1, 0, 0], [2, 0, 0, 1], [1, 0, 0, 0], [0, 0, 0, 0]]
    choices, rules = np.array(rows, np.int16), [Rule(3, (0,))] * 4
    found = copying_indices(choices, rules, [(1, 0), (0, 4)], np.full((5, 4, 3), 1 / 3))
    # Those with 0, 1 and 2 errors share a mean of 0, 1 and 1 of the source's three.
    assert found.k[0] == pytest.approx(binom.sf(1, 3, 1 / 3))
    assert found.k1[0] == pytest.approx(binom.sf(1, 3, 7 / 18))
    assert found.k2[0] == pytest.approx(found.k[0])
    ratio = (1 + 13**0.5) / 2
    rate = 2 * ratio**2 / (1 + ratio + ratio**2)
    assert found.s1[0] == pytest.approx(poisson.pmf([2, 3], rate).sum())
    assert found.omega[0] == pytest.approx((3 - 4 / 3) / (8 / 9) ** 0.5)
    right = np.array([0.2, 0.6, 0.8, 0.8]) * 2 / 2.4
    assert found.g2_expected[0] == pytest.approx((1 - right[:3]) @ [0.75, 1, 1] + right[3])
    assert found.undefined == dict.fromkeys(
        [(1, name) for name in ("k", "k1", "k2", "s1", "s2")], "the source has no wrong answers"
    )


def test_undefined_indices_say_why():
    choices, rules = pilot()
    choices[0], choices[1, :20], choices[2, 20:] = [r.keys[0] for r in rules], NOT_SHOWN, OMITTED
    found = copying_indices(choices, rules, [(0, 3), (1, 2)])
    assert np.isnan(found.g2[0]) and "no doubt" in found.undefined[0, "g2"]
    assert np.isnan(found.omega[1]) and "no item in common" in found.undefined[1, "omega"]
    with pytest.raises(InputError, match="two different"):
        copying_indices(choices, rules, [(3, 3)])


def test_iso_contours_sum_to_the_score():
    facility = np.r_[np.random.default_rng(0).uniform(0.02, 0.98, 20), 0, 1]
    for total in range(1, 22):
        assert iso_contour(facility, total)[1].sum() == pytest.approx(total)


def test_effort_counts_timed_items_and_a_tie_as_effort():
    seconds = np.array([[5, 4.9, 30], [np.nan, 1, 9], [np.nan] * 3])
    found = response_time_effort(seconds, 5)
    assert found.effort == pytest.approx([2 / 3, 1 / 2, np.nan], nan_ok=True)
    assert found.timed.tolist() == [3, 2, 0]
    usual = response_time_effort(np.array([[20, 300], [20, 300], [1, 15.0]]))
    assert usual.thresholds.tolist() == [2, 10] and usual.effort.tolist() == [1, 1, 0.5]
    with pytest.raises(NotEstimable, match="no answer has a time"):
        response_time_effort(seconds[2:])
