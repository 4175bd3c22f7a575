import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocabgen.lexicon.spelling import american, british, dialect, same_word, spellings

PAIRS = """harbour/harbor favourite/favorite unfavourable/unfavorable centre/center centred/centered
realise/realize organisation/organization emphasise/emphasize criticise/criticize analyse/analyze
incentivise/incentivize amortise/amortize evangelise/evangelize
defence/defense anaemia/anemia catalogue/catalog traveller/traveler fulfil/fulfill grey/gray
plough/plow sceptical/skeptical mould/mold manoeuvring/maneuvering neighbourhood/neighborhood"""
ALIKE = """advise surprise promise exercise tour hour four flour devise otherwise noise praise rise
arise size seize prize capsize laboratory humorous honorary doctor error acre genre massacre sense
fence dialogue archaeology controlled analyses crises disable advisable miser enterprising
unsurprising imprecise uprising disenfranchise unsupervised cruiser appraise"""


@pytest.mark.parametrize("pair", PAIRS.split())
def test_both_directions(pair):
    uk, us = pair.split("/")
    assert (american(uk), american(us), british(us), british(uk)) == (us, us, uk, uk)


@pytest.mark.parametrize("word", ALIKE.split())
def test_words_spelt_alike_are_untouched(word):
    assert american(word) == british(word) == word


@pytest.mark.parametrize(
    "pair", ["cheque/check", "tyre/tire", "storey/story", "programme/program", "metre/meter"]
)
def test_an_american_form_that_is_british_too_is_left(pair):
    uk, us = pair.split("/")
    assert american(uk) == british(us) == british(us, "n") == us
    assert spellings(us, "n") == {uk, us}


def test_part_of_speech_settles_practice_and_license():
    assert [british("practice", pos) for pos in ("v", "n")] == ["practise", "practice"]
    assert [british("license", pos) for pos in ("v", "n")] == ["license", "licence"]
    assert british("put into practice", "v") == "put into practice"
    assert spellings("tire", "v") == {"tire"}


def test_phrases_and_capitals():
    assert american("In favour of self-defence") == "In favor of self-defense"
    assert british("Color") == "Colour"


def test_variants_are_the_same_word():
    assert same_word("Harbour", "harbor")
    assert same_word("water colour", "watercolor")
    assert same_word("co-operate", "cooperate")
    assert same_word("judgement", "judgment")
    assert not same_word("four", "for")


def test_dialect():
    assert dialect("Her neighbours travelled to Pearl Harbor to check the story.") == "british"
    assert dialect("They organize a colourful fair and recognize nobody.") == "british"
    assert dialect("Her neighbors traveled to the Globe Theatre.") == "american"
    assert dialect("They advise a surprise tour.") == "american"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from((PAIRS.replace("/", " ") + " " + ALIKE).split()), min_size=1))
def test_respelling_keeps_the_word(words):
    phrase = " ".join(words)
    assert american(british(phrase)) == american(phrase)
    assert same_word(british(phrase), american(phrase).replace(" ", "-"))
