import io
import json
import random
import time
from importlib.resources import files

import pytest
from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

from vocabgen.errors import ConflictError
from vocabgen.exports.registry import FORMATS
from vocabgen.items import Origin, Request
from vocabgen.services import bank, quizzes, tinting
from vocabgen.services.inspecting import inspect
from vocabgen.services.jobs import batch, control, watching
from vocabgen.web.form import read_form
from vocabgen.web.pages.exporting import GROUPS


@pytest.mark.parametrize(
    ("filled", "fields"),
    [
        ({}, {"count": 10, "level": "3-6"}),
        (
            {"text": "One.\r\nTwo.", "count": " 4 ", "level_to": "3", "difficulty": "harder"},
            {"text": "One.\nTwo.", "count": 4, "level": "3", "profile": "XHH"},
        ),
        (
            {"text": "One two.", "at": ["4", "0"], "count": "x", "online": "wikipedia"},
            {"text": "One two.", "at": [4, 0]},
        ),
        (
            {"text": " ", "words": "1. Scarce\r\n2. rapid", "at": "3", "difficulty": "easier"},
            {"words": ["scarce", "rapid"], "profile": "LLL"},
        ),
        (
            {"words": "harsh", "difficulty": "own", "rpd": "H", "dwd": "L", "sim_low": "0,05"},
            {"words": ["harsh"], "profile": "HXL", "bounds": {"sim_low": 0.05}},
        ),
        (
            {"words": "harsh", "spread": "each", "seed": "0", "collections": ["a", "b"]},
            {"words": ["harsh"], "profile": "each", "seed": 0, "collections": ["a", "b"]},
        ),
        (
            {"words": "harsh", "online": "feeds", "reuse_passages": "on", "context": "short"},
            {"words": ["harsh"], "source": "feeds", "reuse_passages": True, "context": "short"},
        ),
    ],
)
def test_the_request_that_a_form_makes(filled, fields):
    assert read_form(MultiDict(filled)).request.model_dump() == Request(**fields).model_dump()


@pytest.mark.parametrize(
    ("filled", "field", "advice"),
    [
        ({"count": "ten"}, "count", "number of questions"),
        ({"count": "0"}, "count", "number of questions"),
        ({"level_from": "7"}, "level", "lower one first"),
        ({"seed": "-1"}, "seed", "whole number"),
        ({"seed": "9" * 16}, "seed", "15 digits"),
        ({"words": "123"}, "words", "no English words"),
        ({"rpd_low": "12"}, "bounds", "below its high one"),
        ({"sim_high": "nan"}, "bounds", "Give a number"),
        ({"online": "wiki"}, "wiki", "address"),
        ({"text": "a" * 1_000_001}, "text", "too long"),
    ],
)
def test_a_mistake_names_its_field_and_says_what_to_change(script, filled, field, advice):
    answer = script.post("/make", data=filled)
    assert (answer.status_code, answer.json["error"]["field"]) == (400, field)
    assert advice in answer.json["error"]["message"]


def test_the_tinted_words_are_those_of_inspect_whatever_comes_before_them(script, text):
    rng = random.Random(5)
    for _ in range(4):
        odd = rng.choices(["😀", "𝒜", "é", "e\u0301", "<b>", "&amp;", "\n\n", "  "], k=6)
        sent = f"We saw {' '.join(odd)} there.\n\n{text}"
        page = BeautifulSoup(script.post("/make/text", data={"text": sent}).json, "html.parser")
        shown = {int(word.input["value"]): word.text for word in page.select(".prose .word")}
        assert shown[sent.index("scarce")] == "scarce"
        assert shown == {word.at: word.word for word in inspect(sent).testable}
        assert not page.select(".prose b")


def test_tinting_gives_way_only_to_the_making_of_its_own_text(text):
    with tinting.giving_way(text), pytest.raises(ConflictError):
        tinting.tint(text)
    with tinting.giving_way("Another text."):
        assert "".join(run for run, _ in tinting.tint(text).runs) == text


def test_the_sample_text_makes_a_whole_quiz_in_its_own_order(script):
    sample = (files("vocabgen.web") / "templates/make/sample.txt").read_text(encoding="utf-8")
    made = script.post("/make", data={"text": sample, "seed": "1"}).json
    places = [entry["item"]["at"] for entry in made["entries"]]
    assert len(places) == 10
    assert places == sorted(places)


