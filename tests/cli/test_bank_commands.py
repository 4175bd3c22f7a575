import os
from pathlib import Path

import pytest


@pytest.fixture
def ids(run, fresh_home):
    made = run("generate", "rapid", "obstacle", "--text", "town.txt", "--format", "json").out
    done = run("bank", "import", "-", "--tag", "u", "--format", "json", stdin=made.encode())
    return done.json["new"]


def test_from_generate_to_a_printed_quiz(run, ids):
    assert run("bank", "mark", "--tag", "u", "--as", "approved").out == "Items marked: 2.\n"
    assert "obstacle" in run("bank", "list", "--status", "approved", "--pos", "n").out
    assert "Version 1, approved" in run("bank", "show", ids[0]).out
    assert run("quiz", "create", "Unit", "--all").out == "Quiz 1: Unit. Items: 2.\n"
    run("quiz", "order", "1", ids[1])
    paper = run("quiz", "show", "1", "--format", "json").json
    assert [item["id"] for item in paper["items"]] == ids[::-1]
    assert "Unit (version B)" in run("export", "--quiz", "1", "--version", "b").out
    assert "yes" in run("bank", "history", ids[0]).out
    assert run("export", "--all", "--format", "json").json["quizzes"][0]["ids"] == ids[::-1]


def test_nothing_is_deleted_or_overwritten_by_a_slip(run, ids):
    assert run("bank", "delete").refused("--all")
    assert run("bank", "delete", "--tag", "").refused("--all")
    assert run("bank", "delete", ids[0], "absent").refused("absent")
    assert run("bank", "import", "town.txt").refused("not JSON")
    assert run("backup", "town.txt").refused("no backup")
    assert run("restore", "town.txt").refused("Nothing was changed")
    assert run("bank", "list", "--format", "json").json["total"] == 2


def test_backup_and_restore(run, ids):
    assert run("backup", "all.gz").status == run("backup", "all.gz").status == 0
    run("bank", "delete", "--all")
    copy = run("restore", "all.gz").out.partition(" is in ")[2].removesuffix(".\n")
    assert run("bank", "list", "--format", "json").json["total"] == 2
    if os.name == "posix":
        assert {Path(name).stat().st_mode & 0o077 for name in ("all.gz", copy)} == {0}
