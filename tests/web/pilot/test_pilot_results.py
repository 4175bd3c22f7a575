import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from vocabgen.analysis.power import Scenario
from vocabgen.cli.main import main
from vocabgen.errors import InputError
from vocabgen.pilots.bands import StudySettings
from vocabgen.pilots.item_analysis.request import Correction
from vocabgen.pilots.simulation import simulate
from vocabgen.reports import archive, frame
from vocabgen.services import (
    bank,
    classes,
    importing,
    invigilating,
    quizzes,
    sitting_analysis,
    sittings,
)
from vocabgen.services.pilots import reporting, running
from vocabgen.services.pilots.reporting import DEMO


def answers(pilot, students=40, seed=0, scenario=None):
    """Simulated answers, passed off as a class's so that the pilot takes them."""
    forms = {name: quizzes.get(id).items for name, id in pilot.quizzes.items()}
    made = simulate("Class", forms, students, scenario or Scenario(), seed)
    named = [replace(s, label=f"Yuki {n}", form=None) for n, s in enumerate(made.students)]
    return replace(made, students=named, simulated=False)


def test_sittings_and_imports_pool_and_one_can_be_left_out(design):
    pilot = design()
    first = sittings.record(answers(pilot))
    sittings.record(replace(answers(pilot), simulated=True))
    sittings.record(answers(design()))
    form = quizzes.get(pilot.quizzes["B"]).items
    rows = [["name", *(f"Q{n + 1}" for n in range(8))]]
    rows += [[f"Yuki {n}", *("ABCD"[item.answer] for item in form)] for n in range(3)]
    table = "\n".join(map(",".join, rows)).encode()
    importing.save("b.csv", table, importing.Wanted(quizzes=[pilot.quizzes["B"]], version="own"))

    study = reporting.observed(pilot.id).study()
    assert [(group.form, group.score.n) for group in study.groups] == [("A", 20), ("B", 23)]
    assert any("taken as different students: 3 names" in line for line in study.exclusions)
    running.set_pooled(pilot.id, first, False)
    study = reporting.observed(pilot.id).study()
    assert (study.everyone.students, {row.p for row in study.items}) == (3, {1})
    assert "Left out by the researcher: 1 sitting." in study.exclusions


def test_an_item_counts_apart_once_edited_and_not_at_all_once_dropped(design):
    pilot = design()
    first = sittings.record(answers(pilot))
    edited, explained, dropped, *_ = quizzes.get(pilot.quizzes["A"]).items
    bank.update(edited.id, 1, edited.model_copy(update={"stem": "Another stem"}))
    bank.update(explained.id, 1, explained.model_copy(update={"feedback": "Because."}))
    sittings.record(answers(pilot, 10))
    sitting_analysis.correct(first, [Correction(item=dropped.id, drop=True)])
    rows = reporting.observed(pilot.id).study().items
    counts = [
        [r.students for r in rows if r.target == i.lemma] for i in (edited, explained, dropped)
    ]
    assert counts == [[20, 5], [25], [5]]
    assert len({row.item for row in rows}) == 17


def test_a_figural_block_gives_the_bands_and_its_rules_and_the_archive_reruns(design):
    pilot = design(figural=12)
    made = answers(pilot, 120, scenario=Scenario(rpd=0, sim=0, dwd=-0.4, target_sd=0, item_sd=0))
    block = [n for n, column in enumerate(made.columns) if column.item.kind == "figural"]
    dotted = np.array([made.columns[n].item.features["dot"] for n in block])
    random = np.random.default_rng(0)
    made.scores[:, block] = random.logistic(1 - 2 * dotted, size=(120, 12)) > 0
    notes = ("Yuki 7 came late.", "Not scored: “Haruto Sato” in row 3.")
    sittings.record(replace(made, choices=None, exclusions=notes))

    study = reporting.observed(pilot.id).study()
    assert (study.settings.outside_name, len(study.items)) == ("Figural score", 16)
    assert [15 < band.students < 70 for band in study.bands] == [True] * 3
    rules = {row["feature"]: row for row in study.figural.tables["random"].rows}
    assert rules["dot"]["weight"] == pytest.approx(2, abs=0.4)
    assert study.figural.values["r"] > 0.9
    assert [row["lower"] > 0.5 for row in study.lltm.tables["random"].rows] == [False, False, True]

    with pytest.raises(InputError, match="from 0 to 12"):
        reporting.set_bands(pilot.id, StudySettings(outside="figural", band_limits=[495]))
    reporting.set_bands(pilot.id, StudySettings(outside="figural", band_limits=[6]))
    packed = reporting.observed(pilot.id).file("archive.zip").content
    again = archive.rerun("study.zip", packed)
    assert (again.differences, again.study.figural) == ([], study.figural)
    assert again.study.bands[0].students == (made.scores[:, block].sum(axis=1) <= 6).sum()
    with zipfile.ZipFile(io.BytesIO(packed)) as files:
        everything = b"".join(map(files.read, files.namelist()))
    assert b"came late" in everything
    assert b"The figural block" in everything
    assert b"Yuki" not in everything
    assert b"Haruto" not in everything


