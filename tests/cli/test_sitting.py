import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from openpyxl import load_workbook

from vocabgen.items import GeneralItem
from vocabgen.services import attempts, quizzes
from vocabgen.store import bank
from vocabgen.store.database import writing


@pytest.fixture
def quiz(fresh_home):
    item = GeneralItem(id="q", kind="written", stem="Which?", options=["this", "that"], answer=0)
    with writing() as connection:
        bank.add(connection, [item])
    return str(quizzes.create("Week 1", ["q"]).id)


def test_from_roster_to_marks(run, quiz):
    assert "2 added" in run("classes", "import", "2B", "-", stdin=b"Student 1\nStudent 2").out
    code = run("classes", "show", "2B", "--format", "json").json["students"][0]["code"]
    made = run("sitting", "new", quiz, "--class", "2B", "--no-shuffle-options", "--format", "json")
    link = made.json["link"]
    attempts.join(link, "phone", "", code)
    attempts.save(link, "phone", [attempts.Change(number=1, place=0, option=0)])
    assert len(run("sitting", "return-code", link, code).out.strip()) == 10
    run("sitting", "public-url", "https://quiz.test")
    run("sitting", "release", link)
    shown = run("sitting", "show", link).out
    assert f"https://quiz.test/s/{link}" in shown
    assert re.search(r"Student 1 .* 1/1", shown)
    assert "released" in run("sitting", "list").out
    assert re.search(r"Student 1 +100 +100", run("classes", "marks", "2B").out)
    run("classes", "marks", "2B", "--out", "marks.xlsx")
    assert load_workbook(Path("marks.xlsx")).active["D2"].value == 100
    run("classes", "remove", "2B", "--student", code)
    assert "Student 1" not in run("sitting", "show", link).out

    assert run("sitting", "new", quiz, "--minutes", "-1").refused("minutes")
    assert run("sitting", "new", quiz, "--class", "9Z").refused("no class")
    assert run("sitting", "show", link, "--out", "marks.pdf").refused(".xlsx")
    assert run("sitting", "more-time", link, "Student 2", "5").refused("No such student")


def test_an_acknowledged_answer_outlives_a_killed_server(run, quiz):
    id = run("sitting", "new", quiz, "--format", "json").json["id"]
    command = [sys.executable, "-m", "vocabgen", "sitting", "serve", "--host", "127.0.0.1"]
    web = requests.Session()
    web.trust_env = False
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[0]
            proof = re.search(r'name="proof" value="(\w+)"', web.get(url).text)[1]
            web.post(url, {"proof": proof, "who": "Student 1"})
            batch = {"changes": [{"number": 1, "place": 0, "option": 1}]}
            receipt = web.post(f"{url}/answers", json=batch, headers={"X-Proof": proof}).json()
        finally:
            server.kill()
    assert receipt["saved"]
    assert run("sitting", "show", id, "--format", "json").json["students"][0]["answered"] == 1
