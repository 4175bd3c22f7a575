import numpy as np
import pytest

from vocabgen.lexicon.encoder import embed, embed_span


def bank(text):
    return embed_span(text, text.index("bank"), text.index("bank") + 4)


def test_paraphrases_are_near():
    water = embed("There is little water here.")
    assert np.linalg.norm(water) == pytest.approx(1)
    assert water @ embed("Water is scarce.") > water @ embed("She plays the violin.") + 0.3


def test_a_span_takes_its_meaning_from_its_context():
    river, sentence = bank("We fished from the muddy bank of the river.")
    stream, _ = bank("Reeds grew on the bank of the stream.")
    money, _ = bank("The bank raised the interest on my loan.")
    assert river @ stream > river @ money
    assert sentence == pytest.approx(embed("We fished from the muddy bank of the river."))


def test_a_long_text_is_cut_round_the_span():
    text = "It rained. " * 60 + "The bank was steep. " + "It rained. " * 60
    assert bank("Cats purr. " * 500 + text + "Dogs bark. " * 500)[0] == pytest.approx(bank(text)[0])
    assert bank(text)[0] @ embed("bank") > bank(text)[0] @ embed("rained")


def test_an_empty_span_is_refused():
    with pytest.raises(ValueError, match="no word"):
        embed_span("a  b", 1, 3)
