import io
import json
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy.special import expit

from vocabgen.cli.main import main
from vocabgen.errors import ConflictError
from vocabgen.pilots import kinds
from vocabgen.pilots.item_analysis.request import Correction
from vocabgen.pilots.results import Column, Results, Student
from vocabgen.services import bank, invigilating, sitting_analysis, sittings
from vocabgen.services.marks import mark_book

OPTIONS = ("wrong", "right", "worse", "worst")


def choices_of(students=60, items=8):
    """Option 1 is right, except in the first item, where it is option 2."""
    rng = np.random.default_rng(3)
    chance = expit(rng.normal(0.6, 1.6, (students, 1)) - np.linspace(-1, 1, items))
    choices = np.where(rng.random(chance.shape) < chance, 1, rng.choice([0, 2, 3], chance.shape))
    choices[:, 0] = np.array([0, 2, 1, 3])[choices[:, 0]]
    return choices.astype(np.int16)


@pytest.fixture
def recorded(make_quiz):
    def record(**changes):
        ids, choices = make_quiz(*[{}] * 8).ids, choices_of()
        columns = [Column(id, OPTIONS, 1, bank.get(id).item, 1) for id in ids]
        students = [Student(f"Pupil {n}") for n in range(len(choices))]
        results = Results("Week 1", students, columns, (choices == 1) * 1.0, choices)
        return sittings.record(replace(results, **changes)), ids

    return record


@pytest.fixture
def files(tmp_path):
    rows = [[f"Q{n}" for n in range(1, 9)], *np.array([*"ABCD"])[choices_of()]]
    (tmp_path / "week 1.csv").write_text("\n".join(map(",".join, rows)))
    (tmp_path / "key.csv").write_text("item,key\n" + "".join(f"Q{n},B\n" for n in range(1, 9)))
    return tmp_path / "week 1.csv", tmp_path / "key.csv"


def marks(id):
    return sum(row.score for row in invigilating.progress(id).students)


def test_corrections_are_stored_and_marks_and_the_bank_follow(script, recorded):
    (id, items), first = recorded(), choices_of()[:, 0]
    before = marks(id)

    def correct(**fields):
        body = {"corrections": [{"item": items[0], **fields}]}
        return script.post(f"/api/v1/sittings/{id}/scoring", json=body)

    found = script.get(f"/api/v1/sittings/{id}/analysis").json
    assert [(f["item"], f["option"]) for f in found["flags"] if f["code"] == "wrong-key"] == [
        (items[0], "worse")
    ]
    (kept,) = bank.get(items[0]).statistics
    assert (kept.verdict, kept.students) == ("likely wrong key", 60)
    assert kept.difficulty == found["rasch"]["difficulty"][0]
    assert correct(keys=["worse"]).json["items"][0]["verdict"] == "keep"
    assert marks(id) == before + (first == 2).sum() - (first == 1).sum()
    assert [each.verdict for each in bank.get(items[0]).statistics] == ["key corrected"]
    assert correct(keys=["B", "C"]).json["corrections"][0]["keys"] == ["right", "worse"]
    assert marks(id) == before + (first == 2).sum()
    assert correct(drop=True).json["items"][0]["verdict"] == "dropped"
    assert marks(id) == before - (first == 1).sum()
    assert {row.out_of for row in invigilating.progress(id).students} == {7}
    assert correct(keys=["none"]).json["error"]["code"] == "unknown-option"
    assert script.get(f"/api/v1/sittings/{id}/analysis").json["corrections"][0]["drop"]
    assert (correct().json, marks(id)) == (found, before)
    report = script.get(f"/api/v1/sittings/{id}/analysis/report?extras=abilities&names=1").text
    assert "Plausible values" in report and "Pupil" not in report


def test_simulated_students_never_reach_the_bank(recorded, capsys):
    id, items = recorded(simulated=True)
    assert main(["analyze", "--sitting", id, "--accept", "Q1=worse"]) == 0
    out = capsys.readouterr().out
    assert "Simulated students" in out and "now scored right for “worse”" in " ".join(out.split())
    assert bank.get(items[1]).statistics == []


def test_a_live_sitting_is_corrected_only_once_closed(give, phone, teacher):
    sitting = give()
    assert "Nobody has finished" in teacher.get(f"/sittings/{sitting.id}/analysis").text
    phone(sitting, "Ann").hand_in("worse", "right", None)
    with pytest.raises(ConflictError):
        sitting_analysis.correct(sitting.id, [Correction(item="1", keys=["worse"])])
    sittings.set_state(sitting.id, "closed")
    sitting_analysis.correct(sitting.id, [Correction(item="1", keys=["worse"])])
    assert marks(sitting.id) == 2
    assert "Too few answers" in teacher.get(f"/sittings/{sitting.id}/analysis").text
    assert teacher.get("/sittings/none/analysis").status_code == 404