def test_the_api_goes_from_power_to_report(script, design):
    def call(method, path, status=200, **body):
        answer = script.open(f"/api/v1/pilots{path}", method=method, json=body or None)
        assert answer.status_code == status, answer.text
        return answer.json

    paper, crossed = (
        each["power"]["factors"]["SIM"] for each in call("POST", "/power", students=88)
    )
    assert (round(paper, 2), round(crossed, 2)) == (0.42, 0.91)
    assert "at least 8" in call("POST", "", 400, figural=3)["error"]["message"]
    making = call("POST", "", title="Waiting")
    call("GET", f"/{making['id']}/report", 409)
    assert call("DELETE", f"/{making['id']}") == []

    pilot = design()
    roster = "\n".join(f"Student {n},{300 + 25 * n}" for n in range(20))
    classes.import_text("2B", f"name,score\n{roster}")
    groups = call("POST", f"/{pilot.id}/groups", classes=["2B"])
    assert [len(group["students"]) for group in groups] == [10, 10]
    assert abs(groups[0]["mean"] - groups[1]["mean"]) <= 5
    sitting = call("POST", f"/{pilot.id}/sittings", classes=["2B"], rules={"minutes": 20})
    assert sitting["rules"]["minutes"] == 20
    assert call("GET", f"/{pilot.id}/report", 400)["error"]["code"] == "no-answers"
    sittings.record(answers(pilot))
    call("PUT", f"/{pilot.id}/bands", band_limits=[600], outside_name="TOEIC")
    study = call("GET", f"/{pilot.id}/report")
    assert [band["name"] for band in study["bands"]] == ["Up to 600", "601 and over"]
    rehearsal = call("POST", f"/{pilot.id}/rehearsal", students=30, sim=0.1)
    assert (rehearsal["simulated"], rehearsal["background"]["scenario"]["sim"]) == (True, 0.1)
    assert len(call("GET", f"/{pilot.id}/sittings")) == 2


def test_simulate_designs_a_pilot_marks_its_files_and_stores_nothing(tmp_path, capsysbinary):
    (words := tmp_path / "words.txt").write_text("\n".join(DEMO.words))
    flags = ["--targets", "16", "--forms", "2", "--words", str(words), "--seed", "1"]
    out = tmp_path / "out"
    assert (
        main(["pilot", "simulate", *flags, "--dwd", "-0.5", "--item-sd", "0", "--out", str(out)])
        == 0
    )
    assert frame.SIMULATED.encode() in capsysbinary.readouterr().out
    assert frame.SIMULATED.encode() in (out / "report.html").read_bytes()
    study = json.loads((out / "study.json").read_bytes())
    assert study["everyone"]["anova"]["factors"]["DWD"]["effect"] == pytest.approx(-0.5, abs=0.2)
    assert (out / "simulated-study.zip").exists()
    assert (bank.counts().total, invigilating.listing()) == (0, [])

    assert main(["pilot", "design", *flags, "--format", "json"]) == 0
    printed = capsysbinary.readouterr()
    assert printed.err.startswith(b"paper (16 targets, 2 forms of 8): power")
    made = json.loads(printed.out)["pilot"]
    assert {seat["word"] for seat in made["seats"].values()} == {
        row["target"] for row in study["items"]
    }
    assert main(["pilot", "simulate", made["id"], "--targets", "24"]) == 2
