"""The adaptive test as a sitting: on a phone, on the teacher's pages, and through the API."""

import csv
import io
import json
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from vocabgen.cli.commands.sitting import sitting as command
from vocabgen.items import Request
from vocabgen.pilots import plans
from vocabgen.pilots.adaptive import Design
from vocabgen.services import (
    adaptive,
    bank,
    invigilating,
    marks,
    refitting,
    sitting_analysis,
    sittings,
    stocking,
)
from vocabgen.services.generating import generate
from vocabgen.store import attempts
from vocabgen.store.database import reading, writing

TEXT = "Clean water was scarce that summer, and the farmers had to sell many of their animals."


@pytest.fixture(scope="module")
def model_item():
    return generate(Request(text=TEXT, words=["scarce"], seed=1)).items[0]


@pytest.fixture
def tag(model_item):
    """Of 40 approved items, five at each level, whose keys begin with `right`."""
    name = secrets.token_hex(4)
    own = [
        {"id": f"{name}{n}", "lemma": f"word{n}", "stem": f"{name} {n}", "level": n % 8 + 1}
        | {"options": ["wrong", f"right{n}", "worse", "worst"], "answer": 1}
        for n in range(41)
    ]
    bank.add([model_item.model_copy(update=each) for each in own[:40]], "approved", [name])
    bank.add([model_item.model_copy(update=own[40])], "draft", [name])
    refitting.reset()
    return name


@pytest.fixture
def give_adaptive(tag):
    def open_test(*groups, **design):
        design = Design(**{"source": "bank", "tag": tag, "shortest": 6, "longest": 6, **design})
        return adaptive.create(design, [group.id for group in groups])

    return open_test


def pick(student, right=True):
    place = int(student.soup.select_one(".question")["data-place"])
    text = next(o for o in student.options(place) if o.startswith("right") == right)
    return student.change(place, text)


def answer_all(student, right=True):
    while student.soup.select(".question"):
        assert student.send(pick(student, right)).json["saved"]
        student.reload()
    return student


def stored(sitting):
    with reading() as connection:
        return attempts.of_sittings(connection, [sitting.id]), plans.plan_of(connection, sitting.id)


def test_abilities_reach_the_teacher_and_on_release_the_student(give_adaptive, make_class, phone):
    group = make_class()
    sitting, roster = give_adaptive(group), marks.mark_book(group.id).students
    strong = answer_all(phone(sitting, roster[0].student.code))
    answer_all(phone(sitting, roster[1].student.code), right=False)
    assert "Answers saved: 6." in strong.text
    assert "level" not in strong.text.split("You have finished")[1]

    high, low, absent = (row.ability for row in invigilating.progress(sitting.id).students)
    assert (high.level, high.cefr, low.level, low.cefr, absent) == (8, "C2", 1, "A1", None)
    assert high.lowest_level < 8
    rows = list(csv.reader(io.StringIO(marks.sitting_sheet(sitting.id, "csv").content.decode())))
    assert "%" not in rows[0]
    column = rows[0].index("Ability (logits)")
    assert [float(row[column]) for row in rows[1:3]] == [high.logits, low.logits]
    rows = list(csv.reader(io.StringIO(marks.class_sheet(group.id, "csv").content.decode())))
    assert rows[0][3].endswith("ability")
    assert (float(rows[2][3]), rows[2][4]) == (low.logits, "")

    sittings.set_state(sitting.id, "released")
    assert "about word level 8 of 8 (CEFR C2)" in strong.reload().text
    assert "out of" not in strong.text


def test_an_answer_is_final_and_counts_once(give_adaptive, phone):
    sitting = give_adaptive()
    student = phone(sitting, "Student")
    first = student.soup.select_one(".stem").text
    assert student.reload().soup.select_one(".stem").text == first
    wrong, right = pick(student, False), pick(student)
    with ThreadPoolExecutor(4) as threads:
        assert all(reply.json["saved"] for reply in threads.map(student.send, [wrong] * 4))
    assert student.send(right, finish=True).json["status"] == "working"
    [attempt], _ = stored(sitting)
    assert [step.score for step in attempt.steps] == [0, None]
    assert "Question 2 of up to 6" in student.reload().text
    assert len(student.soup.select(".question")) == 1


def test_nothing_sent_before_release_depends_on_the_key(give_adaptive, phone, model_item):
    sitting = give_adaptive()
    student = phone(sitting, "Student")
    page = student.response.text
    assert page.count("right") == 1
    assert model_item.definition not in page
    assert "logits" not in page
    assert set(student.send(pick(student)).json) == {"saved", "status", "seconds_left"}


def test_no_item_goes_to_more_than_its_share_and_drafts_to_nobody(give_adaptive, phone, tag):
    sitting = give_adaptive(exposure=0.2, shortest=3, longest=3)
    for number in range(10):
        answer_all(phone(sitting, f"Student {number}"))
    made, plan = stored(sitting)
    assert max(Counter(step.column for each in made for step in each.steps).values()) == 2
    assert {column.name for column in plan.columns} == {f"{tag}{n}" for n in range(40)}


