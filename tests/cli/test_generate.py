import csv
import json
import sys
from pathlib import Path

import pytest

from vocabgen.cli.commands.generate import generate
from vocabgen.items import Request

SCARCE = ("generate", "scarce", "--text", "drought.txt", "--seed", "1")
JSON = ("--format", "json")


def targets(reply):
    return sorted(item["target"] for item in reply["items"])


def test_every_field_of_the_request_is_a_flag():
    flags = {flag for parameter in generate.params for flag in parameter.opts}
    assert {f"--{name.replace('_', '-')}" for name in Request.model_fields} <= flags


def test_the_quiz_is_the_result_and_skips_are_messages(run):
    status, out, err = run("generate", "scarce,", "flarnish", "--text", "drought.txt")
    assert status == 0
    assert "Clean water was **scarce** that" in out
    assert "Answer key" in out
    assert "flarnish" not in out
    assert "Skipped flarnish: " in err


@pytest.mark.parametrize(
    "arguments",
    [
        "scarce,rapid --text drought.txt town.txt",
        "scarce rapid --text drought.txt --text town.txt --text town.txt",
        "--text drought.txt town.txt scarce.a rapid",
        "--text - town.txt --words words.csv",
    ],
)
def test_ways_to_name_words_and_texts(run, arguments):
    Path("words.csv").write_bytes("word,Polish\r\nscarce,skąpy\r\nrapid,szybki".encode("utf-8-sig"))
    reply = run("generate", *arguments.split(), *JSON, stdin=Path("drought.txt").read_bytes()).json
    assert targets(reply) == ["rapid", "scarce"]
    assert reply["skipped"] == []


def test_several_texts_share_a_seed_and_report_an_absent_word_once(run):
    command = ("generate", "scarce", "rapid", "harsh", "--text", "drought.txt", "town.txt", *JSON)
    reply = run(*command).json
    assert [(skip["word"], skip["code"]) for skip in reply["skipped"]] == [("harsh", "not-in-text")]
    assert [item["passage"]["source"] for item in reply["items"]] == ["drought.txt", "town.txt"]
    assert run(*command, "--seed", str(reply["seed"])).json == reply


@pytest.mark.parametrize("offsets", ["4,84", "4 84", "4 --at 84"])
def test_offsets(run, offsets):
    reply = run("generate", "--text", "town.txt", "--at", *offsets.split(), *JSON).json
    assert targets(reply) == ["obstacle", "rapid"]


@pytest.mark.parametrize("bounds", ["rpd_low=0,rpd_high=1", '{"rpd_low": 0, "rpd_high": 1}'])
def test_bounds_reach_the_engine(run, bounds):
    assert run(*SCARCE, *JSON).json["items"][0]["profile"][0] != "H"
    assert run(*SCARCE, *JSON, "--bounds", bounds).json["items"][0]["profile"][0] == "H"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("scarce --profile HQH", "profile"),
        ("scarce --count 3", "count"),
        ("--count many", "--count"),
        ("--level 9", "level"),
        ("--context page", "context"),
        ("--colour", "--colour"),
        ("--format blackboard", "blackboard"),
        ("--out quiz.odt", ".odt"),
        ("--out nowhere/quiz.txt", "nowhere"),
        ("--bounds rpd_low", "--bounds"),
        ("--bounds loud=3", "loud"),
        ("--text missing.txt", "missing.txt"),
        ("--text town.txt missing.txt", "missing.txt"),
        ("--text town.txt blank.txt", "blank.txt"),
        ("--text -", "empty"),
        ("--text - --words -", "only once"),
        ("--text town.txt --at 6", "6"),
        ("--text town.txt drought.txt --at 4", "--at"),
        ("--requests - --seed 0", "--requests"),
    ],
)
def test_bad_input_gets_one_plain_message(run, arguments, cause):
    Path("blank.txt").write_text(" \n")
    outcome = run("generate", *arguments.split())
    assert outcome.refused(cause), outcome


def test_a_message_never_carries_terminal_controls(run):
    outcome = run("generate", "--out", "quiz.\x1b[2J\udc80")
    assert outcome.refused(".[2J"), outcome


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_whose_name_is_not_utf_8(run):
    Path("town.txt").rename("caf\udce9.txt")
    reply = run("generate", "--text", "caf\udce9.txt", "drought.txt", *JSON).json
    assert reply["items"][0]["passage"]["source"] == "caf\ufffd.txt"


def test_the_ending_of_out_chooses_the_format(run):
    assert run(*SCARCE, "--out", "quiz.CSV")[:2] == (0, "")
    with Path("quiz.CSV").open(encoding="utf-8-sig", newline="") as file:
        assert [row["target"] for row in csv.DictReader(file)] == ["scarce"]
    run(*SCARCE, "--out", "quiz.CSV", *JSON)
    assert targets(json.loads(Path("quiz.CSV").read_bytes())) == ["scarce"]


def test_a_failed_run_leaves_the_folder_as_it_was(run):
    Path("quiz.txt").write_text("last week's quiz")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert run("generate", "--text", "town.txt", "--at", "6", "--out", "quiz.txt").status == 2
    assert run(*SCARCE, "--out", str(Path("drought.txt").resolve())).refused("also an input")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
