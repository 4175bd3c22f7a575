"""A teacher's path from the sign-in link to a saved quiz, in Chromium."""

import json
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from vocabgen.services import signin


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page(viewport={"width": 360, "height": 740})
        browser.close()


@pytest.fixture
def address(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


def test_from_link_to_download_on_a_phone(page, address, text):
    complaints, fetched = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.on("request", lambda request: fetched.append(request.url))

    page.goto(f"{address}?token={signin.token()}")
    assert page.url == address
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_label("Words", exact=True).fill("scarce, obstacle")
    page.get_by_label("Sentence", exact=True).check()
    page.get_by_role("button", name="Make questions").click()

    page.locator(".results").wait_for()
    expect(page.locator(".passage mark")).to_have_text(["scarce", "obstacle"])
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert page.locator("html").evaluate("root => root.scrollWidth") <= 360
    with page.expect_download() as saving:
        page.get_by_role("button", name="JSON").click()
    items = json.loads(saving.value.path().read_bytes())["items"]
    expect(page.locator(".options li")).to_have_text(items[0]["options"] + items[1]["options"])

    page.emulate_media(media="print")
    expect(page.locator(".key").first).to_be_hidden()
    expect(page.locator(".answer-key")).to_be_visible()
    assert complaints == []
    assert all(url.startswith(address) for url in fetched)
