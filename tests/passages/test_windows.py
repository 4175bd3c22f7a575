import json
import random
from math import inf

import pytest

from vocabgen import assets
from vocabgen.passages.document import Document
from vocabgen.passages.reach import Reach
from vocabgen.passages.readability import readability
from vocabgen.passages.windows import whole, windows

LEAD = (
    "Biologist Ann Okafor of the River Study Trust (RST) has counted otters for ten years.\n"
    "A new fence now protects a nest beside a bridge.\n"
)
PLAIN = "Small birds often build nests near rivers in early spring. "


@pytest.fixture(scope="module")
def articles():
    lines = (assets.path("abc") / "articles.jsonl").read_text().splitlines()
    sample = random.Random(7).sample(lines, 12)
    return [Document.from_text(json.loads(line)["text"]) for line in sample]


def alone(text, sentence):
    return windows(Document.from_text(text), sentence, "sentence")[0].stands_alone


@pytest.mark.parametrize(
    "sentence",
    [
        "She hopes that rivers will recover.",
        "But rivers can recover.",
        "Rivers, however, can recover.",
        "These animals need clean rivers.",
        "Foxes also need clean rivers.",
        "Another danger comes from dogs.",
        "Okafor says rivers can recover.",
        "Dr Okafor wants cleaner rivers.",
        "Rivers can recover, she says.",
        "RST volunteers clean rivers every week.",
        "Dogs cannot climb the fence.",
        "Many farmers dislike it.",
        "About 200 are left in Wales.",
        "Okafor was born in Leeds.",
        "The findings surprised many people.",
        '"Rivers can recover quickly."',
        'Farmer Tom Reed said: "Rivers can recover.',
        "Otters need the following things.",
        "Otter numbers are shown in Figure 2.",
    ],
)
def test_a_sentence_that_leans_on_others_does_not_stand_alone(sentence):
    assert not alone(LEAD + sentence, 2)


@pytest.mark.parametrize(
    "sentence",
    [
        "Otters need clean rivers, such as mountain streams.",
        "It is hard to see an otter in daylight.",
        "Farmer Tom Reed says rivers can recover.",
        "Heavy rain has flooded many farms this year.",
    ],
)
def test_a_self_contained_sentence_stands_alone(sentence):
    assert alone(LEAD + sentence, 2)


def test_the_best_window_reaches_back_to_where_a_speaker_is_introduced():
    document = Document.from_text(
        f"{PLAIN * 20}\n{LEAD}{PLAIN * 4}\nOkafor says otters are scarce. {PLAIN * 8}"
    )
    best = windows(document, document.sentence_at(document.text.index("scarce")))[0]
    assert best.start <= document.text.index("Biologist Ann Okafor")
    assert best.stands_alone


def test_a_quotation_over_several_paragraphs_is_not_left_open():
    text = (
        'Ann Okafor studies otters.\n"Otters are scarce," she said.\n'
        '"Rivers are dirty.\n"We must clean them."'
    )
    document = Document.from_text(text)
    shown = {text[w.start : w.end]: w.stands_alone for w in windows(document, 1, "short")}
    assert [passage for passage, good in shown.items() if good] == [text[: text.index('\n"Riv')]]


def test_windows_keep_to_length_and_never_span_furniture():
    document = Document.from_text(f"{PLAIN * 3}\nA heading\n{PLAIN * 30}")
    assert [document.text[w.start : w.end] for w in windows(document, 1)] == [(PLAIN * 3).strip()]
    assert windows(document, 3) == []
    found = windows(document, 12)
    assert {len(document.text[w.start : w.end].split()) for w in found} == set(range(60, 181, 10))
    assert 70 <= len(document.text[found[0].start : found[0].end].split()) <= 130
    short = windows(document, 12, "short")
    assert {document.text[w.start : w.end].count(".") for w in short} == {2, 3}


def test_grades_select_windows(articles):
    for document in articles:
        expected = [w for w in windows(document, 1) if 10 <= w.readability.fk_grade <= 13]
        assert windows(document, 1, "passage", (10, 13)) == expected


def test_a_window_scores_as_its_text_does(articles):
    for document in articles:
        assert whole(document).readability == readability(document.text)
        for window in windows(document, len(document.sentences) // 2):
            assert window.readability == readability(document.text[window.start : window.end])
            assert 0 <= window.quality <= 1


@pytest.mark.parametrize("context", ["passage", "short", "sentence"])
def test_the_index_knows_the_grades_that_windows_reach(articles, context):
    chance = random.Random(3)
    lengths = [[chance.choice([1, 2, 9, 50, 140, 200]) for _ in range(12)] for _ in range(10)]
    odd = [" ".join("Go" + " away" * n + "." for n in row) for row in [*lengths, [0] * 45 + [1]]]
    documents = articles[:5] + [Document.from_text(text) for text in odd]
    grades = [
        [window.readability.fk_grade for window in windows(document, index, context)]
        for document in documents
        for index, sentence in enumerate(document.sentences)
        if sentence.prose
    ]
    lowest, highest = Reach(documents).grades(context)
    assert lowest.tolist() == pytest.approx([min(g, default=inf) for g in grades], abs=0.0051)
    assert highest.tolist() == pytest.approx([max(g, default=-inf) for g in grades], abs=0.0051)


@pytest.mark.parametrize(
    "slip",
    [
        "Otters like ice- cold water.",
        "Otters need clean rivers (Okafor, 2019).",
        "Otters need clean rivers,, and reeds.",
        'The name "otter "comes from water.',
        "Otters often visityour garden pond.",
        'A farmer said, "otters need rivers. Foxes need woods.',
    ],
)
def test_a_passage_with_a_slip_is_not_offered(slip):
    def offered(sentence):
        document = Document.from_text(f"{PLAIN * 3}{sentence} {PLAIN * 4}\nA heading")
        return windows(document, 0)[0].stands_alone

    assert offered("Otters like cold water.") and not offered(slip)
