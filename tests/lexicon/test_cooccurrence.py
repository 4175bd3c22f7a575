import pytest

from vocabgen.assets.cooccurrence import count
from vocabgen.lexicon.cooccurrence import similarity


def test_words_in_like_contexts_are_near():
    assert similarity("wheat", "barley") > 2 * similarity("wheat", "church")
    assert similarity("wheat", "Wheat") == pytest.approx(1)


def test_a_phrase_is_the_sum_of_its_words():
    assert similarity("wheat church", "church wheat") == pytest.approx(1)
    assert similarity("wheat", "church") < similarity("wheat church", "church") < 0.99


def test_counts_keep_within_the_window_and_the_text():
    table = count([["ant", "cow", "cow", "the", "the", "elk", "fox"], ["hen", "the"]])
    rows = {
        word.decode(): sorted(table["counts"][table["starts"][row] : table["starts"][row + 1]])
        for row, word in enumerate(table["words"])
    }
    assert rows["ant"] == rows["fox"] == [1, 2]
    assert rows["hen"] == []
