import io
import zipfile

import pytest

from benchmarks.pilot_simulation import blank_forms
from vocabgen.analysis.anova import PROFILES
from vocabgen.analysis.power import Scenario
from vocabgen.exports import archives
from vocabgen.pilots.layout import Design
from vocabgen.pilots.simulation import simulate
from vocabgen.pilots.study import Background, StudySettings
from vocabgen.reports import archive

TABLE = "item,profile,p\n" + "".join(
    f"{profile}{n},{profile},{0.6 - 0.2 * (profile[2] == 'H') + n / 10:.1f}\n"
    for profile in PROFILES
    for n in (-1, 0, 1)
)


def test_anova_as_json(run):
    result = run("anova", "-", "--format", "json", stdin=TABLE.encode()).json
    dwd = result["factors"]["DWD"]
    # 24 items, each 0.1 from the grand mean, against a residual variance of 0.01.
    assert (dwd["effect"], dwd["F"]) == pytest.approx((-0.2, 24))
    assert result["profiles"]["F"] == pytest.approx(24 / 7)
    assert result["factors"]["SIM"]["p"] == pytest.approx(1)
    assert 0 < result["groups"]["p"] < 1


def test_anova_as_text_and_html(run, tmp_path):
    (tmp_path / "items.csv").write_text(TABLE)
    outcome = run("anova", "items.csv", "--out", "report.html")
    assert "(DWD) were harder" in outcome.out
    assert "(DWD) were harder" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert run("anova", "items.csv", "--out", "report.json").refused(".html")
    assert run("anova", "town.txt").refused("item,profile,p")


def test_rerun_fails_only_if_a_number_differs(run, tmp_path):
    results = simulate("Trial", blank_forms(Design(targets=24), 0), 30, Scenario(), seed=1)
    packed = archive.pack(results, StudySettings(), Background()).archive.content
    (tmp_path / "study.zip").write_bytes(packed)
    outcome = run("rerun", "study.zip")
    assert (outcome.status, outcome.err) == (0, "Every number agrees with the archive.\n")
    assert "Simulated students" in outcome.out
    with zipfile.ZipFile(io.BytesIO(packed)) as opened:
        members = {name: opened.read(name) for name in opened.namelist()}
    members["study.json"] = members["study.json"].replace(b'"students": 30', b'"students": 31')
    (tmp_path / "study.zip").write_bytes(archives.pack(members))
    outcome = run("rerun", "study.zip")
    assert outcome.status == 1
    assert "everyone.students was 31, and is now 30" in outcome.err
    assert run("rerun", "town.txt").refused("not a study archive")
