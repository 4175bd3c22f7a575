"""`vocabgen figural` and `vocabgen template`."""

import csv
import json
from pathlib import Path

import pytest

from vocabgen.services import bank, figural, quizzes


def test_figural_writes_pictures_and_their_key(run):
    arguments = "--count 3 --seed 7 --rotation -90,45 --rules dot --correct 1-9 --language de"
    formats = "--format svg --format png --format json"
    assert run("figural", *f"{arguments} {formats} --out new/set".split()).status == 0
    wanted = {"rotation": (-90, 45), "rules": ["dot"], "correct": range(1, 10), "language": "de"}
    made = figural.make(figural.FiguralRequest(count=3, seed=7, **wanted))
    folder = Path("new/set")
    rows = list(csv.DictReader((folder / "key.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["id"], int(row["key"])) for row in rows] == [
        (item.id, item.answer + 1) for item in made.items
    ]
    for row in rows:
        assert (row["rotation"], row["dot"], row["reflection"]) == ("1", "1", "0")
        assert "Ich weiß es nicht" in (folder / f"{row['item']}.svg").read_text("utf-8")
        assert (folder / f"{row['item']}.png").read_bytes().startswith(b"\x89PNG")
    assert figural.FiguralSet(**json.loads((folder / "figural.json").read_bytes())) == made
    assert "5 older pictures" in run("figural", "--count", "1", "--out", "new/set").err


def test_figural_saves_drafts_and_a_quiz(run, fresh_home):
    outcome = run("figural", "--count", "4", "--quiz", "Reasoning", "--tag", "pilot")
    assert "Saved 4 drafts" in outcome.err
    quiz = quizzes.get(quizzes.listing()[0].id)
    entry = bank.get(quiz.ids[0])
    assert (quiz.title, len(quiz.ids)) == ("Reasoning", 4)
    assert (entry.status, entry.tags, entry.item.kind) == ("draft", ["pilot"], "figural")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "--out DIR"),
        ("--out x --count 0", "count"),
        ("--out x --dot 1", "two numbers"),
        ("--out x --dot one,two", "whole numbers"),
        ("--out x --rules rotation,reflection", "choose one"),
        ("--out x --rules mirror", "'reflection'"),
        ("--out town.txt", "is a file"),
    ],
)
def test_figural_refuses(run, arguments, cause):
    assert run("figural", *arguments.split()).refused(cause)
    assert not Path("x").exists()


def test_an_example_is_printed_filled_and_saved_once(run, fresh_home):
    example = run("template", "--example", "past-simple").out
    Path("verbs.yaml").write_text(example, encoding="utf-16")
    made = run("template", "verbs.yaml", "--count", "5", "--format", "json").json
    assert [item["family"] for item in made["items"]] == ["Past simple"] * 5
    assert "Yesterday, we ____" in run("template", "-", stdin=example.encode()).out
    assert "Saved 5 drafts" in run("template", "verbs.yaml", "--count", "5", "--save").err
    again = run("template", "verbs.yaml", "--save")
    assert again.out == ""
    assert "Saved 27 drafts in the bank. It already held 5." in again.err


def test_template_refuses(run):
    assert run("template", "town.txt").refused("A template needs")
    assert run("template", "--example", "other").refused("past-simple")
    assert run("template", "town.txt", "--count", "0").refused("count")
