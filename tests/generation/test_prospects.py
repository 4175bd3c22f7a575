import pytest

from vocabgen.generation import interpreting, keys
from vocabgen.generation.occurrences import Place
from vocabgen.generation.prospects import hope
from vocabgen.generation.slots import Slot
from vocabgen.generation.targets import resolve
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.levels import default_levels
from vocabgen.passages.document import Document


def hope_for(word, text, confidence=keys.SURE_KEY):
    place = Place(Document.from_text(text), text.index(word), text.index(word) + len(word))
    occurrence = interpreting.free_occurrence(place, resolve(word))
    entry = thesaurus.entry(occurrence.lemma, occurrence.pos)
    return hope(Slot(occurrence), entry, default_levels(), confidence)


@pytest.fixture(autouse=True)
def no_networks(monkeypatch):
    monkeypatch.setattr("vocabgen.assets.network.Network.run", None)


def test_a_plain_use_is_hopeful_and_less_so_for_a_surer_key():
    text = "They hoped to purchase a small farm in the hills."
    assert 1 > hope_for("purchase", text) > hope_for("purchase", text, 0.98)
    assert hope_for("purchase", text) > 0.7


def test_a_sense_with_no_key_is_hopeless():
    text = "She paid the money into her account at the bank."
    assert hope_for("bank", text, keys.SURER_KEY) < interpreting.LEAST_HOPE
