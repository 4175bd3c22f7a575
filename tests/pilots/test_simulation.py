import numpy as np
import pytest
from pydantic import ValidationError

from benchmarks.pilot_simulation import STUDENTS, blank_forms, pilots
from vocabgen.analysis.power import Scenario
from vocabgen.analysis.responses import NOT_SHOWN
from vocabgen.pilots.layout import Design
from vocabgen.pilots.simulation import simulate


def test_students_answer_their_own_form_and_a_seed_repeats_them():
    forms = blank_forms(Design(targets=24, anchors=2), 0)
    results, again = (simulate("Trial", forms, 30, Scenario(), seed=2) for _ in range(2))
    assert results.simulated
    assert np.array_equal(results.choices, again.choices)
    for student, choices in zip(results.students, results.choices, strict=True):
        seen = {results.columns[n].name for n in np.flatnonzero(choices != NOT_SHOWN)}
        assert seen == {item.id for item in forms[student.form]}
    shown = results.choices != NOT_SHOWN
    assert np.array_equal(results.scores, np.where(shown, results.choices == 1, np.nan), True)
    assert set(results.choices[shown]) == {0, 1, 2, 3}
    assert np.array_equal(results.seconds > 0, shown)


def test_effects_and_spreads_come_out_on_the_share_scale():
    scenario = Scenario(mean=0.65, rpd=0, dwd=-0.3, target_sd=0.15, item_sd=0.1, student_sd=0.08)
    # One pilot's estimates err by up to 0.01, so several are averaged.
    fits = pilots(Design(kind="counterbalanced", targets=200), scenario, range(6))
    effects = np.mean([[factor.effect for factor in fit.factors.values()] for fit in fits], axis=0)
    assert effects == pytest.approx(scenario.effects, abs=0.015)
    spreads = np.mean([list(dict(fit.spread).values()) for fit in fits], axis=0)
    assert spreads == pytest.approx([0.08, 0.15, 0.1], abs=0.015)


@pytest.mark.parametrize("kind", ["paper", "counterbalanced"])
def test_the_power_formulas_error_is_that_of_simulated_pilots(kind):
    design = Design(kind=kind)
    effects = [f for fit in pilots(design, Scenario(), range(15)) for f in fit.factors.values()]
    errors = [abs(effect.effect) / np.sqrt(effect.F) for effect in effects]
    expected = design.power(STUDENTS, Scenario()).standard_error
    assert np.mean(errors) == pytest.approx(expected, rel=0.06)


@pytest.mark.parametrize("fields", [{"mean": 0.95}, {"target_sd": 0.4}])
def test_an_impossible_scenario_is_refused(fields):
    with pytest.raises(ValidationError, match="share"):
        Scenario(**fields)
