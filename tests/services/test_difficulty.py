"""Predicted difficulty, and its refit from sittings."""

import json
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from vocabgen.analysis.logistic import logistic
from vocabgen.cli.commands.difficulty import difficulty as command
from vocabgen.errors import InputError
from vocabgen.generation.difficulty import key_level, start
from vocabgen.generation.editing import Change, Swap
from vocabgen.items import Request
from vocabgen.lexicon.levels import default_levels
from vocabgen.pilots.item_analysis.request import Correction
from vocabgen.pilots.results import Column, Results, Student
from vocabgen.services import bank, editor, predicting, refitting, sitting_analysis, sittings
from vocabgen.services.generating import generate

pytestmark = pytest.mark.usefixtures("fresh_home")

TEXT = "Clean water was scarce that summer, and the farmers had to sell many of their animals."


@pytest.fixture(scope="module")
def item():
    return generate(Request(text=TEXT, words=["scarce"], seed=1)).items[0]


def logits(item, **measures):
    changed = item.model_copy(update={"measures": item.measures.model_copy(update=measures)})
    return predicting.predicted(changed, default_levels()).predicted_difficulty.logits


def pilot(item, per_level=0.9, students=30, simulated=False):
    """Results in which only the target's level matters."""
    rng, levels = np.random.default_rng(1), np.arange(48) % 8 + 1
    items = [
        item.model_copy(update={"id": f"i{n}", "stem": f"Stem {n}", "level": int(level)})
        for n, level in enumerate(levels)
    ]
    chances = logistic(rng.normal(1, 0.8, (students, 1)) - per_level * (levels - 4))
    return Results(
        "Pilot",
        [Student(f"Student {n}") for n in range(students)],
        [Column(i.id, tuple(i.options), i.answer, i) for i in items],
        (rng.random(chances.shape) < chances) * 1.0,
        simulated=simulated,
    )


def test_each_factor_adds_as_in_the_paper_with_the_distractors_first(item):
    grade = logits(item, fk_grade=13) - logits(item, fk_grade=5)
    near = logits(item, similarity=0.28) - logits(item, similarity=0.04)
    rare = logits(item, distractor_level=5.3) - logits(item, distractor_level=1.8)
    assert 0 < grade < near < rare < 1
    assert logits(item.model_copy(update={"level": 8})) > logits(item) + 1


def test_a_generated_item_has_its_prediction_as_it_is_handed_over():
    handed = []
    (made,) = generate(Request(text=TEXT, words=["scarce"], seed=1), on_item=handed.append).items
    assert (handed, made.predicted_difficulty.logits) == ([made], logits(made))


def test_a_key_that_disagrees_with_its_target_keeps_its_level(item):
    noun = {"pos": "n", "options": ["houses", "b", "c", "d"], "answer": 0}
    assert key_level(item.model_copy(update=noun)) == 1


def test_odd_measures_give_no_odd_prediction(item):
    assert logits(item, fk_grade=None) == logits(item, fk_grade=start().typical[-1])
    assert logits(item, fk_grade=400) == logits(item, fk_grade=18)


def test_predicting_needs_neither_scipy_nor_a_database(item, fresh_home):
    code = (
        "import sys; from vocabgen.services import predicting; from vocabgen.items import Item;"
        "from vocabgen.lexicon.levels import default_levels;"
        "predicting.predicted(Item.model_validate_json(sys.argv[1]), default_levels());"
        "print({'scipy', 'sqlalchemy'} & set(sys.modules))"
    )
    said = subprocess.check_output([sys.executable, "-c", code, item.model_dump_json()], text=True)
    assert (said.strip(), fresh_home.exists()) == ("set()", False)


def test_an_edit_keeps_the_prediction_true(item):
    before = editor.edit(item, Change(), remember=False).item
    swap = Swap(option=(item.answer + 1) % 4, word="ubiquitous")
    after = editor.edit(before, Change(swap=swap), remember=False).item
    assert after.predicted_difficulty.logits == logits(after) != logits(before)
    bank.add([before])
    stale = after.model_copy(update={"predicted_difficulty": before.predicted_difficulty})
    assert editor.save(item.id, 1, stale).item.predicted_difficulty == after.predicted_difficulty


def test_real_results_refit_it_and_deleting_them_undoes_that(item):
    results = pilot(item)
    first = predicting.predicted(item, default_levels()).predicted_difficulty
    sitting = sittings.record(results)
    model = refitting.describe()
    assert (model.sittings, model.items, model.answers) == (1, 48, 30 * 48)
    assert model.effects[0].now == pytest.approx(0.9, abs=0.15)
    # The similarity never varied, so nothing was learnt of it.
    assert model.effects[3].now == pytest.approx(model.effects[3].start, abs=0.02)
    later = predicting.predicted(item, default_levels()).predicted_difficulty
    assert (first.sittings, later.sittings) == (0, 1)
    assert later.sd < first.sd
    own, other = refitting.best_known([results.columns[0].item, item], predicting.current())
    assert (own.piloted, other.piloted) == (True, False)
    sittings.remove(sitting)
    assert predicting.current() == start()


@pytest.mark.parametrize("how", [{"simulated": True}, {"students": 4}])
def test_simulated_students_and_try_outs_teach_nothing(item, how):
    sittings.record(pilot(item, **how))
    with pytest.raises(InputError, match="No real sitting"):
        refitting.refit()
    assert predicting.current() == start()


def test_a_dropped_item_is_left_out(item):
    sitting_analysis.correct(sittings.record(pilot(item)), [Correction(item="i3", drop=True)])
    assert refitting.refit().items == 47


def test_a_large_refit_waits_to_be_asked_for(item, monkeypatch):
    monkeypatch.setattr(refitting, "MOST_UNASKED", 1_000)
    sittings.record(pilot(item))
    assert (refitting.describe().sittings, refitting.refit().sittings) == (0, 1)


def test_a_reset_lasts_until_a_refit(item):
    def run(*words):
        return CliRunner().invoke(command, words, catch_exceptions=False).stdout

    sittings.record(pilot(item))
    assert "Sittings: 1." in run("show")
    assert "It was reset" in run("reset")
    sittings.record(pilot(item))
    assert predicting.current() == start()
    assert json.loads(run("refit", "--format", "json"))["sittings"] == 2
    sittings.record(pilot(item))
    assert predicting.current().sittings == 3