def test_a_files_attribution_reaches_the_items(script, text):
    line = json.dumps({"text": text, "title": "Drought", "licence": "CC0"})
    upload = {"file": (io.BytesIO(line.encode()), "texts/dry.jsonl")}
    [read] = script.post("/api/v1/read/file", data=upload).json
    order = {"request": {"text": read["text"], "words": ["scarce"]}, "origin": read["origin"]}
    [entry] = script.post("/api/v1/make", json=order).json["entries"]
    credit = Origin(title="Drought", source="dry.jsonl", licence="CC0").model_dump()
    assert credit.items() <= entry["item"]["passage"].items()


def test_a_shortfall_is_explained_without_the_names_of_fields(script, text):
    [unmade] = script.post("/make", data={"text": text}).json["unmade"]
    assert "`" in unmade["skip"]["reason"]
    assert "`" not in unmade["why"]
    assert unmade["remedies"][0]["changes"] == {"level": "2-8"}


def test_keeping_never_displaces_an_item_and_does_all_or_nothing(fresh_home, script, text):
    [entry] = script.post("/make", data={"text": text, "words": "scarce"}).json["entries"]
    first, edited = entry["item"], entry["item"] | {"stem": "Which is nearest to scarce?"}

    def keep(item, **more):
        return script.post("/api/v1/keep", json={"entries": [{"item": item}], **more})

    assert keep(first, title=" ").status_code == 400
    assert bank.counts().total == 0
    assert keep(first).json == keep(first).json == {"ids": [first["id"]], "quiz": None}
    quiz = quizzes.get(keep(edited, title="Again").json["quiz"])
    assert [item.stem for item in quiz.items] == [edited["stem"]]
    assert bank.get(first["id"]).item.stem == first["stem"]


def test_a_large_request_is_a_job_and_an_idle_one_is_noticed(fresh_home, script, text, monkeypatch):
    words = ", ".join(f"zq{first}{second}" for first in "bcdfgh" for second in "klmnpr")
    made = script.post("/make", data={"text": text, "words": words, "spread": "each"}).json
    assert (made["entries"], made["job"]["state"]) == ([], "running")
    assert not watching.workers().absent
    later = time.time() + watching.PATIENCE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert watching.workers().absent
    control.submit(Request(text=text, words=["scarce"]))
    assert batch.make_next()
    assert not watching.workers().absent


def test_every_page_in_the_menus_opens_and_shows_where_it_is(fresh_home, teacher):
    waiting, seen = ["/"], set()
    while waiting:
        path = waiting.pop()
        seen.add(path)
        menus = BeautifulSoup(teacher.get(path).text, "html.parser").select("header nav")
        current = [link["href"] for menu in menus for link in menu.select("[aria-current]")]
        assert (len(current), current[-1]) == (len(menus), path)
        waiting += {link["href"] for menu in menus for link in menu("a")} - seen - set(waiting)
    assert seen >= {"/figural", "/templates", "/library", "/jobs", "/bank/files", "/analyse"}


def test_the_export_panel_offers_every_format():
    assert sorted(name for group in GROUPS.values() for name in group) == sorted(FORMATS)


@pytest.mark.parametrize(
    ("method", "path", "data", "status"),
    [
        ("POST", "/print", {}, 400),
        ("POST", "/print", {"items": "{"}, 400),
        ("POST", "/print", {"items": "[]"}, 400),
        ("POST", "/make/cards", "[1]", 400),
        ("POST", "/make/text", {"text": " "}, 400),
        ("GET", "/quizzes/99999999999999999999", None, 404),
        ("GET", "/quizzes/1/print?part=half", None, 400),
        ("GET", "/bank?level=9", None, 400),
        ("GET", "/bank?page=99999999999999999999&text=%00", None, 200),
        ("GET", "/bank/items/none", None, 404),
        ("GET", "/bank/corrections?word=%00", None, 200),
        ("GET", "/jobs/none/skipped", None, 404),
    ],
)
def test_bad_input_to_a_page_is_refused_or_ignored(script, method, path, data, status):
    assert script.open(path, method=method, data=data).status_code == status
