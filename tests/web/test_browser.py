"""A teacher's path from the sign-in link to a saved quiz, in Chromium."""

import json

from playwright.sync_api import expect


def test_from_link_to_download(page, address, text, assert_accessible):
    assert page.url == address
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_label("Words", exact=True).fill("scarce, obstacle")
    page.get_by_label("Sentence", exact=True).check()
    page.get_by_role("button", name="Make questions").click()

    page.locator(".results").wait_for()
    expect(page.locator(".passage mark")).to_have_text(["scarce", "obstacle"])
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as saving:
        page.get_by_role("button", name="JSON").click()
    items = json.loads(saving.value.path().read_bytes())["items"]
    expect(page.locator(".options li")).to_have_text(items[0]["options"] + items[1]["options"])

    page.emulate_media(media="print")
    expect(page.locator(".key").first).to_be_hidden()
    expect(page.locator(".answer-key")).to_be_visible()
