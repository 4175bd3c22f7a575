"""Each importer's own quirks."""

import io
import json
import random
import time

import openpyxl
import pytest
from anki.collection import Collection
from lxml import etree

from benchmarks.export_items import pictured, vocabulary, written
from tests.exports.readers import import_deck, unzip
from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS
from vocabgen.items import ItemSet

FREE, PINNED = written("free"), written("pinned", stem="Pick.", options=list("abc"), pinned=1)


def export(name, *items, **options):
    return FORMATS[name].render(ItemSet(items=items), Options(**options))


def entry(content, ending):
    (found,) = (data for name, data in unzip(content).items() if name.endswith(ending))
    return found


def test_gift_keeps_its_control_characters_and_paragraphs(round_trip):
    text = "Rule #2: speed = distance ~ time {roughly}.\n\nTime is |scarce|."
    (read,), losses = round_trip("gift", vocabulary("v", text))
    assert read.question.startswith(
        "Rule #2: speed = distance ~ time {roughly}. Time is scarce. "
        "Drought · https://example.org/?a=1&b=2 The word"
    )
    assert (len(read.options), losses) == (4, [])


def test_every_canvas_item_carries_the_passage_that_they_share(round_trip):
    text = "Clean water was scarce."
    words = ("Clean", "water", "scarce")
    found, _ = round_trip("canvas", *(vocabulary(w, text.replace(w, f"|{w}|")) for w in words))
    assert [read.question.startswith(text) for read in found] == [True] * 3


def test_canvas_gets_a_titled_qti_12_assessment():
    content = export("canvas", *(written(f"i{n}") for n in range(5)), title="Week 1").content
    manifest = etree.fromstring(entry(content, "imsmanifest.xml"))
    (resource,) = manifest.iterfind(".//{*}resource[@type='imsqti_xmlv1p2']")
    name = resource.get("identifier")
    (assessment,) = etree.fromstring(entry(content, f"{name}/{name}.xml"))
    settings = etree.fromstring(entry(content, f"{name}/assessment_meta.xml"))
    assert assessment.get("title") == settings.findtext("{*}title") == "Week 1"
    assert assessment.get("ident") == settings.get("identifier") == name
    assert len(assessment.findall(".//{*}item")) == 5


def test_a_question_too_long_for_canvas_is_reported(round_trip):
    found, (loss,) = round_trip("canvas", FREE, written("long", stem="word " * 4_000))
    assert (len(found), loss.item, loss.code) == (1, "long", "left-out")


def test_anki_applies_an_edit_without_a_second_note_or_note_type(tmp_path, monkeypatch):
    first, twin = vocabulary("one", "It is |scarce|."), vocabulary("two", "It is |scarce|.")
    collection = Collection(str(tmp_path / "collection.anki2"))
    built_in = len(collection.models.all())
    import_deck(collection, export("anki", first, title="Week 1").content)
    import_deck(collection, export("anki", twin, title="Week 2").content)
    later = time.time() + 5
    monkeypatch.setattr(time, "time", lambda: later)
    edited = first.model_copy(update={"options": ["cheap", *first.options[1:]]})
    import_deck(collection, export("anki", edited, title="Week 1").content)
    assert (collection.note_count(), len(collection.models.all())) == (2, built_in + 1)
    (card,) = collection.find_cards('"deck:Week 1"')
    front = collection.get_card(card).question()
    assert "cheap" in front and "warm" not in front and "hard to find" not in front
    collection.close()


def test_moodle_shuffles_only_what_has_no_pinned_option():
    root = etree.fromstring(export("moodle", FREE, PINNED, title="A/B").content)
    assert root.xpath("//shuffleanswers/text()") == ["true", "false"]
    assert root.xpath("//idnumber/text()") == ["free", "pinned"]
    assert root.findtext(".//category/text") == "$course$/top/A//B"


def test_moodle_keeps_the_spaces_between_quotes_and_the_target(round_trip):
    text = """He said "Oh!" "The farmers' |scarce| 'wells' dried." Then he left."""
    (read,), _ = round_trip("moodle", vocabulary("v", text))
    assert read.question.startswith(text.replace("|", ""))


def test_a_title_reaches_gift_and_h5p_in_a_form_that_they_take():
    assert export("gift", FREE, title=r"a\n").content.startswith(rb"$CATEGORY: $course$/top/a\\n")
    described = entry(export("h5p", FREE, title="a" + "語" * 100).content, "h5p.json")
    assert json.loads(described)["title"] == "a" + "語" * 84


