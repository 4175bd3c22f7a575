import gc
import textwrap
from collections import Counter

import pytest

import vocabgen
from vocabgen.generation.checks import Draft, faults
from vocabgen.items import Bounds
from vocabgen.lexicon.levels import default_levels
from vocabgen.services import graded_lists


def test_an_article_gives_ten_sound_items(article):
    reply = vocabgen.generate(text=article, seed=5)
    assert len(reply.items) == 10 and not reply.skipped
    for item in reply.items:
        passage, draft = item.passage, Draft.of(item)
        assert passage.text[passage.start : passage.end] == item.target
        assert article[item.at :].startswith(item.target)
        assert 55 <= len(passage.text.split()) <= 180 and passage.text.endswith(".")
        assert 3 <= item.level <= 6
        assert default_levels().no_harder(draft.key, item.lemma, item.pos)
        assert 0.8 < item.confidence <= 1 and item.definition in item.feedback
        assert faults(draft) == []
    options = Counter(option for item in reply.items for option in item.options)
    assert max(options.values()) == 1
    assert not options.keys() & {item.target for item in reply.items}


def test_a_seed_repeats_a_result_whatever_came_between(article):
    first = vocabgen.generate(text=article)
    other = vocabgen.generate(text=article, seed=first.seed + 1)
    assert vocabgen.generate(text=article, seed=first.seed) == first != other


def test_a_text_reads_the_same_however_it_was_saved(article):
    wrapped = "\r\n\r\n".join(
        "\r\n".join(textwrap.wrap(part, 60)) for part in article.split("\n\n")
    )
    saved = "\ufeff" + wrapped.replace("fi", "\ufb01")
    plain, other = (vocabgen.generate(text=text, seed=2).items for text in (article, saved))
    assert [item.id for item in plain] == [item.id for item in other]
    assert all(saved[item.at] == item.target[0] or "fi" in item.target for item in other)


@pytest.mark.parametrize("profile", ["XLL", "XLH", "XHL", "XHH"])
def test_items_and_spares_keep_the_profile(article, profile):
    items = vocabgen.generate(text=article, profile=profile, count=5, seed=1).items
    assert len(items) == 5 and any(any(item.spare_distractors.values()) for item in items)
    for item in items:
        assert item.profile[1:] == profile[1:]
        for old, spare in ((o, s) for o, spares in item.spare_distractors.items() for s in spares):
            options = [spare if option == old else option for option in item.options]
            draft = Draft.of(item.model_copy(update={"options": options}))
            levels = [default_levels().level(word, item.pos) for word in draft.distractors]
            assert Bounds().letter("dwd", round(sum(levels) / 3, 2)) == profile[2]


def test_bounds_are_settings(ask):
    text = "The team faced many obstacles."
    (item,) = ask("obstacle", text, profile="XLH", bounds={"dwd_high": 7, "sim_low": 0}).items
    assert item.measures.distractor_level >= 7 and item.measures.similarity <= 0
    assert ask("obstacle", text, profile="XHX", bounds={"sim_high": 0.9}).skipped[0].code == (
        "profile-unmet"
    )


def test_a_reading_level_that_the_text_lacks_is_explained(ask):
    (skip,) = ask("obstacle", "The team met an obstacle. It was a big one.", profile="HXX").skipped
    assert skip.code == "profile-unmet" and "11 or more" in skip.reason


def test_a_shortfall_is_explained():
    reply = vocabgen.generate(text="The team faced many obstacles.", count=4)
    assert len(reply.items) == 1 and "1 of 4" in reply.skipped[0].reason


def test_offsets_count_the_text_as_sent():
    text = "\ufeff“Well,”  she said 😀.\r\n\r\nThe team faced many obstacles."
    (item,) = vocabgen.generate(text=text, at=[text.index("obstacles")]).items
    assert (item.target, item.at) == ("obstacles", text.index("obstacles"))


@pytest.mark.parametrize(
    ("at", "cause"), [(6, "inside a word"), (3, "No word starts"), (99, "past the text")]
)
def test_a_bad_offset_is_an_error(at, cause):
    with pytest.raises(vocabgen.InputError, match=cause):
        vocabgen.generate(text="The team faced many obstacles.", at=[at])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": " \n"}, "empty"),
        ({"text": "Le brouillard remplissait la vallée et personne ne voyait rien."}, "English"),
        ({"profile": "HL"}, "profile"),
        ({"level": "6-3"}, "level"),
        ({"words": ["scarce"], "count": 2}, "cannot go with"),
        ({"at": [0]}, "no `text`"),
        ({"word_list": "nothing"}, "no graded list"),
        ({"bounds": {"sim_low": 0.5}}, "below"),
    ],
)
def test_bad_requests_name_their_cause(fields, cause):
    with pytest.raises(vocabgen.InputError, match=cause):
        vocabgen.generate(**fields)


