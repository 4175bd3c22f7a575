"""Endless input, a full disk, no memory and Ctrl-C: one message, and nothing lost."""

import errno
import io
import os
import sys
from pathlib import Path

import pytest

from vocabgen.cli import bulk
from vocabgen.cli.main import main
from vocabgen.services import anova, bank_files
from vocabgen.store import database, snapshots


class Endless(io.RawIOBase):
    def readable(self):
        return True

    def readall(self):
        pytest.fail("This would never end.")

    def readinto(self, buffer):
        buffer[:] = bytes(len(buffer))
        return len(buffer)


@pytest.mark.parametrize(
    "command",
    [
        "generate --text",
        "generate --words",
        "generate --requests",
        "anova",
        "bank import",
        "classes import 2B",
    ],
)
def test_endless_input_is_refused(command, monkeypatch, capsys):
    monkeypatch.setattr(bank_files, "MAX_FILE_BYTES", 1000)
    monkeypatch.setattr(bulk, "MAX_LINE_BYTES", 1000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    assert main([*command.split(), "-"]) == 2
    assert "over the limit" in capsys.readouterr().err


def test_a_read_only_home_is_read_but_not_changed(run, fresh_home, monkeypatch):
    run("figural", "--count", "1", "--quiz", "Reasoning")
    database.engine().dispose()
    # Permissions do not bind root, who runs CI.
    monkeypatch.setattr(os, "access", lambda path, _mode: Path(path) != fresh_home)
    assert "Reasoning" in run("quiz", "list").out
    assert run("backup", "saved.zip").status == 0
    status, _, err = run("figural", "--count", "1", "--quiz", "Another")
    assert status == 1 and "readonly database" in err


def test_a_full_disk_leaves_the_old_pictures(run):
    resource = pytest.importorskip("resource")
    assert run("figural", "--count", "1", "--seed", "1", "--out", "set").status == 0
    before = {path: path.read_bytes() for path in Path("set").iterdir()}
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        status, _, err = run("figural", "--count", "1", "--seed", "2", "--out", "set")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (status, err.splitlines()[-1]) == (1, f"Error: {os.strerror(errno.EFBIG)}.")
    assert {path: path.read_bytes() for path in Path("set").iterdir()} == before


@pytest.mark.parametrize(
    ("fault", "status"), [(OSError(errno.ENOSPC, "No space"), 1), (KeyboardInterrupt(), 130)]
)
def test_half_a_backup_is_never_left(run, fresh_home, monkeypatch, fault, status):
    def broken(_connection, file):
        file.write(b"half")
        raise fault

    assert run("backup", "mine.gz").status == 0
    before = Path("mine.gz").read_bytes()
    monkeypatch.setattr(snapshots, "dump", broken)
    assert (run("backup", "mine.gz").status, run("restore", "mine.gz").status) == (status, status)
    assert Path("mine.gz").read_bytes() == before
    assert [*Path().glob(".vocabgen*"), *(fresh_home / "backups").iterdir()] == []


def test_no_memory_gets_one_message(run, monkeypatch):
    monkeypatch.setattr(anova, "analyse", lambda *_: bytes(2**62))
    status, _, err = run("anova", "town.txt")
    assert (status, err.count("\n"), "not enough memory" in err) == (1, 1, True)


def test_closed_streams_are_empty_ones(fresh_home, monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert (main(["token"]), main(["anova", "-"])) == (0, 2)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        stream.close()