@pytest.mark.parametrize(("items", "shuffled"), [([FREE], "true"), ([FREE, PINNED], "false")])
def test_canvas_shuffles_only_if_no_option_is_pinned(items, shuffled):
    settings = etree.fromstring(entry(export("canvas", *items).content, "_meta.xml"))
    assert settings.findtext("{*}shuffle_answers") == shuffled


@pytest.mark.parametrize("name", ["qti21", "qti30"])
def test_qti_fixes_pinned_options(name):
    root = etree.fromstring(entry(export(name, PINNED).content, "item-pinned.xml"))
    assert root.xpath("//*[@fixed='true']/text()") == ["c"]


@pytest.mark.parametrize("name", ["gift", "aiken", "kahoot"])
def test_a_format_that_cannot_pin_says_so(name):
    losses = export(name, FREE, PINNED).losses
    assert [(loss.item, loss.code) for loss in losses] == [("pinned", "pinned")]


def test_h5p_names_its_libraries_and_keeps_pinned_options_last():
    file = export("h5p", FREE, PINNED, pictured("drawn"), h5p_version="1.21")
    needed = json.loads(entry(file.content, "h5p.json"))["preloadedDependencies"]
    assert needed[0] == {"machineName": "H5P.QuestionSet", "majorVersion": 1, "minorVersion": 21}
    assert [each["machineName"] for each in needed[1:]] == ["H5P.MultiChoice", "H5P.Image"]
    questions = json.loads(entry(file.content, "content.json"))["questions"]
    assert [q["params"]["behaviour"]["randomAnswers"] for q in questions] == [True, False, False]
    assert "QuestionSet 1.21" in file.losses[0].message


def test_a_text_that_a_picture_hides_is_not_shown_as_its_caption(round_trip):
    item = pictured("drawn").model_copy(update={"options": ["no", "nor", "right", "a", "b"]})
    (read,), losses = round_trip("h5p", item)
    assert read.options == ["Picture A", "Picture B", "Picture C", "a", "b"]
    assert ("drawn", "relabelled") in [(loss.item, loss.code) for loss in losses]


def test_the_forms_script_says_that_it_is_untested():
    file = export("gforms", FREE)
    assert b"untested against Google" in file.content.splitlines()[1]
    assert [loss.code for loss in file.losses] == ["untested"]


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("It rained for days on end that spring. Dr. Lee found food |scarce|. Prices rose fast.",
         "Dr. Lee found food scarce."),
        ("After three long and unusually dry summers, fresh water was very |scarce| on the "
         "small northern island, and many farmers left.",
         "…fresh water was very scarce on the small northern island…"),
    ],
)  # fmt: skip
def test_kahoot_keeps_the_sentence_or_clause_round_the_target(text, clause):
    file = export("kahoot", vocabulary("v", text))
    workbook = openpyxl.load_workbook(io.BytesIO(file.content))
    assert workbook.worksheets[0]["B9"].value == f'{clause} "scarce" means:'
    assert workbook["Sources"]["B2"].value.startswith("Drought")
    assert {loss.code for loss in file.losses} == {"cut", "feedback", "attribution"}


def test_kahoot_questions_fit_and_break_no_word(round_trip):
    rng, items = random.Random(4), []
    words = ["a", "the", "island,", "water", "unusually", "summer."]
    for number in range(100):
        before, after = (" ".join(rng.choices(words, k=rng.randrange(30))) for _ in "ab")
        items += [vocabulary(f"v{number}{twin}", f"{before} |scarce| {after}") for twin in "ab"]
    found, _ = round_trip("kahoot", *items)
    assert len({read.question for read in found}) == len(items)
    for read in found:
        clause = read.question.partition(' "scarce" means:')[0].strip("…").split()
        assert len(read.question) <= 95
        assert set(clause) - {*words, "island"} == {"scarce"}


@pytest.mark.parametrize("fields", [{"stem": "Why? " * 20}, {"options": ["a", "b" * 61]}])
def test_what_kahoot_cannot_fit_is_left_out_and_reported(round_trip, fields):
    found, (loss,) = round_trip("kahoot", written("long", **fields), FREE)
    assert (len(found), loss.item, loss.code) == (1, "long", "left-out")
