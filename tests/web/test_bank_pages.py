"""The pages of the bank, the quizzes, the jobs and the library, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from vocabgen.figural.request import FiguralRequest
from vocabgen.items import GeneralItem, Request
from vocabgen.services import bank, editor, figural, graded_lists, quizzes, remembering
from vocabgen.services.generating import generate
from vocabgen.services.jobs import batch, control, watching
from vocabgen.store.item_statistics import Statistics


@pytest.fixture
def visit(fresh_home, tab, address):
    """Open a tab on an empty installation. Whatever a page asks to confirm is confirmed."""
    expect.set_options(timeout=30_000)
    context = tab.context
    context.on("dialog", lambda question: question.accept())

    def open_tab(path):
        opened = context.new_page()
        opened.goto(address + path)
        return opened

    yield open_tab
    expect.set_options(timeout=5_000)


@pytest.fixture
def item(visit, text):
    [made] = generate(Request(text=text, words=["scarce"], seed=1)).items
    bank.add([made], tags=["old"])
    return made


def written(count):
    fields = {"kind": "written", "options": ["yes", "no", "never"], "answer": 0}
    items = [GeneralItem(id=f"q{n}", stem=f"Number {n}?", **fields) for n in range(count)]
    return bank.add(items).new


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def told(page, message):
    expect(page.locator("main > .notice.good")).to_contain_text(message)


def reword(tab, stem):
    press(tab, "Edit")
    tab.get_by_label("Question", exact=True).fill(stem)
    press(tab, "Apply and check")
    expect(tab.locator(".item .stem")).to_have_text(stem)


def test_two_tabs_lose_nothing(visit, item, complaints, assert_accessible):
    results = {(item.id, 1): Statistics(students=28, facility=0.64)}
    bank.record_statistics("s", "Class 10B", results, simulated=False)
    first, second = (visit(f"bank/items/{item.id}") for _ in range(2))
    expect(first.get_by_role("row", name="Class 10B")).to_contain_text("64%")
    for tab, name in ((first, "first"), (second, "second")):
        reword(tab, f"The {name} scarce")
        tab.get_by_label("Tags").fill(f"old, {name}")
    press(first, "Save changes")
    told(first, "saved")
    assert_accessible(first)

    second.get_by_label("Tags").blur()
    second.reload()
    press(second, "Save changes")
    expect(second.locator("#conflict .stem")).to_have_text(
        ["The first scarce", "The second scarce"]
    )
    assert_accessible(second)
    assert bank.get(item.id).item.stem == "The first scarce"
    press(second, "Take this one")
    expect(second.locator(".item .stem")).to_have_text("The first scarce")
    press(second, "Undo")
    press(second, "Save changes")
    press(second, "Save mine")
    told(second, "saved")
    stems = [version.item.stem for version in bank.history(item.id)]
    assert stems == ["The second scarce", "The first scarce", item.stem]
    assert sorted(bank.get(item.id).tags) == ["first", "old", "second"]
    assert ["409" in complaints.pop() for _ in range(2)] == [True, True]

    second.get_by_text("Version 1", exact=False).first.click()
    press(second, "Bring back version 1")
    press(second, "Save changes")
    expect(second.locator(".versions details")).to_have_count(4)
    assert bank.get(item.id).item.stem == item.stem


def test_search_paging_and_bulk_actions(visit, item, assert_accessible):
    ids = written(27)
    bank.add(figural.make(FiguralRequest(count=1, seed=1)).items)
    page = visit("bank")
    rows = page.locator("#found > ul > li")
    expect(rows.first.locator("img").first).to_be_visible()
    page.get_by_text("More filters").click()
    page.get_by_label("Kind").select_option("written")
    press(page, "Search")
    page.get_by_role("link", name="Next").click()
    expect(rows).to_have_count(2)

    page.get_by_label("Select this page").check()
    press(page, "Tags")
    page.get_by_label("Add these tags").fill("early, easy")
    assert_accessible(page)
    press(page, "Apply")
    told(page, "Changed 2 questions")
    assert bank.counts().tags == {"old": 1, "early": 2, "easy": 2}
    page.get_by_label("Select Number 0?").check()
    assert_accessible(page)
    press(page, "Export")
    page.get_by_label("Aiken").check()
    with page.expect_download() as saving:
        press(page, "Download")
    assert saving.value.path().read_text().count("Number") == 1
    press(page, "Approve")
    told(page, "Changed 1 question")
    assert bank.get("q0").status == "approved"

    page.get_by_label("Select this page").check()
    press(page, "Select all 27")
    press(page, "Add to a quiz")
    page.locator("#adding").get_by_label("Title").fill("Numbers")
    assert_accessible(page)
    press(page, "Add")
    told(page, "27 questions")
    assert quizzes.get(1).ids == ids

    page = visit("bank?text=farmers")
    page.get_by_label("Select scarce").check()
    press(page, "Delete")
    expect(page.get_by_text("No question matches")).to_be_visible()
    assert bank.counts().total == 28


def test_a_quiz_is_reordered_renamed_and_printed_in_versions(visit, assert_accessible):
    quizzes.create("Numbers", written(3))
    page = visit("quizzes")
    assert_accessible(page)
    page.get_by_role("link", name="Numbers").click()
    press(page, "Move Number 0? down")
    page.keyboard.press("Enter")
    press(page, "Rename")
    page.locator("#renaming").get_by_label("Title").fill("Counting")
    assert_accessible(page)
    page.keyboard.press("Enter")
    told(page, "renamed")
    assert (quizzes.get(1).title, quizzes.get(1).ids) == ("Counting", ["q1", "q2", "q0"])

    page.get_by_role("link", name="Version B").click()
    stems = [each.stem for each in quizzes.paper(1, "B").items]
    expect(page.locator("#order a")).to_have_text(stems)
    with page.expect_popup() as opening:
        press(page, "Print the worksheet")
    expect(opening.value.locator("h1")).to_have_text("Counting (version B)")
    opening.value.close()

    page.get_by_role("link", name="My order").click()
    press(page, "Remove Number 1?")
    told(page, "out of the quiz")
    page.get_by_text("Papers already printed").click()
    page.get_by_role("link", name="worksheet").click()
    expect(page.locator(".stem")).to_have_text(stems)
    assert_accessible(page)
    page = visit("quizzes/1")
    page.get_by_role("link", name="Give to a class").click()
    expect(page.get_by_label("Counting")).to_be_checked()


def test_corrections_backup_and_import(visit, item, assert_accessible):
    editor.edit(item, editor.Change(swap={"option": (item.answer + 1) % 4}))
    page = visit("bank/files")
    assert_accessible(page)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download a backup").click()
    extra = json.dumps({"items": [item.model_dump() | {"id": "copy"}]}).encode()
    page.get_by_label("JSON file").set_input_files({"name": "a", "mimeType": "", "buffer": extra})
    press(page, "Import")
    told(page, "Imported 1 question.")
    page.get_by_role("link", name="Corrections").click()
    assert_accessible(page)
    press(page, "Forget")
    told(page, "forgotten")
    assert (bank.counts().total, remembering.listing()) == (2, [])

    page = visit("bank/files")
    page.get_by_label("Backup file").set_input_files(saving.value.path())
    press(page, "Restore")
    told(page, "restored")
    assert (bank.counts().total, len(remembering.listing())) == (1, 1)


def test_jobs_and_the_library(visit, text, monkeypatch, assert_accessible):
    monkeypatch.setattr(watching, "PATIENCE_SECONDS", 0)
    control.submit(Request(text=text, words=["scarce", "obstacel"]))
    page = visit("jobs")
    expect(page.get_by_text("No worker is taking")).to_be_visible()
    assert_accessible(page)
    batch.make_next()
    expect(page.locator(".job .tag")).to_have_text("done")
    expect(page.get_by_text("No worker is taking")).to_be_hidden()
    press(page, "Download")
    page.get_by_label("Kahoot").check()
    expect(page.locator("#losses")).to_contain_text("1 question: Kahoot")
    with page.expect_download() as saving:
        page.locator("#export .primary").click()
    assert saving.value.suggested_filename.endswith(".xlsx")
    press(page, "Save to the bank")
    told(page, "Saved 1 draft")

    page.go_back()
    page.get_by_role("link", name="Skipped words").click()
    assert_accessible(page)
    press(page, "Work on these words")
    press(page, 'Use "obstacle"')
    expect(page.locator(".item mark")).to_have_text("obstacle")
    control.remove(control.listing()[0].id)
    control.submit(Request(text=text))
    page.get_by_role("link", name="Make", exact=True).click()
    page.get_by_role("link", name="Jobs").click()
    press(page, "Cancel the job")
    press(page, "Delete")
    told(page, "deleted")
    assert control.listing() == []

    page.get_by_role("link", name="Library").click()
    for button in ("Upload files", "Add links", "Paste a text"):
        page.keyboard.press("Escape")
        press(page, button)
        assert_accessible(page)
    for label, typed in (("Text", text), ("Title", "Drought"), ("Collection", "9/b?")):
        page.locator("#pasting").get_by_label(label).fill(typed)
    press(page, "Add")
    told(page, "Added 1 text")
    press(page, "Add a list")
    table = {"name": "a.csv", "mimeType": "", "buffer": b"word,level\nscarce,7\nvalley,1\n"}
    page.locator("#grading").get_by_label("File").set_input_files(table)
    page.get_by_label("Name").fill("ours")
    assert_accessible(page)
    press(page, "Add")
    told(page, "2 words")
    assert_accessible(page)
    press(page, "Remove ours")
    told(page, "list was removed")
    press(page, "Remove 9/b?")
    told(page, "collection was removed")
    expect(page.get_by_text("Drought")).to_have_count(0)
    assert graded_lists.names() == {}
