"""The commands other than `generate` and `serve`."""

from pathlib import Path

import pytest

JSON = ("--format", "json")


def test_inspect(run):
    inspection = run("inspect", "town.txt", *JSON).json
    assert inspection["sentences"] == 2
    rapid = next(word for word in inspection["testable"] if word["word"] == "rapid")
    lines = [line.split() for line in run("inspect", "town.txt").out.splitlines()]
    assert ["Flesch-Kincaid", "grade", f"{inspection['readability']['fk_grade']:.1f}"] in lines
    assert ["rapid", "a", f"{rapid['level']:g}", "4", *rapid["key"].split()] in lines


def test_library_keeps_the_rest_of_a_batch_and_takes_texts_out_again(run):
    Path("damaged.docx").write_text("not a document")
    mine = ("--collection", "cli")
    places = ("town.txt", "damaged.docx", "missing.txt", "drought.txt")
    status, out, err = run("library", "add", *places, *mine, "--licence", "CC0")
    assert (status, out[:12]) == (2, "cli: 2 added")
    damaged, missing = err.splitlines()
    assert "damaged.docx" in damaged
    assert "missing.txt" in missing
    assert run("library", "add", "town.txt", *mine, *JSON).json["unchanged"] == 1

    town, drought = run("library", "list", *mine, *JSON).json["texts"]
    assert "town.txt · CC0" in run("library", "list", *mine).out
    assert run("library", "remove", town["text_id"], *mine, *JSON).json["removed"] == 1
    rows = [line.split() for line in run("library", "stats").out.splitlines()]
    assert ["cli", "1", str(drought["words"]), "1"] in rows

    request = ("purchase", "--collections", "cli", "--context", "sentence")
    (item,) = run("generate", *request, *JSON).json["items"]
    assert item["passage"]["source"] == "drought.txt"
    assert run("library", "remove", *mine).out == "Texts removed: 1.\n"
    assert run("library", "remove", *mine).refused("cli")
    assert run("library", "remove").refused("--collection")


def test_levels(run):
    Path("list.csv").write_text("word,level\nscarce,7\nrare,2\nvalley,1\n")
    assert run("levels", "add", "mine", "list.csv").status == 0
    assert {"name": "mine", "words": 3} in run("levels", "list", *JSON).json
    bands = run("inspect", "drought.txt", "--word-list", "mine", *JSON).json["levels"]
    assert "scarce" in {band["level"]: band["lemmas"] for band in bands}[7]
    assert run("levels", "remove", "mine").status == 0
    assert run("levels", "remove", "mine").refused("mine")
    assert run("levels", "remove", "\udcff").refused("not valid utf-8")


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / "home"))
    for name in ("VOCABGEN_TOKEN", "VOCABGEN_ALLOWED_HOSTS"):
        monkeypatch.delenv(name, raising=False)


def test_settings(run, own_home):
    assert run("settings", "open-only").out == "false\n"
    assert run("settings", "open-only", "yes").out == "true\n"
    assert run("settings", "allowed_hosts", "wiki.school:8080").status == 0
    assert run("settings", *JSON).json["open_only"] is True
    assert "wiki.school:8080" in run("settings").out
    assert run("settings", "open_only", "perhaps").refused("open_only")
    assert run("settings", "colour").refused("colour")


def test_token(run, own_home):
    old, new = run("token").out, run("token", "--new").out
    assert old != new == run("token").out
