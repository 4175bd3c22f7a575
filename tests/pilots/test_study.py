import json
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.pilot_simulation import blank_forms
from vocabgen.analysis.power import Scenario
from vocabgen.pilots.bands import StudySettings
from vocabgen.pilots.layout import Design
from vocabgen.pilots.results import Column, Results
from vocabgen.pilots.sample import select
from vocabgen.pilots.simulation import simulate
from vocabgen.pilots.study import Background, analyse
from vocabgen.reports import findings


@pytest.fixture(scope="module")
def results():
    return simulate("Trial", blank_forms(Design(targets=48, forms=2), 0), 60, Scenario(), seed=1)


def with_students(results, **fields):
    students = [
        replace(student, **{name: values[n] for name, values in fields.items()})
        for n, student in enumerate(results.students)
    ]
    return replace(results, students=students)


def with_items(results, change):
    columns = [replace(c, item=c.item.model_copy(update=change(c.item))) for c in results.columns]
    return replace(results, columns=columns)


def test_shares_count_only_those_shown_and_rasch_leaves_out_the_unsolved(results):
    scores = results.scores.copy()
    scores[:, 0] *= 0
    study = analyse(replace(results, scores=scores))
    assert [row.p for row in study.items] == pytest.approx(np.nanmean(scores, axis=0))
    assert (study.items[0].rasch, study.items[0].students) == (None, 30)
    assert study.items[0].rasch_note
    assert study.rasch.with_share.r < -0.9
    assert (study.design, study.rasch.linked, study.everyone.crossed) == ("paper", False, None)


def test_each_group_is_correlated_with_the_outside_score(results):
    rows = [n for n, s in enumerate(results.students) if s.form == "Form 2" and s.outside_score]
    outside = [results.students[n].outside_score for n in rows]
    expected = np.corrcoef(np.nanmean(results.scores[rows], axis=1), outside)[0, 1]
    assert analyse(results).groups[1].correlation.r == pytest.approx(expected)


def test_bands_end_at_their_limits_and_leave_out_the_unscored(results):
    graded = with_students(results, outside_score=[495] * 10 + [496, 690] * 15 + [691, None] * 10)
    study = analyse(graded)
    sizes = {band.name: band.students for band in study.bands}
    assert sizes == {"Up to 495": 10, "496 to 690": 30, "691 and over": 10}
    assert study.bands[0].anova.overall.mean == pytest.approx(
        np.nanmean(results.scores[:10], axis=0).mean()
    )
    assert "leave out 10 students" in study.notes[-1]
    empty, full = analyse(graded, StudySettings(band_limits=[5.5])).bands
    assert (empty.students, full.students, full.name) == (0, 50, "Over 5.5")
    assert empty.anova.profiles.reason


def test_what_is_left_out_is_counted_and_nobody_is_named(results):
    labels = ["Ann Lee", "ann lee", *(f"Pupil {n}" for n in range(58))]
    given = with_students(with_items(results, lambda item: {}), label=labels)
    given.columns[0] = Column("Bare")
    given.columns[1] = with_items(results, lambda item: {"profile": "LXH"}).columns[1]
    choices = results.choices.copy()
    choices[5] = np.minimum(choices[5], -1)
    choices[6, choices[6].argmax() + 2] = 7
    given = replace(given, choices=choices, exclusions=("Ann Lee arrived late.",))
    study = analyse(given)
    assert (study.everyone.students, len(study.items)) == (58, 46)
    said = " ".join(study.exclusions + study.notes)
    for cause in ("no profile", "(X)", "answered none", "more than once", "does not have"):
        assert cause in said
    assert "Lee" not in study.model_dump_json()
    assert analyse(select(given)) == study


def test_a_confounded_key_level_is_tabulated_and_said(results):
    def hard_keys(item):
        return {"pos": "n", "options": ["a", "houses" if item.profile[2] == "L" else "abodes", "b"]}

    study = analyse(with_items(results, hard_keys), background=Background(refusals={"HHH": 4}))
    assert (study.makeup["LLL"].key_level, study.makeup["HHH"].refusals) == (1, 4)
    assert study.makeup["LLH"].key_level > 4
    assert [s[:16] for s in findings.of_study(study) if "keys' mean" in s] == ["Low and high DWD"]


def test_a_counterbalanced_pilot_is_recognised_and_its_anchors_link_it():
    forms = blank_forms(Design(kind="counterbalanced", targets=16, anchors=3), 0)
    study = analyse(simulate("Trial", forms, 48, Scenario(dwd=-0.3), seed=1))
    assert (study.design, study.rasch.linked) == ("counterbalanced", True)
    assert study.everyone.crossed.targets == 16
    assert study.everyone.crossed.factors["DWD"].significant


@pytest.mark.parametrize(("students", "items"), [(0, 0), (0, 48), (60, 0), (1, 48), (3, 2)])
def test_too_little_gives_reasons_and_never_nan(results, students, items):
    scores = results.scores[:students, :items]
    study = analyse(Results("Few", results.students[:students], results.columns[:items], scores))
    json.dumps(study.model_dump(), allow_nan=False)
    assert study.rasch.with_share.r is None
    assert all(group.correlation.reason for group in study.groups)
    assert findings.of_study(study)
