"""A lesson in Chromium: the teacher's computer and the students' phones."""

import re

import pytest
from playwright.sync_api import expect

from vocabgen.services import invigilating, sittings

# What the page's script does is the same on either database.
script_only = pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, text):
    page.get_by_role("radio", name=text).check()


def start(page, url, who):
    page.goto(url)
    page.get_by_role("textbox").fill(who)
    page.keyboard.press("Enter")
    return page


def test_from_roster_to_released_marks(
    tab, new_page, address, make_quiz, drawing, assert_accessible
):
    pictures = [drawing(15 * n, f"Drawing {n}") for n in range(1, 5)]
    make_quiz({"feedback": "Because."}, {"option_pictures": pictures, "picture": pictures[0]})
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.goto(f"{address}classes")
    tab.get_by_label("Name of the class").fill("2B")
    tab.get_by_label("Paste the students").fill("Student 1\t550\nStudent 2\t700")
    assert_accessible(tab)
    press(tab, "Add the class")
    code = tab.locator("tbody code").first.inner_text()
    tab.get_by_role("link", name="Give a quiz").click()
    tab.get_by_label("Week 1").first.check()
    tab.get_by_text("Order, names and consent").click()
    tab.get_by_label("Consent page").fill("This is a study.")
    assert_accessible(tab)
    press(tab, "Open the sitting")
    expect(tab.get_by_text("Students cannot reach this link")).to_be_visible()
    expect(tab.get_by_text("Print the codes for")).to_contain_text("2B")

    student = new_page(390)
    student.goto(tab.locator("#link").get_attribute("href"))
    assert_accessible(student)
    start(student, student.url, code)
    press(student, "I agree")
    choose(student, "right")
    expect(student.get_by_role("status")).to_have_text("Saved")
    expect(student.get_by_role("timer")).to_have_text(re.compile(r"(29|30):\d\d"))
    press(student, "Next")
    expect(student.get_by_role("radio", name="Picture C")).to_be_visible()
    assert_accessible(student)
    press(student, "Next")
    expect(student.get_by_text("Still unanswered: 1 of 2")).to_be_visible()
    press(student, "Finish and hand in")
    expect(student.get_by_text("You have finished")).to_be_visible()

    press(tab, "Release scores and answers")
    expect(tab.get_by_role("row", name="Student 1")).to_contain_text("1/2")
    assert_accessible(tab)
    student.reload()
    expect(student.locator(".score")).to_have_text("Student 1: 1 out of 2")
    expect(student.locator(".feedback")).to_have_text("Because.")
    assert_accessible(student)
    tab.get_by_role("link", name="Student 1").click()
    expect(tab.get_by_role("row", name="Stem 1")).to_contain_text("not answered")
    assert_accessible(tab)
    tab.go_back()
    tab.get_by_role("link", name="2B").click()
    expect(tab.get_by_role("row", name="Student 1")).to_contain_text("50%")
    assert_accessible(tab)


@script_only
def test_answers_outlast_a_lost_connection_and_a_reload(new_page, address, give, complaints):
    sitting = give()
    student = start(new_page(390), f"{address}s/{sitting.link}", "Student 1")
    student.route("**/answers", lambda route: route.abort())
    choose(student, "wrong")
    choose(student, "right")
    press(student, "Next")
    choose(student, "worse")
    expect(student.get_by_role("alert")).to_contain_text("No connection")
    student.reload()
    expect(student.get_by_role("radio", name="worse")).to_be_checked()
    expect(student.get_by_role("status")).to_have_text("2 not saved yet")
    assert invigilating.progress(sitting.id).students[0].answered == 0

    student.unroute("**/answers")
    expect(student.get_by_role("status")).to_have_text("Saved", timeout=15_000)
    sittings.set_state(sitting.id, "closed")
    results = sittings.results(sitting.id)
    assert results.choices.tolist() == [[1, 2, -1]]
    assert results.seconds[0, 0] > 0
    complaints[:] = [said for said in complaints if "ERR_FAILED" not in said]


@script_only
def test_no_going_back_until_the_time_is_up(new_page, address, give, later):
    sitting, student = give(kind="one-way", minutes=1), new_page(390)
    student.clock.install()
    start(student, f"{address}s/{sitting.link}", "Student 1")
    choose(student, "right")
    press(student, "Confirm and go on")
    expect(student.locator(".stem")).to_have_text(["Stem 1"])
    student.wait_for_load_state()
    later(61)
    student.clock.fast_forward(61_000)
    expect(student.get_by_text("The time is up")).to_be_visible()
    assert sittings.results(sitting.id).choices.tolist() == [[1, -1, -1]]
