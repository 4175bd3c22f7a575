"""A teacher's paths from a text to a quiz, in Chromium."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from vocabgen.services import bank, quizzes, remembering

MARKUP = '</textarea><script>alert("x")</script><img src=x onerror=alert(1)> =SUM(A1) ]]> {~}'


@pytest.fixture(autouse=True)
def patient(fresh_home):
    """Each test has an empty bank, and waits as long as the models may take to load."""
    expect.set_options(timeout=30_000)
    yield
    expect.set_options(timeout=5_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def make(page, text, words):
    page.locator("#text").fill(text)
    page.get_by_label("Words", exact=True).fill(words)
    press(page, "Make questions")
    expect(page.locator(".item .choices").first).to_be_visible()


def test_from_a_pasted_article_to_paper_and_a_file(page, address, text, assert_accessible):
    assert page.url == address
    assert_accessible(page)
    # Each of these is two units to JavaScript, and one code point to the server.
    page.locator("#text").fill(f"It was a dry year 🌵🌵🌵🌵🌵🌵🌵🌵.\n\n{text}\n")
    for word in ("obstacle", "scarce"):
        page.get_by_role("checkbox", name=f"{word}, level").check()
    expect(page.locator(".readability")).to_contain_text("Reading grade")
    expect(page.locator("#chosen-count")).to_have_text("2 words chosen")
    page.get_by_text("What makes a question hard?").click()
    page.get_by_text("More settings").click()
    assert_accessible(page)
    press(page, "Make questions")

    expect(page.locator(".item mark")).to_have_text(["scarce", "obstacle"])
    wrong = page.locator(".item").first.locator(".choices li:not(.right)").first
    old = wrong.locator(".choice").inner_text()
    expect(page.locator(".facts").first).to_contain_text(re.compile(r"Predicted difficulty\s*[+-]"))
    wrong.get_by_role("button").click()
    sentence = page.locator("#swap .context")
    expect(sentence).to_contain_text(re.compile(r"^Clean water .* their animals\.\s*Answer: "))
    expect(sentence.locator("mark")).to_have_text("scarce")
    assert_accessible(page)
    spare = page.locator("#spares button").first
    new = spare.inner_text()
    spare.click()
    expect(wrong.locator(".choice")).to_have_text(new)
    assert [(each.kind, each.word) for each in remembering.listing()] == [
        ("rejected-distractor", old)
    ]
    expect(page.locator(".findings .waiting")).to_have_count(0)
    assert_accessible(page)
    options = page.locator(".item .choice").all_inner_texts()

    press(page, "Save as a quiz")
    page.locator("#save").get_by_label("Title").fill("A dry year")
    assert_accessible(page)
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("A dry year")
    assert_accessible(page)

    for button, shown, left_out in (
        ("Print the worksheet", "#worksheet", "#key"),
        ("Print the answer key", "#key", "#worksheet"),
    ):
        with page.expect_popup() as opening:
            press(page, button)
        sheet = opening.value
        # The font shows that the policy let the style block through.
        expect(sheet.locator(f"{shown} h1")).to_have_css("font-size", "24px")
        expect(sheet.locator(left_out)).to_have_count(0)
        if shown == "#worksheet":
            expect(sheet.locator(".option span:last-child")).to_have_text(options)
        sheet.close()

    press(page, "Export")
    page.get_by_label("Kahoot").check()
    expect(page.locator("#losses")).to_contain_text("Every question: Kahoot has no room")
    assert_accessible(page)
    page.get_by_label("JSON").check()
    expect(page.locator("#losses")).to_have_text("Every question fits this format.")
    with page.expect_download() as saving:
        press(page, "Download")
    assert saving.value.suggested_filename == "a-dry-year.json"
    items = json.loads(saving.value.path().read_bytes())["items"]
    assert items[0]["options"] + items[1]["options"] == options


def test_a_review_by_keyboard_with_undo_survives_a_reload(page, text, assert_accessible):
    make(page, text, "scarce, obstacle")
    marks, tally, keys = page.locator(".item mark"), page.locator("#tally"), page.keyboard
    first = page.locator(".item .choice").first
    old = first.inner_text()
    keys.press("1")
    page.get_by_label("A word of your own").fill("purple")
    keys.press("Enter")
    expect(first).to_have_text("purple")
    assert remembering.listing()
    keys.press("u")
    expect(page.locator("#toast")).to_contain_text("Undone")
    expect(first).to_have_text(old)
    assert remembering.listing() == []

    keys.type("ar")
    expect(tally).to_have_text("1 approved, 1 rejected, not saved yet.")
    keys.press("Control+z")
    keys.press("Shift+K")
    expect(marks).to_have_text(["obstacle", "scarce"])

    keys.press("e")
    assert_accessible(page)
    page.get_by_label("Question", exact=True).fill("Pick one")
    page.get_by_label("Option A").press("Enter")
    expect(page.locator(".current .findings")).to_contain_text("does not name the tested word")
    keys.press("m")
    expect(page.locator("#senses :checked")).to_be_focused()
    assert_accessible(page)
    keys.press("Escape")

    page.reload()
    expect(page.locator(".item .stem").first).to_have_text("Pick one")
    page.go_back()
    expect(page.get_by_label("Words", exact=True)).to_have_value("scarce, obstacle")
    page.get_by_role("link", name="Go back to them").click()
    expect(tally).to_have_text("1 approved, not saved yet.")
    keys.type("sKeys")
    keys.press("Enter")
    page.wait_for_url("**/quizzes/*")
    saved = [bank.get(id) for id in quizzes.get(1).ids]
    assert quizzes.get(1).title == "Keys"
    assert [(each.item.lemma, each.status) for each in saved] == [
        ("obstacle", "draft"),
        ("scarce", "approved"),
    ]
    page.get_by_role("link", name="Make", exact=True).click()
    expect(page.get_by_role("button", name="Try a sample text")).to_be_visible()
    expect(page.get_by_label("Words", exact=True)).to_be_empty()


def test_another_sense_and_another_passage(page, assert_accessible):
    make(page, "They had to abandon the ship before it sank.", "abandon")
    sense = page.locator(".sense")
    press(page, "Meaning")
    other = page.locator("#senses label:not(:has(:checked))", has_text="Answers:").first
    definition = other.locator("b").inner_text()
    other.click()
    press(page, "Use this meaning")
    expect(sense).to_contain_text(definition)
    press(page, "Undo")
    expect(sense).not_to_contain_text(definition)

    press(page, "Passage")
    press(page, "Look in the library instead")
    expect(page.locator("#in-library")).to_be_hidden()
    offered = page.locator(".offer .passage").first.inner_text()
    assert "before it sank" not in offered
    assert_accessible(page)
    page.get_by_role("button", name="Use this passage").first.click()
    expect(page.locator(".item .passage")).to_have_text(offered)


def test_skipped_words_are_remedied_supplied_or_written(page, text, assert_accessible):
    make(page, text, "obstacle, scarcce, zorbify")
    expect(page.locator("#unmade summary")).to_have_text("2 words got no question")
    press(page, 'Use "scarce"')
    expect(page.locator(".item mark")).to_have_text(["scarce", "obstacle"])

    press(page, "Give a sentence and the right answer")
    page.get_by_label("Sentence or passage").fill("They zorbify the kitchen every morning.")
    page.locator("#supply").get_by_label("Right answer").fill("clean")
    assert_accessible(page)
    press(page, "Make the question")
    expect(page.locator(".current .right .choice")).to_have_text("clean")
    expect(page.locator(".current .choice")).to_have_count(4)
    expect(page.locator("#unmade")).to_be_hidden()

    press(page, "Write a question")
    page.get_by_label("Question", exact=True).fill("Why did they sell?")
    page.get_by_label("Option A").fill("drought")
    press(page, "Apply and check")
    expect(page.locator("#edit .trouble")).to_contain_text("at least two options")
    page.get_by_label("Option C").fill("flood")
    press(page, "Apply and check")
    expect(page.locator(".current .choice")).to_have_text(["drought", "flood"])

    page.get_by_role("link", name="Change the text or words").click()
    press(page, "Clear")
    make(page, "", "zorbify")
    expect(page.locator(".item .passage")).to_have_text(["They zorbify the kitchen every morning."])
    expect(page.locator(".right .choice")).to_have_text("clean")


def test_a_shortfall_is_filled_without_losing_the_review(page, text, assert_accessible):
    page.locator("#text").fill(f"Moving a whole town is an enormous task. {text}")
    for bound in ("From level", "To level"):
        page.get_by_label(bound).select_option("4")
    press(page, "Make questions")
    expect(page.locator(".item mark")).to_have_text(["obstacle"])
    page.keyboard.press("a")
    press(page, "Try words at levels 3 to 6")
    expect(page.locator(".item mark")).to_contain_text(["enormous", "obstacle"])

    press(page, "Add words")
    more = page.locator("#more")
    expect(more.get_by_role("checkbox", name="obstacle, level")).to_be_disabled()
    more.get_by_role("checkbox", name="task, level").check()
    more.get_by_label("Words to add").fill("zorbify")
    assert_accessible(page)
    press(page, "Add")
    expect(page.locator(".item mark")).to_contain_text(["enormous", "task", "obstacle"])
    expect(page.locator("#unmade summary")).to_have_text("1 word got no question")
    expect(page.locator("[data-status=approved] mark")).to_have_text("obstacle")


def test_a_mistake_keeps_what_was_typed(page, text, complaints):
    page.locator("#text").fill(text)
    page.get_by_role("checkbox", name="scarce, level").check()
    page.locator(".prose p").click(position={"x": 12, "y": 12})
    press(page, "Test it anyway")
    page.get_by_label("Harder").check()
    page.get_by_text("More settings").click()
    page.get_by_label("Seed").fill("lucky")
    page.reload()
    press(page, "Make questions")
    expect(page.get_by_role("alert")).to_contain_text("must be a whole number")
    expect(page.get_by_label("Seed")).to_be_focused()
    expect(page.get_by_label("Seed")).to_have_value("lucky")
    expect(page.get_by_role("checkbox", name="scarce, level")).to_be_checked()
    expect(page.get_by_label("Words", exact=True)).to_have_value("Clean")
    expect(page.locator("[name=sim][value=H]")).to_be_checked()
    assert "400" in complaints.pop()


@pytest.fixture
def article(text, monkeypatch):
    """The address of a news page, served on loopback."""

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/dry" else 404)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            body = f"<html><title>Dry days</title><body><article><p>{text}</p></article></html>"
            self.wfile.write(body.encode())

    monkeypatch.setenv("VOCABGEN_ALLOWED_HOSTS", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Site) as site:
        threading.Thread(target=site.serve_forever, args=[0.02]).start()
        yield f"http://127.0.0.1:{site.server_port}/dry"
        site.shutdown()


def test_files_and_links_bring_their_credit(page, text, article, assert_accessible):
    def upload(picker, name, content):
        page.set_input_files(picker, {"name": name, "mimeType": "", "buffer": content.encode()})

    parts = "\n".join(json.dumps({"text": text, "title": title}) for title in ("One", "Two"))
    upload("#text-file", "book.jsonl", parts)
    page.get_by_label("several texts").select_option("1")
    assert_accessible(page)
    press(page, "Use this part")
    expect(page.locator("#credit")).to_have_text("Two · book.jsonl")
    press(page, "Edit the text")
    page.locator("#text").fill("Something else.")
    expect(page.locator("#credit")).to_have_text("")

    press(page, "Clear")
    press(page, "Use a link")
    page.get_by_label("Address of an article").fill(article)
    assert_accessible(page)
    press(page, "Get the text")
    expect(page.locator("#link")).to_be_hidden()
    upload("#words-file", "unit.csv", "word;translation\r\nScarce;knapp\r\n")
    expect(page.get_by_label("Words", exact=True)).to_have_value("scarce")
    press(page, "Make questions")
    expect(page.locator(".item .credit")).to_have_text(f"Dry days · {article}")


def test_markup_stays_text(page, address, text, assert_accessible):
    page.context.on("dialog", lambda dialog: pytest.fail(dialog.message))

    def shows_it(where, tab=page):
        expect(tab.locator(where).first).to_contain_text("<script>alert(")
        expect(tab.locator("body script, body img")).to_have_count(0)

    page.locator("#text").fill(f"{text} We typed {MARKUP} there.")
    shows_it(".prose")
    page.get_by_role("checkbox", name="scarce, level").check()
    press(page, "Make questions")
    shows_it(".item .passage")
    press(page, "Edit")
    page.get_by_label("Option B").fill(MARKUP)
    press(page, "Apply and check")
    shows_it(".item .choices")
    shows_it(".findings")

    press(page, "Print")
    page.locator("#print").get_by_label("Title").fill(f"</style>{MARKUP}")
    assert_accessible(page)
    with page.expect_popup() as opening:
        press(page, "Print the worksheet")
    shows_it("#worksheet h1", opening.value)
    opening.value.close()
    press(page, "Close")

    press(page, "Save as a quiz")
    page.locator("#save").get_by_label("Title").fill(MARKUP)
    page.get_by_label("Tags").fill(MARKUP)
    press(page, "Save")
    page.wait_for_url("**/quizzes/*")
    shows_it("h1")
    for path, where in (("quizzes", ".rows"), ("bank/corrections", ".rows"), ("bank", ".marks")):
        page.goto(address + path)
        shows_it(where)
    page.locator(".summary a").first.click()
    shows_it(".item .choices")
