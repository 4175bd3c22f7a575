from collections import Counter

import pytest
from proofreading import faults

from vocabgen.errors import InputError
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.entries import blocks, headword, parse
from vocabgen.lexicon.levels import default_levels

ENTRY = """basic (adjective)
sense: 1 (90%)
means: most important
example: Trust is *basic* to trade.
keys: essential, main [not to]
close: central
easy: warm, legal, cheap, new
hard: hostile, fragile, obscure, lucrative"""


def test_every_entry_is_well_formed():
    entries = (thesaurus.entry(*word) for word in thesaurus.headwords())
    assert [(entry.lemma, fault) for entry in entries for fault in faults(entry)] == []


def test_no_word_has_two_entries():
    texts = (path.read_text("utf-8") for path in thesaurus.FOLDER.glob("*.txt"))
    counts = Counter(headword(block) for text in texts for block in blocks(text))
    assert counts.most_common(1)[0][1] == 1


def test_levels_two_to_six_and_three_hundred_phrases_have_entries():
    levels, entered = default_levels(), set(thesaurus.headwords())
    assert {word for word in levels.entries() if 2 <= levels.level(*word) <= 6} <= entered
    assert sum(" " in lemma for lemma, _ in entered) >= 300


def test_a_key_is_tied_to_its_frames():
    essential, main = parse(ENTRY).meanings[0].keys
    assert essential.suits({"to"}) and main.suits({"attr"}) and not main.suits({"pred", "to"})


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("warm", "central", "close word"),
        ("warm", "warmth", "not the dictionary form"),
        ("1 (90%)", "17 (90%)", "sense numbers"),
        ("*basic*", "*vital*", "not a form"),
        ("to trade", "and essential", "holds the key"),
    ],
)
def test_proofreading_finds_faults(old, new, fault):
    assert not list(faults(parse(ENTRY)))
    assert any(fault in found for found in faults(parse(ENTRY.replace(old, new))))


def test_a_broken_entry_is_named():
    with pytest.raises(InputError, match=r"basic \(adjective\).*`two` is not a frame"):
        parse(ENTRY.replace("[not to]", "[not two]"))
