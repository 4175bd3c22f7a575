"""A small pilot in Chromium, from the design through the students' phones to the report."""

import csv

from playwright.sync_api import expect

from vocabgen.reports import frame
from vocabgen.services import bank, classes, invigilating, quizzes
from vocabgen.services.jobs import batch
from vocabgen.services.pilots import records, running
from vocabgen.services.pilots.reporting import DEMO


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def sit(phone, link, code, items):
    """Answer only the items with easy distractors rightly."""
    phone.goto(link)
    phone.get_by_role("textbox").fill(code)
    phone.keyboard.press("Enter")
    press(phone, "I agree")
    for item in items:
        option = item.key if item.profile[2] == "L" else item.distractors[0]
        phone.locator(".choices:visible").get_by_text(option, exact=True).click()
        press(phone, "Next")
    press(phone, "Finish and hand in")
    expect(phone.get_by_text("You have finished")).to_be_visible()


def test_from_design_to_report(page, new_page, address, assert_accessible, complaints):
    classes.import_text("2B", "name,score\nYuki One,400\nYuki Two,800")
    press(page, "Pilots", "link")
    assert_accessible(page)
    press(page, "Design a pilot", "link")
    page.get_by_label("Title").fill("<b>Spring</b>")
    page.get_by_label("Target words").fill("16")
    press(page, "Show what it can find")
    expect(page.get_by_role("alert")).to_contain_text("each form needs all eight profiles")
    assert "400" in complaints.pop()
    assert_accessible(page)
    page.get_by_label("Forms").fill("2")
    page.get_by_label("Your own words").fill("\n".join(DEMO.words))
    page.get_by_label("Seed").fill(str(DEMO.seed))
    press(page, "Show what it can find")
    expect(page.get_by_role("row", name="SIM")).to_contain_text("91%")
    assert_accessible(page)
    assert records.listing() == []

    press(page, "Make the forms")
    assert_accessible(page)
    batch.make_next()
    expect(page.get_by_role("status")).to_contain_text("Words tried: 8.")
    while batch.make_next():
        pass
    page.get_by_text("What each profile's items are like").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Spring</b>")
    assert_accessible(page)

    press(page, "Deal groups and open a sitting", "link")
    page.get_by_label("2B").check()
    press(page, "Deal the groups")
    page.get_by_label("Consent page").fill("This is a study.")
    assert_accessible(page)
    press(page, "Open the sitting")
    link, (pilot,) = page.locator("#link").get_attribute("href"), records.listing()
    for group in running.groups(pilot.id, ["2B"]):
        (student,) = group.students
        sit(new_page(390), link, student.code, quizzes.get(pilot.quizzes[group.form]).items)

    page.goto(f"{address}pilots/{pilot.id}")
    press(page, "Results", "link")
    page.get_by_label("Band limits").fill("600")
    press(page, "Use these bands")
    expect(page.get_by_text("Up to 600: 1 student. 601 and over: 1 student.")).to_be_visible()
    assert page.request.get(
        address + page.get_by_text("Sitting 1: 2B").get_attribute("href")[1:]
    ).ok
    assert_accessible(page)
    with page.expect_download() as download:
        press(page, "Items (CSV)", "link")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    shares = sorted((row["profile"][2], float(row["p"])) for row in rows)
    assert shares == [("H", 0)] * 8 + [("L", 1)] * 8
    with page.expect_response("**/report") as report:
        press(page, "Open the report", "link")
    assert report.value.headers["content-security-policy"] == frame.content_security_policy()
    expect(page.get_by_text("2 students and 16 items")).to_be_visible()
    assert "Yuki" not in page.content()
    assert_accessible(page)


def test_the_demonstration_is_marked_and_leaves_nothing_behind(page, assert_accessible):
    press(page, "See a demonstration pilot", "link")
    assert_accessible(page)
    page.get_by_text("The made-up students").click()
    page.get_by_label("Students", exact=True).fill("48")
    press(page, "Run the demonstration")
    expect(page.get_by_text(frame.SIMULATED)).to_be_visible()
    assert_accessible(page)
    press(page, "Open the report", "link")
    expect(page.get_by_role("banner")).to_have_text(frame.SIMULATED)
    expect(page.get_by_text("48 students and 128 items")).to_be_visible()
    assert (bank.counts().total, invigilating.listing(), records.listing()) == (0, [], [])