def test_one_adaptive_test_calibrates_the_next(give_adaptive, phone):
    first = give_adaptive()
    for number in range(6):
        answer_all(phone(first, f"Student {number}"), right=number % 2 == 0)
    sittings.set_state(first.id, "closed")
    assert sitting_analysis.analyse(first.id).adaptive
    refitting.refit()
    made, plan = stored(first)
    answered = {plan.columns[step.column].name for each in made for step in each.steps}
    assert {c.name for c in stored(give_adaptive())[1].columns if c.difficulty.piloted} == answered
    assert not any(column.difficulty.piloted for column in stored(first)[1].columns)


def test_time_out_scores_what_was_answered(give_adaptive, phone, later):
    sitting = give_adaptive()
    student, _ = phone(sitting, "Slow"), phone(sitting, "Idle")
    student.send(pick(student))
    late = pick(student.reload())
    later(31 * 60)
    assert not student.send(late).json["saved"]
    slow, idle = invigilating.progress(sitting.id).students
    assert (slow.status, idle.ability) == ("out-of-time", None)
    assert slow.ability.logits > 0
    assert slow.ability.error > 1


def test_items_are_generated_for_the_student_and_stay_out_of_the_bank(phone, monkeypatch):
    before = bank.counts().total
    # With a stock of every level, chance would decide whether a new item is the one given.
    monkeypatch.setattr(stocking, "opening_stock", lambda _: stocking._made(4, "XXX", 6))
    sitting = adaptive.create(Design(shortest=5, longest=5))
    opening = len(stored(sitting)[1].columns)

    def generate_unlocked(*recipe, made=stocking._made):
        # This would wait for ever if the maker held the write lock.
        with writing():
            pass
        return made(*recipe)

    monkeypatch.setattr(stocking, "_made", generate_unlocked)
    student = phone(sitting, "Strong")
    for place in range(5):
        stocking.wait()
        [attempt], plan = stored(sitting)
        student.send(student.change(place, plan.item(attempt.steps[-1].column).key))
        student.reload()
    # Another process, with nothing in memory, finds the same items.
    [attempt], plan = stored(sitting)
    plans._plans.clear()
    assert stored(sitting)[1] == plan
    assert any(step.column >= opening for step in attempt.steps)
    assert plan.item(attempt.steps[-1].column).level >= 7
    assert len({plan.item(step.column).lemma for step in attempt.steps}) == 5
    assert sittings.results(sitting.id).scores.shape == (1, len(plan.columns))
    assert bank.counts().total == before


@pytest.mark.parametrize(
    ("design", "said"),
    [
        ({"shortest": 50}, "fewest"),
        ({"error": 0}, "design.error"),
        ({"tag": "x"}, "tag"),
        ({"source": "bank", "tag": "none"}, "cover 0 words"),
    ],
)
def test_the_api_refuses_a_test_that_cannot_run(script, design, said):
    reply = script.post("/api/v1/sittings/adaptive", json={"design": design})
    assert reply.status_code == 400
    assert said in reply.json["error"]["message"]


def test_the_api_and_the_command_line_open_one(script, tag, make_quiz, phone):
    design = {"source": "bank", "tag": tag, "level": 6}
    reply = script.post("/api/v1/sittings/adaptive", json={"design": design})
    assert reply.json["rules"]["settings"].items() >= design.items()
    quiz = {"quizzes": [make_quiz().id], "rules": {"kind": "adaptive"}}
    assert script.post("/api/v1/sittings", json=quiz).status_code == 400
    assert not script.get("/api/v1/difficulty").json["automatic"]

    words = f"adaptive --bank --tag {tag} --shortest 2 --longest 2 --format json"
    opened = json.loads(CliRunner().invoke(command, words, catch_exceptions=False).stdout)
    answer_all(phone(sittings.get(opened["id"]), "Student"))
    assert "about level" in CliRunner().invoke(command, ["show", opened["id"]]).stdout


def test_a_student_takes_one_on_a_phone(page, new_page, address, tag, assert_accessible):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{address}sittings")
    page.get_by_role("link", name="Give an adaptive test").click()
    page.get_by_label("Take them from my bank").check()
    page.get_by_label("with this tag").fill(tag)
    page.get_by_text("Length, names and consent").click()
    page.get_by_label("Fewest questions").fill("3")
    page.get_by_label("Most questions").fill("3")
    assert_accessible(page)
    page.get_by_role("button", name="Open the sitting").click()

    student = new_page(390)
    student.goto(page.locator("#link").get_attribute("href"))
    student.get_by_role("textbox").fill("Student")
    student.keyboard.press("Enter")
    for number in (1, 2, 3):
        expect(student.get_by_role("heading", name=f"Question {number} of up to 3")).to_be_visible()
        if number == 2:
            stem = student.locator(".stem").inner_text()
            student.reload()
            expect(student.locator(".stem")).to_have_text(stem)
            assert_accessible(student)
        student.get_by_role("radio", name="right").check()
        student.get_by_role("button", name="Confirm and go on").click()
    expect(student.get_by_text("You have finished")).to_be_visible()

    page.get_by_role("button", name="Release scores and answers").click()
    expect(page.get_by_role("row", name="Student")).to_contain_text("about level")
    assert_accessible(page)
    student.reload()
    expect(student.locator(".score")).to_contain_text("about word level")
    assert_accessible(student)
