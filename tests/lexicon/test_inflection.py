import random

import pytest
from wordfreq import top_n_list, zipf_frequency

from vocabgen.lexicon import wordnet
from vocabgen.lexicon.inflection import (
    BASE_TAGS,
    article,
    countable,
    forms,
    inflect,
    lemmas,
    mass,
    tags,
)
from vocabgen.lexicon.paradigms import SLOTS
from vocabgen.lexicon.spelling import american

POS_OF_TAG = {"N": "n", "V": "v", "J": "a", "R": "r"}
FORMS = """
give up, VBD, gave up; take care of, VBZ, takes care of; carefully think, VBD, carefully thought
pick and choose, VBG, picking and choosing; double-check, VBD, double-checked
back up, VBZ, backs up
be aware of, VBD, -; be aware of, VBP, -; be aware of, VBZ, is aware of; cannot stand, VBD, -
lie, VBD, lay; lay, VBD, laid; hang, VBN, hung; bear, VBN, borne; shine, VBD, shone
can, VBD, canned
spring, VBD, sprang; program, VBG, programming; prefer, VBD, preferred; offer, VBD, offered
panic, VBD, panicked; annex, VBZ, annexes; die, VBG, dying; blend, VBN, blended
sting, VBG, stinging
point of view, NNS, points of view; living thing, NNS, living things; break-in, NNS, break-ins
mother-in-law, NNS, mothers-in-law; person, NNS, people; crisis, NNS, crises; sheep, NNS, sheep
stadium, NNS, stadiums; stomach, NNS, stomachs; piece of advice, NNS, pieces of advice
information, NNS, -; advice, NNS, -; equipment, NNS, -; knowledge, NNS, -; evidence, NNS, -
way out, NNS, ways out; trial and error, NNS, -; spare time, NNS, -
courage, NNS, -; hard luck, NNS, -; belongings, NNS, belongings; belongings, NN, -; police, NN, -
difficult, JJR, more difficult; harsh, JJR, harsher; happy, JJS, happiest; good, JJR, better
tired, JJR, more tired; main, JJR, -; dead, JJS, -; unique, JJR, -; solar, JJR, -
quickly, RBR, more quickly; well, RBS, best; soon, RBR, sooner; very, RBR, -; completely, RBR, -
"""


@pytest.mark.parametrize("case", FORMS.strip().replace("\n", "; ").split("; "))
def test_forms_written(case):
    lemma, tag, form = case.split(", ")
    assert inflect(lemma, POS_OF_TAG[tag[0]], tag) == (None if form == "-" else form)


@pytest.mark.parametrize(
    ("lemma", "tag", "both"),
    [
        ("travel", "VBD", "traveled travelled"),
        ("fulfill", "VBZ", "fulfills fulfils"),
        ("practice", "VBG", "practicing practising"),
        ("center", "VBD", "centered centred"),
        ("analyze", "VBZ", "analyzes analyses"),
        ("get", "VBN", "gotten got"),
        ("license", "NNS", "licenses licences"),
        ("story", "NNS", "stories stories"),
    ],
)
def test_dialects(lemma, tag, both):
    pos = POS_OF_TAG[tag[0]]
    assert [inflect(lemma, pos, tag, side) for side in ("american", "british")] == both.split()


def test_countability():
    nouns = ("obstacle", "advice", "experience", "brink", "scissors", "species")
    assert [noun for noun in nouns if countable(noun)] == ["obstacle", "experience", "species"]
    assert [noun for noun in nouns if mass(noun)] == ["advice", "experience"]


def test_suffixes_are_not_stripped_blindly():
    for word in ("news", "us", "species", "bed", "seed", "ring", "corner", "forest", "physics"):
        assert {lemma for lemma, _ in lemmas(word)} == {word}
    assert "news" not in forms("new", "a") | forms("new", "n")
    assert lemmas("flarnished") == lemmas("") == ()


def test_the_likeliest_lemma_comes_first():
    assert lemmas("saw")[0] == ("see", "v")
    assert ("saw", "n") in lemmas("saw")
    assert lemmas("leaves", "n")[0] == ("leaf", "n")
    assert lemmas("Harbours", "n") == (("harbor", "n"),)
    assert lemmas("tyres") == (("tire", "n"),)
    assert lemmas("putting up with")[0] == ("put up with", "v")
    assert lemmas("o'clock") == (("o'clock", "r"),)
    assert lemmas("more difficult") == (("difficult", "a"),)


def test_forms_and_tags():
    assert forms("learn", "v") == {"learn", "learns", "learned", "learnt", "learning"}
    assert tags("put", "put", "v") == {"VB", "VBP", "VBD", "VBN"}
    assert tags("sheep", "sheep", "n") == {"NN", "NNS"}
    assert tags("are", "be", "v") == {"VBP"}
    assert not tags("went", "come", "v")


def test_article_goes_by_sound():
    for word in ("hour", "honest", "apple", "unimportant", "uninformed", "umbrella", "onerous"):
        assert article(word) == "an"
    for word in ("useful", "European", "one-sided", "unit", "unanimous", "house", "year"):
        assert article(word) == "a"


@pytest.mark.parametrize("pos", SLOTS)
@pytest.mark.parametrize("dialect", ["american", "british"])
def test_every_form_leads_back_to_its_lemma(pos, dialect):
    long_enough = [lemma for lemma in wordnet.lemmas(pos) if len(lemma) > 2]
    for lemma in map(american, random.Random(1).sample(long_enough, 150)):
        for tag in (*BASE_TAGS[pos], *SLOTS[pos]):
            if form := inflect(lemma, pos, tag, dialect):
                assert tag in tags(form, lemma, pos)
                assert (lemma, pos) in lemmas(form)


def test_the_forms_of_common_verbs_occur_in_real_text():
    readings = [lemmas(word)[0] for word in top_n_list("en", 4000) if lemmas(word)]
    # Josh and Jimmy are frequent as names, so a verb must also be common in SemCor.
    verbs = {
        lemma
        for lemma, pos in readings
        if pos == "v" and sum(sense.count for sense in wordnet.senses(lemma, "v")) > 2
    }
    written = {inflect(verb, "v", tag) for verb in verbs for tag in SLOTS["v"]} - {None}
    assert len(written) > 1000
    assert [form for form in written if not zipf_frequency(form, "en")] == []
