import pytest

import vocabgen
from vocabgen.errors import InputError
from vocabgen.generation import composing, reviewing
from vocabgen.generation.editing import Change
from vocabgen.generation.supplying import Supply
from vocabgen.services import editor
from vocabgen.services.editor import Terms


def edit(item, profile="XXX", **change):
    return editor.edit(item, Change(**change), Terms(profile=profile), remember=False)


def supply(**given):
    return editor.supply(Supply(**given), remember=False)


def wrong_place(item):
    return (item.answer + 1) % 4


def codes(reviewed):
    return [finding.code for finding in reviewed.findings]


def test_an_unchanged_item_measures_and_reads_as_the_generator_made_it(items):
    for item in items:
        reviewed, spares = edit(item), {"spare_keys", "spare_distractors"}
        assert reviewed.findings == []
        assert reviewed.item.model_dump(exclude=spares) == item.model_dump(exclude=spares)
        quiz = Terms().quiz()
        made = composing.compose(reviewing.read(item, quiz), quiz, item.key)
        assert (made.stem, made.feedback) == (item.stem, item.feedback)


@pytest.mark.parametrize("profile", ["XHL", "XLH"])
def test_spares_keep_the_profile_swap_after_swap(text, profile):
    [item] = vocabgen.generate(text=text, words=["rapid"], profile=profile, seed=1).items
    for _ in range(3):
        old = next(word for word, spares in item.spare_distractors.items() if spares)
        reviewed = edit(item, profile, swap={"option": item.options.index(old)})
        assert (reviewed.findings, reviewed.item.profile[1:]) == ([], profile[1:])
        assert reviewed.item.measures != item.measures and old not in reviewed.item.options
        item = reviewed.item
        assert list(item.spare_distractors) == item.distractors


def test_another_key_changes_the_feedback_and_the_confidence(items):
    item = items[1]
    changed = edit(item, swap={"option": item.answer}).item
    assert (changed.id, changed.key) == (item.id, item.spare_keys[0])
    assert f'"{changed.key}"' in changed.feedback and item.key in changed.spare_keys
    assert 0.75 <= changed.confidence != item.confidence
    wrong = edit(item, swap={"option": item.answer, "word": "green"})
    assert wrong.item.confidence is None and "unsure-key" in codes(wrong)


@pytest.mark.parametrize(
    ("word", "code", "advice"),
    [
        ("sell", "wrong-form", 'Write "sold"'),
        ("make smaller", "wrong-form", 'Write "made smaller"'),
        ("happy", "wrong-pos", "not a verb"),
        ("recieved", "unknown-word", "spelling"),
        ("{0}", "unknown-word", "spelling"),
        ("acquired", "second-answer", "defend"),
        ("bought", "repeated-option", "twice"),
    ],
)
def test_a_typed_distractor_is_checked_and_named(items, word, code, advice):
    place = wrong_place(items[0])
    finding = edit(items[0], swap={"option": place, "word": word}).findings[0]
    assert (finding.code, finding.severity) == (code, "fault") and place in finding.options
    assert f'"{word}"' in finding.message and advice in finding.message


def test_other_findings(items):
    bought = items[0]
    assert codes(edit(bought, stem="Which?")) == ["stem-mismatch"]
    assert codes(edit(bought, "HXX")) == ["profile-left"]
    assert "hard-key" in codes(edit(bought, swap={"option": bought.answer, "word": "procured"}))
    assert "cued" in codes(edit(bought, passage="We purchased milk, and they bought bread."))
    assert "weak-distractor" in codes(edit(bought, options=["bought", "collected"], answer=0))


def test_a_new_passage_is_measured_and_the_options_follow_its_target(items):
    passage = (
        "Organisations purchase equipment. Considerable international institutions are "
        "increasingly *purchasing* sophisticated telecommunications infrastructure."
    )
    item = edit(items[0], passage=passage).item
    assert item.passage.text[item.passage.start : item.passage.end] == item.target == "purchasing"
    assert (item.key, item.profile[0], item.at) == ("buying", "H", None)
    assert '"purchasing"' in item.stem and '"buying"' in item.feedback
    with pytest.raises(InputError, match="no form of"):
        edit(items[0], passage="Nothing is left.")


def test_senses_and_passages_can_be_picked():
    item = supply(word="abandon", sentence="They abandoned the old car in the forest.").item
    here, other = editor.senses(item)[:2]
    assert (here.sense, item.key) == (item.sense, "left")
    picked = edit(item, sense=other.sense)
    assert picked.item.key in ("gave up", "dropped") and other.definition in picked.item.feedback
    assert picked.item.confidence is None and here.definition in picked.findings[-1].message
    offered = editor.passages(item)
    assert {(each.item.id, each.item.sense, each.item.at) for each in offered} == {
        (item.id, item.sense, None)
    }
    text = "The sailors had to abandon the sinking ship.\n\nWe abandoned the plan as too costly."
    [own] = editor.passages(item, Terms(context="sentence"), text)
    assert (own.item.key, own.item.at) == ("leave", text.index("abandon"))


@pytest.mark.parametrize(
    ("given", "key"),
    [
        (
            {"word": "blorp", "sentence": "The children blorped all night.", "key": "shout"},
            "shouted",
        ),
        ({"word": "giraffe", "key": "tall animal"}, "tall animal"),
        ({"word": "scarce", "sentence": "Jobs are scarce here."}, "limited"),
    ],
)
def test_any_word_gets_checked_distractors(given, key):
    reviewed = supply(**given)
    assert (reviewed.item.key, len(set(reviewed.item.options))) == (key, 4)
    assert all(finding.severity == "doubt" for finding in reviewed.findings)


def test_a_written_question_is_checked():
    written = editor.Written(stem="2 + 2?", options=["4", "5", "4 "], answer=0, passage="Sums")
    [finding] = editor.write(written).findings
    assert (finding.code, finding.options) == ("repeated-option", [0, 2])


@pytest.mark.parametrize(
    "change",
    [{"answer": 4}, {"swap": {"option": 4}}, {"sense": "x"}, {"options": ["a", ""], "answer": 0}],
)
def test_an_impossible_change_is_refused(items, change):
    with pytest.raises(InputError):
        edit(items[0], **change)
