"""Faults that users of other tools have reported."""

import pytest

import vocabgen
from vocabgen.generation.checks import Draft, faults
from vocabgen.lexicon import inflection, wordnet
from vocabgen.lexicon.screening import unsuitable_word

SEEDS = range(12)


@pytest.mark.parametrize("profile", ["XHL", "XHH", "XXX"])
def test_no_distractor_is_also_right(ask, profile):
    for seed in SEEDS:
        text = "The rapid growth of the town surprised its founders."
        (item,) = ask("rapid", text, profile=profile, seed=seed).items
        assert item.key in ("quick", "fast")
        assert not {"quick", "fast", "swift", "speedy"} & set(item.distractors)


def test_a_key_in_the_passage_is_not_used(ask):
    assert ask("purchase", "They hoped to purchase the farm that year.").items[0].key == "buy"
    reply = ask("purchase", "They hoped to purchase the farm, but could not buy it that year.")
    assert [skip.code for skip in reply.skipped] == ["cued"]


def test_options_differ():
    draft = Draft("valley", "n", "lowland", ("bank", "Bank", "road"), "Fog filled the ", ".")
    assert "repeated-option" in faults(draft)
    for item in vocabgen.generate(count=20, seed=3).items:
        assert len({option.casefold() for option in item.options}) == 4


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("word", ["harbor", "harbour"])
def test_another_spelling_is_no_option(ask, word, method):
    (item,) = ask("harbor", f"The ships stayed in the {word}.", method=method).items
    assert not {"harbor", "harbour"} & set(item.options)


@pytest.mark.parametrize("method", ["default", "paper"])
def test_no_option_is_a_slur(ask, method):
    text = "Her grandfather came to the city as an immigrant, and his companions welcomed him."
    options = {
        option
        for seed in SEEDS
        for word in ("immigrant", "companion")
        for profile in ("XLH", "XHH", "XXX")
        for item in ask(word, text, profile=profile, seed=seed, method=method).items
        for option in item.options
    }
    assert len(options) > 8
    assert not any(map(unsuitable_word, options))
    senses = (s for o in options for w in inflection.lemmas(o, "n") for s in wordnet.senses(*w)[:1])
    assert not any(wordnet.synset(sense.synset).offensive for sense in senses)


def test_form_does_not_give_the_key_away(ask):
    for seed in SEEDS:
        (item,) = ask("obstacles", "The team faced many obstacles.", seed=seed).items
        for option in item.options:
            assert any("NNS" in inflection.tags(option, *w) for w in inflection.lemmas(option, "n"))


def test_length_and_position_do_not_give_the_key_away():
    items = vocabgen.generate(count=200, seed=1, collections=["starter"]).items
    assert len(items) == 200
    longest = [[o for o in i.options if len(o) == max(map(len, i.options))] for i in items]
    score = sum((item.key in tied) / len(tied) for item, tied in zip(items, longest, strict=True))
    assert 0.12 < score / 200 < 0.32
    assert all(30 < sum(item.answer == place for item in items) < 70 for place in range(4))


def test_every_word_is_an_item_or_has_a_reason(article):
    present = [
        "abundant",
        "reluctant",
        "vast",
        "rapid",
        "harsh",
        "purchase",
        "enormous",
        "obstacle",
    ]
    reply = vocabgen.generate(text=article, words=[*present, "fragile", "diminish"], seed=0)
    assert [item.lemma for item in reply.items] == present
    assert [(s.word, s.code) for s in reply.skipped] == [
        ("fragile", "not-in-text"),
        ("diminish", "not-in-text"),
    ]


def test_a_misspelt_field_is_an_error():
    with pytest.raises(vocabgen.InputError, match="Unknown field `cuont`"):
        vocabgen.generate(cuont=3)


def test_comparatives_are_real(ask):
    for seed in SEEDS:
        (item,) = ask("harsher", "The second winter was harsher.", seed=seed).items
        for option in item.options:
            (lemma, _), *_ = (w for w in inflection.lemmas(option, "a") if w[0] != option)
            assert option == inflection.inflect(lemma, "a", "JJR")
            assert option.startswith("more ") or len(lemma) < 9


def test_a_phrasal_key_is_inflected_at_its_verb(ask):
    (item,) = ask("abandoned", "They abandoned the plan. Prices had dropped.").items
    assert item.key == "gave up"


def test_a_suffix_is_not_stripped_blindly(ask):
    assert ask("new", "The news reached us late.").skipped[0].code == "not-in-text"


def test_unknown_words_and_wrong_parts_of_speech_are_explained():
    unknown, wrong = vocabgen.generate(words=["flarnish", "generous.n"]).skipped
    assert (unknown.code, wrong.code) == ("unknown-word", "wrong-pos")
    assert "adjective" in wrong.reason


def test_a_text_with_no_sentence_end_gets_a_warning_and_no_grade(ask):
    reply = ask("obstacles", "the team faced many obstacles on the way to the top")
    assert reply.items[0].measures.fk_grade is None
    assert "no sentence end" in reply.warnings[0]


@pytest.mark.parametrize(
    ("word", "text", "key"),
    [
        ("earnings", "She saves a tenth of her earnings every month.", "income"),
        ("outskirts", "They live on the outskirts of the city.", "fringes"),
    ],
)
def test_a_plural_only_target_takes_the_number_that_it_means(ask, word, text, key):
    (item,) = ask(word, text).items
    assert item.key == key
    tags = {"NNS"} if key.endswith("s") else {"NN"}
    assert all(
        tags & inflection.tags(option, *inflection.lemmas(option, "n")[0])
        for option in item.options
    )
