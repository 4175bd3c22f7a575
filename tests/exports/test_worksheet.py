import io
import random

import docx
import pytest
from bs4 import BeautifulSoup

from benchmarks.export_items import every_shape, vocabulary, written
from tests.exports.readers import word_text
from vocabgen.exports import overlaps
from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS
from vocabgen.items import ItemSet

FIRST = vocabulary("first", "Water was |scarce| that year. The wells ran dry.")
SECOND = vocabulary("second", "The wells ran dry. Farmers had to |abandon| them.")


def printed(*items):
    export = FORMATS["html"].render(ItemSet(items=items))
    return BeautifulSoup(export.content, "lxml"), export.losses


def texts(page, selector):
    return [tag.text.strip() for tag in page.select(selector)]


def test_overlapping_passages_become_one_text_with_numbered_targets():
    page, losses = printed(SECOND, FIRST)
    assert texts(page, ".passage p:not(.credit)") == [
        "Water was scarce2 that year. The wells ran dry. Farmers had to abandon1 them."
    ]
    assert texts(page, "strong") == ["scarce", "abandon"]
    assert (texts(page, "h2"), len(page.select(".credit")), losses) == (
        ["Text 1 Questions 1–2"],
        1,
        [],
    )


@pytest.mark.parametrize(
    "other",
    [SECOND.model_copy(update={"text_id": "t2"}), vocabulary("far", "Rain |fell| at long last.")],
)
def test_other_texts_and_distant_passages_stay_apart(other):
    page, _ = printed(FIRST, other)
    assert (len(page.select(".question .passage")), texts(page, "h2")) == (2, [])


def test_items_keep_their_order_and_point_back_to_their_text():
    page, _ = printed(FIRST, vocabulary("other", "Jobs are |few|.", text_id="t2"), SECOND)
    assert texts(page, "h2") == ["Text 1 Questions 1, 3"]
    assert texts(page, ".stem")[2].startswith('See Text 1. The word "abandon"')


def test_targets_that_coincide_or_nest_share_a_highlight():
    marked = ["They |gave up| hope.", "They |gave up| hope.", "They gave |up| hope."]
    page, _ = printed(*(vocabulary(f"v{n}", text) for n, text in enumerate(marked)))
    assert (texts(page, "strong"), texts(page, "sup")) == (["gave up"], ["1,2,3"])


@pytest.mark.parametrize(
    ("key", "shown"), [("Water", True), ("years", True), ("dry", False), ("ear", False)]
)
def test_a_key_that_joining_brings_into_view_is_reported(key, shown):
    _, losses = printed(FIRST, SECOND.model_copy(update={"options": ["a", key]}))
    assert [(loss.item, loss.code) for loss in losses] == [("second", "key-shown")] * shown


@pytest.mark.parametrize("seed", range(20))
def test_joining_rebuilds_just_the_stretches_that_windows_cover(seed):
    rng = random.Random(seed)
    sentences = [f"One of the {rng.random()} fell." for _ in range(60)]
    spans = [(start, start + rng.randint(1, 6)) for start in rng.choices(range(55), k=20)]
    covered = []
    for start, end in sorted(spans):
        if covered and start < covered[-1][1]:
            covered[-1][1] = max(end, covered[-1][1])
        else:
            covered.append([start, end])
    joined = overlaps.join(" ".join(sentences[start:end]) for start, end in spans)
    assert {s.text for s in joined.values()} == {" ".join(sentences[a:b]) for a, b in covered}
    assert all(s.text.startswith(passage, s.offset(passage)) for passage, s in joined.items())


def test_a_long_text_is_shared_in_parts():
    sentences = [f"Sentence {number} is here." for number in range(1_500)]
    joined = overlaps.join(" ".join(sentences[at : at + 3]) for at in range(0, 1_500, 2))
    lengths = [len(stretch.text) for stretch in set(joined.values())]
    assert len(lengths) == 3 and max(lengths) <= overlaps.LONGEST


def test_passages_that_part_ways_are_not_joined():
    opening = "The wells ran dry."
    joined = overlaps.join([opening, f"{opening} We left.", f"{opening} We stayed."])
    assert all(s.text.startswith(passage, s.offset(passage)) for passage, s in joined.items())
    assert len(set(joined.values())) == 2


@pytest.mark.parametrize("name", ["text", "html", "docx"])
@pytest.mark.parametrize("part", ["both", "worksheet", "key"])
def test_the_worksheet_and_its_key_come_apart(name, part):
    content = FORMATS[name].render(ItemSet(items=[FIRST]), Options(part=part)).content
    text = word_text(content) if name == "docx" else content.decode()
    assert ("noisy" in text) == (part != "key")
    assert ("hard to find" in text) == ("Answer key" in text) == (part != "worksheet")


def test_the_page_is_whole_in_itself_with_one_style_block():
    page, _ = printed(*every_shape().items, written("w", stem="<script>alert(1)</script>"))
    assert not page.select("script, [style]")
    assert texts(page, "style") == texts(printed(FIRST)[0], "style")[:1]
    addresses = [tag.get("src") or tag["href"] for tag in page.select("[src], [href]")]
    assert all(address.startswith("data:") for address in addresses)
    assert len(page.select("#worksheet img")) == 4
    assert texts(page, "#key .letter") == list("BDAZACA")


def test_word_has_a_name_line_marked_targets_pictures_and_the_key_on_a_new_page():
    document = docx.Document(io.BytesIO(FORMATS["docx"].render(every_shape()).content))
    paragraphs = document.paragraphs
    assert paragraphs[1].text.startswith("Name")
    targets = [run for each in paragraphs for run in each.runs if run.style.name == "Target"]
    assert [(run.text, run.style.font.bold) for run in targets] == [("scarce", True)] * 2
    (key,) = (each for each in paragraphs if each.paragraph_format.page_break_before)
    assert key.text == "Answer key: Quiz"
    answers = [each.text.split()[1] for each in paragraphs if each.style.name == "Answer"]
    assert answers == list("BDAZAC")
    embedded = document.element.xpath("//a:blip/@r:embed")
    assert [document.part.related_parts[name].blob[1:4] for name in embedded] == [b"PNG"] * 5
