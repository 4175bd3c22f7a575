import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup

from benchmarks.pilot_simulation import blank_forms
from vocabgen.analysis import anova
from vocabgen.analysis.power import Scenario
from vocabgen.errors import InputError
from vocabgen.exports import archives
from vocabgen.pilots.bands import StudySettings
from vocabgen.pilots.item_table import read_items
from vocabgen.pilots.layout import Design
from vocabgen.pilots.simulation import simulate
from vocabgen.pilots.study import Background, analyse
from vocabgen.reports import archive, findings, frame, study

TITLE = "<script>alert(1)</script> $x$"
SETTINGS = StudySettings(outside_name="<b>TOEIC", band_limits=[600])


@pytest.fixture(scope="module")
def results():
    forms = blank_forms(Design(kind="counterbalanced", targets=16), 0)
    first = forms["Form 1"][0]
    forms["Form 1"][0] = first.model_copy(update={"options": ["a", "=SUM(A1)", "b", "c"]})
    made = simulate(TITLE, forms, 40, Scenario(), seed=1)
    named = [replace(s, label=f"Yuki {n}", class_name="Maple") for n, s in enumerate(made.students)]
    return replace(made, students=[named[1], *named[1:]])


@pytest.fixture(scope="module")
def packed(results):
    return archive.pack(results, SETTINGS, Background(seeds={"items": 2**62 + 1})).archive.content


@pytest.fixture(scope="module")
def members(packed):
    with zipfile.ZipFile(io.BytesIO(packed)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_the_report_opens_with_findings_and_keeps_text_as_text(members):
    page = BeautifulSoup(members["report.html"], "lxml")
    assert page.h1.text == TITLE
    assert page.h2.text == "What the data do and do not show"
    assert frame.SIMULATED in page.header.text
    assert (len(page("script")), len(page("b")), len(page("svg"))) == (1, 0, 9)
    assert not page.select("[src], [style]")
    assert b'"\'=SUM(A1)"' in members["items.csv"]


def test_the_archive_names_nobody_and_explains_every_column(members):
    assert not [name for name, data in members.items() if b"Yuki" in data or b"Maple" in data]
    readme = members["README.txt"].decode()
    assert frame.SIMULATED in readme
    assert "first attempt" in readme
    for name in (name for name in members if name.endswith(".csv")):
        section = readme.split(f"\n{name}:")[1].split("\n\n")[0]
        header = members[name].decode("utf-8-sig").splitlines()[0].split(",")
        assert [column for column in header if column not in section] == []
    assert json.loads(members["manifest.json"])["background"]["seeds"] == {"items": 2**62 + 1}


def test_a_rerun_gives_the_numbers_of_the_original_results(results, packed):
    rerun = archive.rerun("study.zip", packed)
    assert rerun.differences == []
    original = analyse(results, SETTINGS)
    assert rerun.study.model_copy(update={"background": Background()}) == original


def test_a_rerun_notices_a_changed_answer(members):
    header, first, *rest = members["responses.csv"].decode().splitlines()
    cells = first.split(",")
    cells[2] = str(1 - int(cells[2]))
    changed = members | {"responses.csv": "\n".join([header, ",".join(cells), *rest])}
    assert ".p was" in archive.rerun("study.zip", archives.pack(changed)).differences[0]


@pytest.mark.parametrize("name", ["manifest.json", "responses.csv", "items.json"])
def test_a_damaged_archive_is_refused(members, name):
    with pytest.raises(InputError, match="not a study archive"):
        archive.rerun("study.zip", archives.pack(members | {name: "student,x\n1,2"}))


def test_an_impossible_score_in_an_archive_is_refused(members):
    students = members["students.csv"] + b"extra,1,1e308\r\n"
    with pytest.raises(InputError, match="damaged"):
        archive.rerun("study.zip", archives.pack(members | {"students.csv": students}))


def test_an_archive_from_a_later_release_is_refused_as_such(members):
    later = json.loads(members["manifest.json"]) | {"format_version": 2, "raters": []}
    with pytest.raises(InputError, match="newer release"):
        archive.rerun("study.zip", archives.pack(members | {"manifest.json": json.dumps(later)}))


def test_the_items_file_feeds_the_anova_command(members):
    table = read_items("items.csv", members["items.csv"])
    again = anova.analyse(anova.places(table.profiles), np.array(table.shares))
    assert (
        json.loads(members["study.json"])["everyone"]["anova"]["profiles"]["F"] == again.profiles.F
    )


@pytest.mark.parametrize("students", [0, 2])
def test_a_tiny_real_pilot_is_still_reported(results, students):
    few = replace(results, students=results.students[2 : 2 + students], simulated=False)
    few = replace(few, scores=results.scores[2 : 2 + students], choices=None, seconds=None)
    words = BeautifulSoup(study.html(analyse(few)), "lxml").body.text
    assert ("cannot be tested" if students else "Nothing can be tested") in words
    assert frame.SIMULATED not in words
    assert not {"nan", "None", "inf"} & set(words.split())


def test_findings_give_the_direction_and_claim_no_absence():
    profiles = np.arange(80) % 8
    noise = np.repeat([-0.1, 0.1], 40)
    tests = anova.analyse(profiles, 0.5 + anova.SIGNS[profiles] @ [0, 0.05, -0.1] + noise)
    rpd, sim, dwd, *_ = findings.of_tests(tests)
    assert "do not show an effect" in rpd and "Nor do they rule one out" in rpd
    assert "were easier: the share correct was 10.0 percentage points higher" in sim
    assert "were harder: the share correct was 20.0 percentage points lower" in dwd
