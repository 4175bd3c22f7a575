from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from vocabgen.analysis.power import Scenario
from vocabgen.errors import InputError
from vocabgen.pilots.layout import Design, deal, lay_out

POS = ["n"] * 61 + ["v"] * 34 + ["a"] * 20 + ["r"] * 5


def gap(counts):
    return max(counts) - min(counts)


@pytest.mark.parametrize("count", [3, 5])
def test_the_papers_forms_are_balanced(count):
    forms = lay_out(Design(forms=count), POS, seed=1)
    slots = [slot for form in forms for slot in form]
    assert sorted(slot.target for slot in slots) == list(range(120))
    for form in forms:
        assert list(Counter(slot.profile for slot in form).values()) == [15 // count] * 8
    for pos in "nva":
        assert gap(Counter(s.profile for s in slots if POS[s.target] == pos).values()) <= 1
        assert gap([sum(POS[s.target] == pos for s in form) for form in forms]) <= 2


def test_an_even_number_of_forms_still_gives_each_every_profile():
    for form in lay_out(Design(targets=96, forms=4), POS[:96], seed=1):
        assert list(Counter(slot.profile for slot in form).values()) == [3] * 8


def test_the_seed_draws_the_profiles():
    first, again, other = (lay_out(Design(), POS, seed) for seed in (1, 1, 2))
    assert first == again
    assert len({s for form in first for s in form} & {s for form in other for s in form}) < 40


@pytest.mark.parametrize("count", [8, 16])
def test_counterbalancing_gives_every_target_every_profile_once(count):
    design = Design(kind="counterbalanced", targets=48, forms=count, anchors=8)
    forms = lay_out(design, POS[30:86], seed=3)
    made = Counter(slot for form in forms for slot in form)
    assert len(made) == design.items == 48 * 8 + 8
    assert all(times == (count if slot.anchor else 1) for slot, times in made.items())
    for form in forms:
        assert len({slot.target for slot in form}) == len(form) == design.form_length
        assert gap(Counter(slot.profile for slot in form).values()) == 0


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [
        ({"kind": "counterbalanced", "forms": 3}, "multiple of 8"),
        ({"targets": 16, "forms": 3}, "all eight profiles"),
        ({"kind": "counterbalanced", "targets": 500}, "limit"),
    ],
)
def test_sizes_that_cannot_work_are_refused(sizes, cause):
    with pytest.raises(ValidationError, match=cause):
        Design(**sizes)


def test_groups_match_on_the_outside_score():
    scores = np.random.default_rng(0).normal(590, 150, 86)
    groups = np.array(deal([*scores, None, None], 3, seed=5))[:86]
    assert gap([scores[groups == n].mean() for n in range(3)]) < 2
    assert gap([scores[groups == n].std() for n in range(3)]) < 20


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.none() | st.integers(10, 990), max_size=30), st.integers(1, 8))
def test_groups_differ_in_size_by_one_at_most(scores, count):
    groups = deal(scores, count, seed=0)
    assert len(groups) == len(scores)
    assert gap(np.bincount(np.array(groups, dtype=int), minlength=count)) <= 1


def test_more_students_hardly_help_the_papers_design_but_counterbalancing_does():
    def power(design, students):
        return design.power(students, Scenario()).factors["SIM"]

    assert power(Design(), 88) == pytest.approx(0.42, abs=0.01)
    assert power(Design(), 5000) < 0.46
    assert power(Design(kind="counterbalanced"), 88) > 0.88
    assert Design().power(88, Scenario(sim=0)).factors["SIM"] == pytest.approx(0.05)
    smallest = Design().power(88, Scenario()).detectable
    # A larger effect leaves a little less variance in the answers.
    found = Design().power(88, Scenario(sim=smallest)).factors["SIM"]
    assert found == pytest.approx(0.8, abs=0.002)
    with pytest.raises(InputError, match="at least 3"):
        Design().power(2, Scenario())