def test_corrections_reach_late_students_and_marked_papers(give, phone, make_class, script):
    group = make_class()
    sitting = give(group, by_name=True)
    early = phone(sitting, "Student 1").hand_in("worse", "right", "right")
    sittings.set_state(sitting.id, "closed")
    mended = [Correction(item="1", keys=["worse"]), Correction(item="2", drop=True)]
    sitting_analysis.correct(sitting.id, mended)
    sittings.set_state(sitting.id, "open")
    late = phone(sitting, "Student 2").hand_in("right", "wrong", "right")
    sittings.set_state(sitting.id, "released")
    assert "2 out of 2" in early.reload().text and "1 out of 2" in late.reload().text
    assert "Question 1: wrong" in late.text and "Question 2: not counted" in late.text
    keys = [option.text.split()[0] for option in late.soup.select("li.right")]
    assert (keys, late.text.count("Because.")) == (["worse", "right"], 1)
    book = mark_book(group.id)
    assert [row.mean_percent for row in book.students] == [100, 50, None]
    assert [missed.word for missed in book.most_missed] == ["Stem 0"]

    attempt = invigilating.progress(sitting.id).students[1].attempt_id
    seen = BeautifulSoup(
        script.get(f"/sittings/{sitting.id}/attempts/{attempt}").text, "html.parser"
    )
    assert [list(row.stripped_strings) for row in seen.select(".answers tbody tr")] == [
        ["1. Stem 0", "right", "wrong", "worse"],
        ["2. Stem 1", "wrong", "not counted", "right"],
        ["3. Stem 2", "right", "right", "right"],
    ]


def test_any_other_kind_of_sitting_is_taken_as_adaptive(give, phone, monkeypatch):
    monkeypatch.setitem(kinds.KINDS, "new", kinds.KINDS["fixed"])
    sitting = give(kind="new")
    phone(sitting, "Ann").hand_in("right", "wrong", "right")
    assert sitting_analysis.analyse(sitting.id).rasch.method == "marginal"


def test_uploads_by_api(script, files):
    def post(route, **fields):
        given = {"responses": files[0].open("rb"), "key": files[1].open("rb")}
        return script.post(f"/api/v1{route}", data=given | fields)

    assert post("/analyze").json["items"][0]["verdict"] == "wrong-key"
    mended = post("/analyze", corrections=json.dumps([{"item": "Q1", "keys": ["C"]}]), extras="1pl")
    assert mended.json["items"][0]["verdict"] == "keep"
    assert post("/analyze", extras="none").json["error"]["code"] == "bad-request"
    assert "Likely wrong key" in post("/analyze/report").text
    both = {name: (io.BytesIO(mended.data), "fit.json") for name in ("old", "new")}
    assert script.post("/api/v1/link", data=both).json["values"]["slope"] == pytest.approx(1)
    assert "/api/v1/analyze" in script.get("/openapi.json").json["paths"]


@pytest.mark.parametrize(
    ("answers", "advice"),
    [
        ("name,Q1,Q2\nAnn,A,B\nBo,C,B", "under “Key”"),
        (
            "name,Q1,Q2,Q3,Q4\n" + "".join(f"A{n},1,0,,\nB{n},,,0,1\n" for n in range(9)),
            "empty cell",
        ),
    ],
    ids=["no key", "blanks"],
)
def test_the_page_names_its_own_fields_and_no_flags(script, answers, advice):
    refused = script.post("/analyse", data={"responses": (io.BytesIO(answers.encode()), "a.csv")})
    said = BeautifulSoup(refused.text, "html.parser").find(role="alert").text
    assert advice in said and "--" not in said


@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
def test_a_teacher_uploads_sorts_corrects_and_downloads(
    tab, address, files, assert_accessible, complaints, tmp_path
):
    def press(name):
        with tab.expect_navigation():
            tab.get_by_role("button", name=name, exact=True).click()

    tab.goto(f"{address}analyse")
    assert_accessible(tab)
    tab.get_by_label("Answers", exact=True).set_input_files(files[0])
    press("Analyse")
    assert "under “Key”" in tab.get_by_role("alert").inner_text()
    tab.get_by_label("Key", exact=True).set_input_files(files[1])
    press("Analyse")
    table = tab.get_by_role("group", name="Every item")
    table.get_by_role("button", name="Difficulty").click()
    assert "Q1 Likely wrong key" in " ".join(table.locator("tbody tr").last.inner_text().split())
    assert table.locator("svg").count() == 8
    assert_accessible(tab)
    press("Make “C” the key")
    tab.get_by_label("Right answers").fill("Z")
    press("Accept these answers")
    assert "no option “Z”" in tab.get_by_role("alert").inner_text()
    assert "Q1 Keep" in " ".join(table.inner_text().split())
    assert len(complaints) == 2 and all("400" in said for said in complaints)
    complaints.clear()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download the report").click()
    report = download.value.path().read_bytes()
    tab.route("**/report", lambda route: route.fulfill(body=report, content_type="text/html"))
    tab.goto(f"{address}report")
    assert "Q1 is now scored right for “C”" in tab.inner_text("main")
    tab.get_by_text("one by one").click()
    assert_accessible(tab)
    (tmp_path / "items.csv").write_text("item,profile,p\na,LLL,.9\nb,LLL,.7\nc,LLH,.5\nd,LLH,.3")
    tab.goto(f"{address}analyse")
    tab.get_by_label("Table of items").set_input_files(tmp_path / "items.csv")
    press("Test the table")
    assert "Difficulty by profile" in tab.inner_text("main")


def test_a_teacher_corrects_a_sitting(tab, address, recorded, assert_accessible):
    id, _ = recorded()
    before = marks(id)
    tab.goto(f"{address}sittings/{id}/analysis?extras=abilities&names=yes")
    assert "1. Pupil 0" in tab.text_content("main")
    assert_accessible(tab)
    tab.get_by_role("button", name="Accept it as well").click()
    assert "papers follow" in tab.get_by_role("status").inner_text()
    assert marks(id) > before
    with tab.expect_navigation():
        tab.get_by_role("button", name="Undo").click()
    assert marks(id) == before
