import pytest
from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

from vocabgen.exports.registry import FORMATS
from vocabgen.items import Reply, Request
from vocabgen.web.form import read_form


def parsed(answer):
    return BeautifulSoup(answer.text, "html.parser")


@pytest.mark.parametrize(
    ("filled", "fields"),
    [
        ({}, {"count": 10, "level": "3-6"}),
        (
            {"text": "One.\r\nTwo.", "count": " 4 ", "level_to": "3", "rpd": "H", "dwd": "L"},
            {"text": "One.\nTwo.", "count": 4, "level": "3", "profile": "HXL"},
        ),
        (
            {"text": " ", "words": "1. Scarce\r\n2. rapid", "count": "x", "wikipedia": "on"},
            {"words": ["scarce", "rapid"], "source": "wikipedia"},
        ),
        (
            {"words": "harsh", "spread": "each", "seed": "0", "collections": ["a", "b"]},
            {"words": ["harsh"], "profile": "each", "seed": 0, "collections": ["a", "b"]},
        ),
        (
            {"words": "harsh", "context": "short", "method": "paper", "word_list": "mine"},
            {"words": ["harsh"], "context": "short", "method": "paper", "word_list": "mine"},
        ),
    ],
)
def test_the_request_that_a_form_makes(filled, fields):
    assert read_form(MultiDict(filled)).model_dump() == Request(**fields).model_dump()


@pytest.mark.parametrize(
    ("filled", "control", "advice"),
    [
        ({"count": "ten"}, "count", "number of questions"),
        ({"count": "0"}, "count", "number of questions"),
        ({"level_from": "7"}, "level_from", "lower one first"),
        ({"seed": "-1"}, "seed", "whole number"),
        ({"words": "123"}, "words", "no English words"),
        ({"wikipedia": "on"}, "wikipedia", "Untick Wikipedia"),
    ],
)
def test_a_mistake_keeps_what_was_typed_and_says_what_to_change(
    script, text, filled, control, advice
):
    answer = script.post("/", data={"text": text, "sim": "H", **filled})
    page = parsed(answer)
    assert answer.status_code == 400
    assert advice in page.select_one("[role=alert]").text
    assert page.select_one("[aria-invalid]")["name"] == control
    assert page.select_one("#text").text.strip() == text
    assert page.select_one("[name=sim][checked]")["value"] == "H"


def test_results_show_the_item_that_the_api_makes_and_download_it(script, text):
    fields = {"text": text, "words": ["scarce", "flarnish"], "seed": 3}
    reply = Reply.model_validate(script.post("/api/v1/generate", json=fields).json)
    page = parsed(script.post("/", data=fields | {"words": "scarce, flarnish"}))
    (item,), (card,) = reply.items, page.select(".item")
    assert card.select_one(".passage").text == item.passage.text
    assert card.select_one(".passage mark").text == "scarce"
    assert [option.text for option in card.select(".options li")] == item.options
    assert card.select_one(".key b").text == f"{'ABCD'[item.answer]}. {item.key}"
    assert item.definition in card.text
    assert reply.skipped[0].reason in page.select_one(".skipped").text
    for name, entry in FORMATS.items():
        carried = page.select_one("[name=reply]")["value"]
        file = script.post("/download", data={"format": name, "reply": carried})
        assert file.data == entry.render(reply).content
        assert file.headers["Content-Disposition"].endswith(f"quiz-3{entry.suffix}")


def test_markup_stays_text(script, text):
    markup = '</textarea><script>alert("hello")</script>'
    page = parsed(script.post("/", data={"text": f"{text} We typed {markup}.", "words": "scarce"}))
    assert [tag.get("src") for tag in page.select("script")] == ["/static/page.js"]
    assert markup in page.select_one("#text").text
    assert "<script>" in page.select_one(".passage").text


@pytest.mark.parametrize("sent", [{}, {"format": "pdf"}, {"format": "csv", "reply": "{"}])
def test_a_damaged_download_is_refused(script, sent):
    answer = script.post("/download", data=sent)
    assert answer.status_code == 400
    assert "Make them again" in answer.text
