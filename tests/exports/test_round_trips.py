"""What holds for every format."""

import io
import random
import subprocess
import sys
import time

import openpyxl
import pytest
from lxml import etree, html

from benchmarks.export_items import every_shape, picture, pictured, vocabulary, written
from tests.exports.readers import READERS, unzip, word_text
from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS
from vocabgen.items import ItemSet

PIECES = [
    *("<script>alert(1)</script>", "=SUM(A1)", "]]>", "{~}", "\\", "\\n", "\\\\:", "&amp;", "<!--"),
    *("#", "####", "::", "->", "//", "%50%", "[plain]", "[sound:a.mp3]", "{{x}}", "`${1}`", '"'),
    *("#N/A", "&&058;", "ANSWER: A", "U.S.", "é😀", "\n\n", "\r\n", "\t", "\u2028"),
]
CONTROLS = "\x00\x07\x1b\x1f\x7f\x9b\u202e\uffff"
LEFT_OUT = {"aiken": {"drawn"}, "kahoot": {"many", "drawn"}}
PICTURES = dict.fromkeys(["moodle", "gift", "canvas", "qti21", "qti30", "anki"], 4)
PICTURES |= {"h5p": 1, "gforms": 1}


def plain(text):
    return " ".join(text.translate(dict.fromkeys(map(ord, CONTROLS))).split())


def awkward_items(seed):
    """Each piece opens every field of one item, and others follow it."""
    rng = random.Random(seed)
    for number, piece in enumerate(PIECES):
        stem, feedback, before, title, *options = (
            f"{piece}{rng.choice(CONTROLS)}{number}{place}{rng.choice(PIECES)}"
            for place in "abcdefg"
        )
        asked = {"stem": stem, "feedback": feedback, "options": options, "answer": number % 3}
        yield vocabulary(f"v{number}", f"{before} |scarce|", origin={"title": title}, **asked)


@pytest.mark.parametrize("name", READERS)
def test_items_of_every_shape_read_back_or_are_reported(round_trip, name):
    items = every_shape().items
    found, losses = round_trip(name, *items)
    left_out = {loss.item for loss in losses if loss.code == "left-out"}
    assert left_out == LEFT_OUT.get(name, set())
    kept = [item for item in items if item.id not in left_out]
    for item, read in zip(kept, found, strict=True):
        options = [option.removeprefix("[Picture: ").removesuffix("]") for option in read.options]
        assert (options, read.answer) == (item.options, item.answer)
        assert read.pictures == (PICTURES.get(name, 0) if item.picture else 0)
        reported = {loss.code for loss in losses if loss.item == item.id}
        assert (read.feedback or "") == item.feedback or "feedback" in reported
        if item.passage:
            assert plain(item.passage.text) in plain(read.question.replace("*", ""))
            assert item.passage.source in read.question or "attribution" in reported


@pytest.mark.parametrize("name", READERS)
def test_awkward_text_stays_text(round_trip, name):
    items = list(awkward_items(seed=1))
    found, losses = round_trip(name, *items)
    for item, read in zip(items, found, strict=True):
        assert list(map(plain, item.options)) == read.options
        assert read.answer == item.answer
        assert plain(item.stem) in " ".join(read.question.split())
        assert plain(item.passage.text) in " ".join(read.question.replace("*", "").split())
        assert name == "kahoot" or plain(item.passage.title) in read.question
        assert read.feedback is None or " ".join(read.feedback.split()) == plain(item.feedback)
    assert [loss.item for loss in losses if loss.code == "controls"] == [i.id for i in items]


@pytest.mark.parametrize("name", ["text", "html", "docx"])
def test_awkward_text_stays_text_in_print(name):
    items = list(awkward_items(seed=2))
    content = FORMATS[name].render(ItemSet(items=items), Options(title="<b>]]>\x1b")).content
    read = {"docx": word_text, "html": lambda page: html.fromstring(page).text_content()}
    text = " ".join(read.get(name, bytes.decode)(content).split())
    assert "<b>]]>" in text
    assert not set(CONTROLS) & set(text)
    for item in items:
        before = item.passage.text[: item.passage.start]
        for part in (item.stem, item.feedback, before, item.passage.title, *item.options):
            assert plain(part) in text


def test_json_holds_every_shape_and_character():
    item_set = ItemSet(items=[*every_shape().items, *awkward_items(seed=3)])
    export = FORMATS["json"].render(item_set)
    assert (ItemSet.model_validate_json(export.content), export.losses) == (item_set, [])


@pytest.mark.parametrize("name", sorted(set(READERS) - {"csv", "xlsx"}))
def test_repeats_are_told_apart(round_trip, name):
    stems = ["It’s so", "it's  SO", "It's so (2)", "", ""]
    items = [written("same", stem=stem, options=["a", "a", ""]) for stem in stems]
    found, losses = round_trip(name, *items)
    assert len({read.question.lower().replace("’", "'") for read in found}) == len(stems)
    assert all(read.options == ["a", "a (2)", "(C)"] for read in found)
    assert [loss.code for loss in losses if loss.item] == ["relabelled"] * len(stems)


@pytest.mark.parametrize("name", FORMATS)
def test_the_same_items_make_the_same_file_on_another_day(name, monkeypatch):
    first = FORMATS[name].render(every_shape()).content
    assert FORMATS[name].binary == first.startswith(b"PK")
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    second = FORMATS[name].render(every_shape()).content
    if name == "anki":
        assert second != first
        first = FORMATS[name].render(every_shape()).content
    assert second == first


@pytest.mark.parametrize("name", FORMATS)
def test_an_awkward_title_or_alt_breaks_no_file(name):
    awkward = '"><a/>&]]>\x00\n\n../'
    item = pictured("drawn").model_copy(
        update={"picture": picture(1).model_copy(update={"alt": awkward})}
    )
    export = FORMATS[name].render(ItemSet(items=[item]), Options(title=awkward))
    file = export.download()
    assert file.name == f"a{export.format.suffix}"
    for entry, content in (
        unzip(file.content) if export.format.binary else {file.name: file.content}
    ).items():
        if entry.endswith((".xml", ".html")):
            root = etree.fromstring(content) if entry.endswith("xml") else html.fromstring(content)
            assert not list(root.iter("{*}a"))


@pytest.mark.parametrize("name", sorted(set(READERS) - {"csv", "xlsx"}))
def test_a_file_with_no_questions_says_so(name):
    assert "empty" in [loss.code for loss in FORMATS[name].render(ItemSet(items=[])).losses]


def test_excel_carries_pictures_and_reports_a_cell_that_is_too_long():
    items = [pictured("drawn"), written("long", stem="a" * 40_000)]
    export = FORMATS["xlsx"].render(ItemSet(items=items))
    assert [(loss.item, loss.code) for loss in export.losses] == [("long", "cut")]
    sheet = openpyxl.load_workbook(io.BytesIO(export.content))["Pictures"]
    assert (sheet["A2"].value, len(sheet._images)) == ("drawn", 1)


@pytest.mark.parametrize("name", ["text", "csv"])
def test_plain_formats_describe_pictures_and_say_so(name):
    export = FORMATS[name].render(ItemSet(items=[pictured("drawn")]))
    assert b"[Picture: Figure 0]" in export.content
    assert [(loss.item, loss.code) for loss in export.losses] == [("drawn", "pictures")]


def test_listing_the_formats_loads_none_of_their_libraries():
    code = "import sys, vocabgen.cli.destination; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "vocabgen.exports.registry" in loaded
    assert not {"pydantic", "jinja2", "openpyxl", "genanki", "PIL"} & set(loaded)
