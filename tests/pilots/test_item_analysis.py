import json
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from benchmarks.pilot_simulation import blank_forms
from vocabgen.analysis.power import Scenario
from vocabgen.analysis.responses import NOT_SHOWN
from vocabgen.figural.making import make_items
from vocabgen.figural.request import RULES, FiguralRequest
from vocabgen.pilots import study
from vocabgen.pilots.item_analysis.case import Beside
from vocabgen.pilots.item_analysis.core import analyse
from vocabgen.pilots.item_analysis.request import EXTRAS, Wanted
from vocabgen.pilots.layout import Design
from vocabgen.pilots.results import Column, Results, Student
from vocabgen.pilots.simulation import simulate
from vocabgen.reports.item_analysis import html


def results_of(choices, options="ABCD", **more):
    students = [Student(f"S{n}", class_name="ab"[n % 2]) for n in range(len(choices))]
    columns = [Column(f"Q{n}", tuple(options), 0) for n in range(choices.shape[1])]
    scores = np.where(choices == NOT_SHOWN, np.nan, choices == 0)
    return Results("Test", students, columns, scores, choices.astype(np.int16), **more)


def answered(rng, logits):
    return np.where(rng.random(logits.shape) < expit(logits), 0, rng.integers(1, 4, logits.shape))


def weights(section):
    return {row["feature"]: row["weight"] for row in section.tables["random"].rows}


@pytest.mark.parametrize("seed", range(12))
def test_no_data_however_thin_gives_a_nan_or_a_warning(seed, recwarn):
    rng = np.random.default_rng(seed)
    students, items = (1, 3, 12, 22)[seed % 4], (1, 3, 5)[seed % 3]
    choices = answered(rng, rng.choice([-9, 0, 1, 9], items) + rng.normal(size=(students, 1)))
    choices[1:][rng.random((students - 1, items)) < 0.2 * (seed % 2)] = NOT_SHOWN
    design = {f"Q{n}": {"odd": n % 2} for n in range(items)}
    wanted = Wanted(extras=list(EXTRAS), adaptive=seed % 5 == 0)
    found = analyse(results_of(choices), wanted, (), Beside(design))
    assert json.loads(json.dumps(found.model_dump(), allow_nan=False))["students"] == students
    assert not re.search(r"\b(nan|inf)\b", html(found).decode())
    assert all(s.reason or s.sentences for s in found.sections.values())
    assert not recwarn.list


def test_an_adaptive_test_gets_marginal_ml_and_no_classical_statistics():
    rng, difficulty = np.random.default_rng(0), np.linspace(-2.5, 2.5, 24)
    full = answered(rng, rng.normal(size=(500, 1)) - difficulty)
    choices, level, rows = np.full(full.shape, NOT_SHOWN), rng.normal(0, 0.5, 500), np.arange(500)
    for step in range(10):
        item = (np.abs(difficulty - level[:, None]) + 99 * (choices >= 0)).argmin(axis=1)
        choices[rows, item] = full[rows, item]
        level += np.where(full[rows, item] == 0, 1, -1) / (1 + step / 2)
    results = results_of(choices)
    found = analyse(results, Wanted(adaptive=True, extras=["andersen"]))
    assert np.polyfit(difficulty, found.rasch.difficulty, 1)[0] == pytest.approx(1, abs=0.2)
    assert np.polyfit(difficulty, analyse(results).rasch.difficulty, 1)[0] > 1.3
    assert (found.rasch.method, found.classical.alpha) == ("marginal", None)
    assert {item.facility for item in found.classical.items} == {None}
    assert "adaptive" in found.sections["andersen"].reason
    assert {item.verdict for item in found.items} <= {"keep", "dead-distractor"}


@pytest.mark.parametrize("rules", [2, 1])
def test_figural_items_get_the_difficulty_of_each_rule(rules):
    rng, planted = np.random.default_rng(1), dict(zip(RULES, [1.2, 0.9, 0.6, 0.3, 0], strict=True))
    items = [
        item
        for item in make_items(FiguralRequest(count=80), 1)[0]
        if sum(item.features.values()) <= rules
    ]
    difficulty = [sum(planted[rule] * on for rule, on in item.features.items()) for item in items]
    results = results_of(answered(rng, rng.normal(1, 1, (300, 1)) - difficulty))
    columns = [Column(item.id, tuple("ABCD"), 0, item) for item in items]
    section = analyse(replace(results, columns=columns)).sections["lltm"]
    # With one rule an item, the last rule is what the others are measured against.
    expected = planted if rules > 1 else {rule: planted[rule] for rule in RULES[:-1]}
    assert weights(section) == pytest.approx(expected, abs=0.3)
    assert ("measured against" in section.sentences[0]) == (rules == 1)
    assert section.values["r"] > 0.85


def test_a_pilot_gets_the_lltm_alone_from_its_profiles():
    results = simulate("Trial", blank_forms(Design(targets=48, forms=2), 0), 80, Scenario(), 1)
    high = np.array([[letter == "H" for letter in c.item.profile] for c in results.columns])
    rng = np.random.default_rng(0)
    right = answered(rng, rng.normal(size=(80, 1)) - high @ [0, 0.5, 1]) == 0
    scores = np.where(np.isnan(results.scores), np.nan, right)
    section = study.analyse(replace(results, scores=scores, choices=None)).lltm
    assert weights(section) == pytest.approx({"RPD": 0, "SIM": 0.5, "DWD": 1}, abs=0.3)
    assert all(row["cooks_distance"] >= 0 for row in section.tables["items"].rows)
    bare = analyse(results_of(right * 1), Wanted(extras=["lltm"]))
    assert "features" in bare.sections["lltm"].reason


def test_a_copied_paper_is_flagged_by_number():
    rng = np.random.default_rng(0)
    choices = answered(rng, rng.normal(size=(30, 1)) - np.linspace(-1, 1, 40))
    choices[20] = choices[4]
    section = analyse(results_of(choices), Wanted(extras=["copying"])).sections["copying"]
    (pair,) = section.tables["pairs"].rows
    assert (pair["student"], pair["other_student"], pair["matches"]) == (5, 21, 40)
    assert [row["student"] for row in section.tables["indices"].rows] == [5, 21]


def test_rushed_answers_lower_effort():
    seconds = np.full((12, 5), 20.0)
    seconds[3, :4] = 0.5
    choices = answered(np.random.default_rng(0), np.zeros((12, 5)))
    section = analyse(results_of(choices, seconds=seconds), Wanted(extras=["effort"])).sections[
        "effort"
    ]
    efforts = [row["effort"] for row in section.tables["students"].rows]
    assert efforts == pytest.approx([1] * 3 + [0.2] + [1] * 8)


def test_users_text_stays_text_and_simulation_is_marked():
    choices = answered(np.random.default_rng(0), np.zeros((30, 3)))
    results = results_of(choices, ["<b>", '"><i>', "c", "d"], simulated=True)
    results.columns[0] = replace(results.columns[0], name='"><u>')
    page = html(analyse(results, Wanted(extras=["trace-lines", "nominal"]))).decode()
    assert not re.search("<[biu]>", page) and "&lt;u&gt;" in page
    assert "Simulated students" in page
