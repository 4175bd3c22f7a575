import random

import pytest

from vocabgen.lexicon import wordnet
from vocabgen.lexicon.inflection import forms
from vocabgen.lexicon.screening import unsuitable_passage, unsuitable_word

BARRED = """dumb retarded cripple lame idiot savage cock ass bitch gay queer erection intercourse
chink coon dyke faggot rape suicide"""
ORDINARY = """immigrant assess class cockpit grape therapist analysis spice title butter scrape
document hello shell button essex raccoon hero method blind shrimp peer funeral fate"""


@pytest.mark.parametrize("lemma", BARRED.split())
def test_barred_in_every_form(lemma):
    found = {form for pos in wordnet.parts_of_speech(lemma) for form in forms(lemma, pos)}
    assert lemma in found
    assert [form for form in found if not unsuitable_word(form)] == []
    assert unsuitable_word(f"Very {lemma.title()}-like")


@pytest.mark.parametrize("word", ORDINARY.split())
def test_ordinary_words_pass(word):
    assert not unsuitable_word(word)


def test_phrases_of_innocent_words():
    assert unsuitable_word("slept with")
    assert not unsuitable_word("sleep on")


def test_wordnets_offensive_main_senses_are_barred():
    nouns = random.Random(1).sample(wordnet.lemmas("n"), 6000)
    marked = [n for n in nouns if wordnet.synset(wordnet.senses(n, "n")[0].synset).offensive]
    assert len(marked) > 5
    assert [noun for noun in marked if not unsuitable_word(noun)] == []


@pytest.mark.parametrize(
    "text",
    [
        "Police said that the man had been MURDERED.",
        "He took his own\nlife that winter.",
        "The study looked at self‑harming among teenagers.",
        "They were caught selling cannabis.",
        "“This is bullshit,” he said.",
        "“What the f*** was that?”",
        "The victim lay in a pool of blood.",
    ],
)
def test_unsuitable_passages(text):
    assert unsuitable_passage(text)


@pytest.mark.parametrize(
    "text",
    [
        "Frost killed the grapes, and cattle were slaughtered early in Sussex.",
        "The sperm whale dives deeper than any other.",
        "Farmers grow oilseed rape and spiced pears.",
        "The heroine of the story tests a drug that thins the blood.",
        "They erected a fence after the war.",
        "",
    ],
)
def test_farming_science_and_history_pass(text):
    assert not unsuitable_passage(text)
