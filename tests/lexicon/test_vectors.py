import numpy as np
import pytest
import wordfreq

from vocabgen.lexicon import cooccurrence, vectors, wordnet


def test_near_words_are_near():
    assert vectors.similarity("Buy", "purchase") > 0.6 > 0.2 > vectors.similarity("buy", "melt")


@pytest.mark.parametrize("word", ["qzxqzx", "", "x" * 500, "日本", "\ud800", "- -"])
def test_an_unknown_word_has_no_vector(word):
    assert vectors.vector(word) is None
    assert vectors.similarity(word, "cat") == 0
    assert np.linalg.norm(vectors.matrix([word, "cat"]), axis=1) == pytest.approx([0, 1])
    assert cooccurrence.similarity(word, "cat") is None


def test_a_phrase_is_the_mean_of_its_content_words():
    mean = vectors.matrix(["take", "account"]).mean(axis=0)
    assert vectors.vector("take into account") == pytest.approx(
        mean / np.linalg.norm(mean), abs=1e-3
    )
    assert vectors.similarity("cat-powered", "cat") > 0.5


def test_common_words_are_no_nearer_to_each_other_than_to_rare_ones():
    words = [word for word in wordfreq.top_n_list("en", 20_000) if wordnet.parts_of_speech(word)]
    common, rare = vectors.matrix(words[200:1200]), vectors.matrix(words[-1000:])
    assert (common[::2] @ common[1::2].T).mean() == pytest.approx(
        (common @ rare.T).mean(), abs=0.01
    )


def test_words_that_spacy_uses_as_labels_have_vectors():
    assert all(vectors.vector(word) is not None for word in ("agent", "mark", "number"))
