from concurrent.futures import ThreadPoolExecutor

import pytest

from vocabgen.lexicon import wordnet


def test_a_synset():
    car = wordnet.synset("car.n.01")
    assert (car.pos, car.lexname, car.lemmas[:2]) == ("n", "noun.artifact", ("car", "auto"))
    assert car.definition.startswith("a motor vehicle")
    assert car.examples
    assert '"' not in car.definition


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("auto.n.01", "car.n.01"),
        ("Car.n.1", "car.n.01"),
        ("huge.a.01", "huge.s.01"),
        ("immense.s.01", "huge.s.01"),
        ("take place.v.01", "happen.v.01"),
        ("take_place.v.01", "happen.v.01"),
    ],
)
def test_any_lemma_names_a_synset(spelling, name):
    assert wordnet.synset(spelling).name == name


@pytest.mark.parametrize("name", ["car", "car.n.00", "car.n.99", "car.v.01", "", "\ud800.n.01"])
def test_a_bad_name_has_no_synset(name):
    assert wordnet.synset(name) is None


def test_senses_come_in_order_with_counts_and_keys():
    first, second, *_ = wordnet.senses("bank", "n")
    assert (first.synset, first.key) == ("bank.n.01", "bank%1:17:01::")
    assert first.count > second.count > 0
    assert [sense.proper for sense in wordnet.senses("Turkey", "n")[:2]] == [False, True]
    assert wordnet.senses("bank", "r") == ()


def test_lemmas():
    assert wordnet.parts_of_speech("well") == ("n", "v", "a", "r")
    assert {"look up", "abandon"} < set(wordnet.lemmas("v"))
    assert wordnet.exceptions("geese", "n") == ("goose",)


def test_relations():
    assert wordnet.related("auto.n.01", "hypernym") == ("motor_vehicle.n.01",)
    assert {"cab.n.03", "car_door.n.01"} < set(wordnet.related("car.n.01", "hyponym", "meronym"))
    assert wordnet.related("huge.a.01", "similar") == ("large.a.01",)
    assert wordnet.antonyms("scarce", "a") == ("abundant",)
    assert ("quick", "a") in wordnet.derivations("quickly", "r")
    assert {("quickly", "r"), ("quickness", "n")} <= set(wordnet.derivations("quick", "a"))
    with pytest.raises(ValueError, match="sibling"):
        wordnet.related("car.n.01", "sibling")


def test_usage_labels_describe_the_word_not_its_meaning():
    assert wordnet.synset("hillbilly.n.01").offensive
    assert wordnet.synset("crap.n.01").offensive
    assert not wordnet.synset("stench.n.01").offensive
    assert not wordnet.synset("counteroffensive.n.01").offensive
    assert wordnet.synset("humongous.a.01").informal
    assert not wordnet.synset("huge.a.01").informal


def test_tagged_examples_mark_the_word_and_spread_over_files():
    examples = wordnet.tagged_examples("happen.v.01", "take place")
    assert len({example.file for example in examples}) == len(examples) == 8
    for sentence, start, end, _ in examples:
        assert sentence[start:end].endswith(" place")
        assert " ," not in sentence


def test_threads_share_the_database():
    lemmas = wordnet.lemmas("r")[:1000]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda lemma: wordnet.synset(f"{lemma}.r.01"), lemmas))
    for lemma, synset in zip(lemmas, found, strict=True):
        assert lemma in map(str.lower, synset.lemmas)


def test_no_look_up_scans_a_table():
    marks = []
    wordnet._database().set_progress_handler(lambda: marks.append(1), 20_000)
    try:
        assert wordnet.related.__wrapped__("dog.n.01", "hypernym")
        assert wordnet.tagged_examples.__wrapped__("dog.n.01", "dog")
        assert wordnet.senses.__wrapped__("dog", "n")
    finally:
        wordnet._database().set_progress_handler(None, 0)
    # A statement's count runs on from its earlier uses, so each may pass one mark.
    assert len(marks) <= 4
