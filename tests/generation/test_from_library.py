from collections import Counter

import pytest

import vocabgen
from vocabgen.items import EIGHT_PROFILES, Origin
from vocabgen.services import library, settings

WORDS = ["scarce", "harsh", "obstacle", "abandon", "purchase", "reluctant", "abundant", "enormous"]


@pytest.fixture
def shelf():
    """Adds texts to a collection that is removed afterwards."""
    yield lambda text, **origin: library.add_texts([(text, Origin(**origin))], "shelf")
    library.remove(collection="shelf")


@pytest.mark.parametrize(("letter", "lowest", "highest"), [("L", -5, 7), ("H", 11, 40)])
def test_words_get_passages_at_either_reading_level(letter, lowest, highest):
    items = vocabgen.generate(words=WORDS, profile=f"{letter}XX", reuse_passages=True).items
    assert len(items) == len(WORDS)
    assert all(lowest <= item.measures.fk_grade <= highest for item in items)


def test_the_papers_design():
    items = vocabgen.generate(count=120, level=4, profile="all", seed=7).items
    assert len({item.lemma for item in items}) == len({item.text_id for item in items}) == 120
    assert Counter(item.profile for item in items) == {str(p): 15 for p in EIGHT_PROFILES}
    assert {item.level for item in items} == {4}


def test_each_makes_eight_items_on_one_pair_of_passages():
    items = vocabgen.generate(words=["obstacle"], profile="each", seed=0).items
    assert [item.profile for item in items] == list(map(str, EIGHT_PROFILES))
    assert len({item.passage.text for item in items}) == 2
    assert len({item.passage.title for item in items}) == 1
    assert all(item.passage.model_written for item in items)


def test_news_items_say_that_they_have_no_open_licence_and_a_setting_avoids_them():
    fields = {"words": ["obstacle", "purchase", "rapid"], "collections": ["abc"], "seed": 0}
    item, *_ = vocabgen.generate(**fields).items
    assert "No open licence" in item.passage.licence and not item.passage.model_written
    settings.change("open_only", True)
    try:
        assert not vocabgen.generate(**fields).items
    finally:
        settings.change("open_only", False)


def test_a_passage_is_used_once_unless_asked(shelf):
    shelf("The team faced many obstacles during the harsh winter.", title="Ours", licence="CC0")
    fields = {"words": ["obstacle", "harsh"], "collections": ["shelf"]}
    reply = vocabgen.generate(**fields)
    assert [item.passage.title for item in reply.items] == ["Ours"]
    assert "reuse_passages" in reply.skipped[0].reason
    assert len(vocabgen.generate(**fields, reuse_passages=True).items) == 2


def test_a_missing_passage_says_what_would_work(shelf):
    shelf("The team faced many obstacles. They did not stop. They won the cup in May.")
    (skip,) = vocabgen.generate(words=["obstacle"], collections=["shelf"], profile="HXX").skipped
    assert skip.code == "no-passage"
    assert "low RPD" in skip.reason and "wikipedia" in skip.reason


def test_library_passages_are_screened(shelf):
    shelf("The makers of pornography faced many obstacles.")
    assert not vocabgen.generate(words=["obstacle"], collections=["shelf"]).items


def test_retrieval_keeps_to_the_sense(shelf):
    shelf("Our town abandoned the plan when the money ran out.")
    shelf("The crew abandoned the old truck in the snow and walked home.")
    for word, start in (("abandon.v.04", "Our town"), ("abandon.v.01", "The crew")):
        (item,) = vocabgen.generate(words=[word], collections=["shelf"]).items
        assert item.passage.text.startswith(start)


def test_an_unknown_collection_is_an_error():
    with pytest.raises(vocabgen.InputError, match="abc, starter"):
        vocabgen.generate(words=["scarce"], collections=["nothing"])


@pytest.mark.parametrize(("context", "most"), [("short", 3), ("sentence", 1)])
def test_shorter_contexts(context, most):
    from vocabgen.passages.document import Document

    items = vocabgen.generate(words=WORDS, context=context, seed=0, reuse_passages=True).items
    assert len(items) >= len(WORDS) - (context == "short") * 2
    assert all(len(Document.from_text(item.passage.text).sentences) <= most for item in items)


def test_the_thesauruss_example_serves_where_no_text_does():
    fields = {"words": ["toss.v.06"], "collections": ["starter"]}
    assert vocabgen.generate(**fields).skipped[0].code == "no-passage"
    (item,) = vocabgen.generate(**fields, context="sentence").items
    assert (item.passage.source, item.passage.model_written) == ("vocabgen thesaurus", True)


def test_a_repeated_word_is_reported_and_made_once():
    reply = vocabgen.generate(words=["Obstacles", "obstacle"])
    assert len(reply.items) == 1 and reply.skipped[0].code == "duplicate"
