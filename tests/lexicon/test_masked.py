import numpy as np
import pytest

from vocabgen.assets.network import network
from vocabgen.lexicon.masked import fluency, predict

LEFT, RIGHT = "Water is ", " in the desert."


def test_a_prediction():
    prediction = predict(LEFT, RIGHT)
    top = prediction.top(10)
    assert "scarce" in top
    assert top == sorted(top, key=prediction.logp, reverse=True)
    assert prediction.logp("Scarce") > prediction.logp("violin") + 5
    assert np.linalg.norm(prediction.hidden) == pytest.approx(1)


def test_a_score_worked_out_later_is_the_networks_own():
    model, prediction = network("masked"), predict(LEFT, RIGHT)
    before = [model.cls, *model.pieces(LEFT)]
    ids = np.array([[*before, model.mask, *model.pieces(RIGHT), model.sep]])
    (scores,), *_ = model.run(ids=ids, positions=np.array([len(before)]))
    for word in ("scarce", "violin", "the", "ran"):
        assert prediction.logp(word) == pytest.approx(scores[model.pieces(word)[0]], abs=1e-4)


@pytest.mark.parametrize("word", ["look up", "obstreperous", "", "🙂", "[MASK]", "\ud800"])
def test_only_single_pieces_have_a_probability(word):
    assert predict(LEFT, RIGHT).logp(word) is None


def test_a_word_steers_the_slot():
    left, right = "I saw a ", " today."
    plain = predict(left, right).logp("tiger")
    assert predict(left, right, word="tiger").logp("tiger") > plain + 2


def test_long_context_is_cut():
    near = "It rained. " * 20
    far = predict("Cats purr. " * 500 + near + LEFT, RIGHT + near + "Dogs bark. " * 500)
    assert far.logp("scarce") == predict(near + LEFT, RIGHT + near).logp("scarce")


def test_fluency_sums_over_the_masked_pieces():
    assert fluency(LEFT, "scarce", RIGHT) == predict(LEFT, RIGHT).logp("scarce")
    left, right = "She had to ", " her sick mother."
    assert fluency(left, "care for", right) > fluency(left, "for care", right)
