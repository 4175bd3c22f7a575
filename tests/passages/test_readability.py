import pytest

from vocabgen.items import Readability
from vocabgen.passages.counting import count
from vocabgen.passages.document import Document
from vocabgen.passages.readability import readability


def test_fault_12_sentences_are_counted_rightly():
    text = "Dr. Rao left at 3.30 p.m. on Monday.The rain had stopped."
    assert [sentence.words for sentence in Document.from_text(text).sentences] == [8, 4]
    assert readability(text) == readability(text.replace(".The", ". The"))


@pytest.mark.parametrize("text", ["", "...", "the rain had stopped " * 500, "A title\nA subtitle"])
def test_fault_12_no_sentence_end_means_no_scores(text):
    assert readability(text) == Readability(fk_grade=None, flesch_ease=None, dale_chall=None)


def test_the_formulas():
    # Two sentences, 8 words, 12 syllables, and one hard word.
    scores = readability("Fog filled the valley. The obstacle was hidden.")
    assert scores.fk_grade == pytest.approx(0.39 * 4 + 11.8 * 1.5 - 15.59, abs=0.006)
    assert scores.flesch_ease == pytest.approx(206.835 - 1.015 * 4 - 84.6 * 1.5, abs=0.006)
    assert scores.dale_chall == pytest.approx(0.1579 * 12.5 + 0.0496 * 4 + 3.6365, abs=0.006)
    assert readability("The dog ran home.").dale_chall == 0.2


def test_inflections_of_easy_words_are_easy():
    assert count("babies stopped baking bigger happiest dog's 1984")[2] == 0
    assert count("obstacles vanished")[2] == 2


@pytest.mark.parametrize(
    ("word", "syllables"),
    [("well-known", 2), ("café", 2), ("30,000", 1), ("NFF", 3), ("flarnishes", 3), ("blorked", 1)],
)
def test_syllables(word, syllables):
    assert count(word)[:2] == (1, syllables)