def test_a_phrase_is_a_whole_target(ask):
    text = "The nurses carried out the tests on Monday."
    (item,) = ask("carry sth out", text).items
    assert item.target == "carried out" and item.stem.startswith("The phrase")
    assert vocabgen.generate(text=text, at=[11]).items[0].target == "carried out"
    assert ask("carry", text).skipped[0].code == "bad-target"


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("artificial", "Banks now use artificial intelligence to find fraud."),
        ("obstacle", "The children ran round the obstacle course."),
        ("rapid", "We drove to Rapid City in the morning."),
        ("fire", "He asked rapid-fire questions."),
    ],
)
def test_part_of_a_name_or_compound_is_refused(ask, word, text):
    reply = vocabgen.generate(text=text, at=[text.lower().index(word)])
    assert reply.skipped[0].code == "bad-target"


def test_a_sense_that_is_asked_for_is_kept_to(ask):
    text = "They abandoned the plan when the money ran out."
    assert ask("abandon.v.04", text).items[0].sense == "abandon.v.04"
    assert ask("abandon.v.03", text).skipped[0].code == "unsure-sense"
    assert ask("abandon.v.19", text).skipped[0].code == "unknown-sense"


@pytest.mark.parametrize(("cue", "key"), [("harbour", "colour"), ("harbor", "color")])
def test_options_take_the_passages_spelling(ask, cue, key):
    (item,) = ask("hue", f"The sky above the {cue} turned a deep orange hue.").items
    assert key in (item.key, *item.spare_keys)


def test_a_misspelt_word_gets_a_suggestion():
    assert '"scarce"' in vocabgen.generate(words=["scrace"]).skipped[0].reason


def test_a_users_graded_list_replaces_the_levels(ask):
    graded_lists.add("mine", "mine.csv", b"word,level\nobstacle,2\nbarrier,7\ndifficulty,1\n")
    (item,) = ask("obstacle", "The team faced many obstacles.", word_list="mine").items
    graded_lists.remove("mine")
    assert (item.level, item.key) == (2, "difficulties")


def test_a_teachers_text_is_not_refused_for_its_content(ask):
    assert ask("obstacle", "The murder inquiry faced many obstacles, and a suicide.").items


def test_a_split_phrasal_verb_is_named_as_such(ask):
    (skip,) = ask("put off", "She put the meeting off until Friday.").skipped
    assert skip.code == "bad-target" and "put the meeting off" in skip.reason


def test_a_word_may_be_given_with_its_preposition(ask):
    (item,) = ask("obstacle to", "Lack of money was the main obstacle to progress.").items
    assert item.target == "obstacle"


def test_a_grammar_word_is_not_taken_for_a_misspelling():
    assert "Did you mean" not in vocabgen.generate(words=["although"]).skipped[0].reason


def test_an_offset_in_a_footnote_mark_is_an_error():
    with pytest.raises(vocabgen.InputError, match="footnote"):
        vocabgen.generate(text="Clean water is scarce in the desert. [citation needed]", at=[38])


def test_words_beside_offsets_each_find_their_place():
    text = "We hope to purchase a boat. Our last purchase was a mistake."
    reply = vocabgen.generate(text=text, at=[11, 37], words=["purchase.n", "purchase.v"])
    assert sorted(each.at for each in (*reply.items, *reply.skipped)) == [11, 37]
    assert (reply.items[0].at, reply.items[0].pos) == (11, "v")


def test_a_text_is_not_kept_after_its_request(article):
    from vocabgen.passages.document import Document

    for number in range(4):
        vocabgen.generate(text=f"{article}\nIt is draft {number}.", count=2)
    gc.collect()
    kept = [each for each in gc.get_objects() if type(each) is Document and "is draft" in each.text]
    assert len(kept) <= 1


def test_an_unsuitable_part_of_a_text_is_left_out_when_the_rest_will_do(article):
    text = article.replace("Melting snow", "A suicide was reported, and melting snow")
    items = vocabgen.generate(text=text, seed=0).items
    assert len(items) >= 5 and not any("suicide" in item.passage.text for item in items)
