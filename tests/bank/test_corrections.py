import subprocess
import sys
from typing import get_args

import pytest

from vocabgen.generation.editing import Change
from vocabgen.generation.supplying import Supply
from vocabgen.items import Origin, Request, Skip, SkipCode
from vocabgen.services import difficulty, editor, generating, remembering
from vocabgen.services.corrections import Corrections
from vocabgen.services.remedies import remedies


@pytest.fixture(autouse=True)
def forgetful():
    yield
    remembering.forget(each.id for each in remembering.listing())


def generate(**fields):
    request = Request(**{"seed": 0, **fields})
    corrections = Corrections(request, Origin(), generating.levels_named(None), None)
    return corrections.apply(generating.generate(request))


def test_a_swap_is_used_again_until_it_is_forgotten(items, text):
    item, place = items[0], (items[0].answer + 1) % 4
    swapped = editor.edit(item, Change(swap={"option": place}))
    assert generate(text=text, words=["purchase"]).items[0].options == swapped.item.options
    remembering.forget(swapped.remembered)
    assert generate(text=text, words=["purchase"]).items[0].options == item.options


@pytest.mark.parametrize("profile", ["XXX", "XHL", "XLH"])
def test_rejected_words_leave_other_passages_and_the_profile_holds(items, profile):
    fields = {"text": "We saw rapid growth in sales.", "words": ["rapid"], "profile": profile}
    [first] = generate(**fields).items
    elsewhere = items[1].model_copy(update={"options": first.options, "answer": first.answer})
    places = [first.answer, (first.answer + 1) % 4]
    for place in places:
        remembering.reject(elsewhere, place)
    [second] = generate(**fields).items
    assert {first.options[place] for place in places}.isdisjoint(second.options)
    assert all(asked in ("X", got) for asked, got in zip(profile, second.profile, strict=True))
    assert f'"{second.key}"' in second.feedback and second.id != first.id


def test_a_correction_that_cannot_be_kept_is_reported(items, text):
    remembering.reject(items[0], items[0].answer)
    reply = generate(text=text, words=["purchase"])
    assert reply.items[0].key == "bought" and "that you rejected" in reply.warnings[0]


def test_a_supplied_word_is_filled_in_within_the_profile():
    given = Supply(word="blorp", sentence="The children blorped all night.", key="shout")
    made = editor.supply(given).item
    assert generate(words=["blorp"]).items[0].options == made.options
    [item] = generate(words=["blorp"], text="She often blorps at the dog.").items
    assert (item.key, item.at) == ("shouts", 10)
    hard = generate(words=["blorp"], profile="HXX")
    assert (hard.items, [skip.code for skip in hard.skipped]) == ([], ["unknown-word"])


def test_a_key_never_goes_to_another_sense():
    editor.supply(Supply(word="abandon", sentence="They abandoned the old car.", key="desert"))
    editor.supply(Supply(word="bat.n", sentence="A bat flew out of the dark cave.", key="animal"))

    def keys(word, text):
        return [item.key for item in generate(words=[word], text=text).items]

    assert keys("abandon", "The sailors had to abandon the sinking ship.") == ["desert"]
    assert keys("abandon", "We had to abandon the plan as too costly.") in (["give up"], ["drop"])
    assert keys("bat", "A bat hung in the cave and then flew off to catch insects.") == ["animal"]
    assert "animal" not in keys("bat", "He swung the bat and hit the ball over the fence.")


def test_a_whole_item_is_used_again():
    wrong = ["get up", "leave home", "have dinner"]
    given = Supply(
        word="hit the sack", sentence="I hit the sack.", key="go to bed", distractors=wrong
    )
    made = editor.supply(given).item
    assert generate(words=["hit the sack"]).items == [made]


def test_without_a_database_none_is_loaded_or_made(fresh_home):
    code = (
        "import sys; from vocabgen.items import *; from vocabgen.services.corrections import *;"
        "Corrections(Request(), Origin(), None, None); sys.exit('sqlalchemy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert not fresh_home.exists()


@pytest.mark.parametrize("code", get_args(SkipCode))
@pytest.mark.parametrize("fields", [{"profile": "each"}, {"text": "A b.", "at": [2]}])
def test_every_skip_has_a_remedy(code, fields):
    request = Request(**fields)
    found = remedies(Skip(word="b", code=code, reason="", at=2), request)
    assert found and all(
        each.request(request) != request for each in found if each.action == "retry"
    )


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("unknown-word", {"words": ["scrace"]}),
        ("wrong-pos", {"words": ["obstacle.v"]}),
        ("unknown-sense", {"words": ["scarce.a.09"]}),
        ("not-in-text", {"words": ["scarce"], "text": "It rained all day."}),
        ("profile-unmet", {"words": ["rapid"], "text": "We saw rapid growth.", "profile": "HXX"}),
        ("cued", {"words": ["purchase"], "text": "We purchased a new car. They bought a van."}),
        ("no-passage", {"words": ["rapid"], "profile": "LXX", "bounds": {"rpd_low": -3}}),
    ],
)
def test_the_first_remedy_makes_the_item(code, fields):
    request = Request(seed=0, **fields)
    [skip] = generating.generate(request).skipped
    assert skip.code == code
    assert len(generating.generate(remedies(skip, request)[0].request(request)).items) == 1


@pytest.mark.parametrize("name", get_args(difficulty.Name))
def test_each_difficulty_works_for_a_text_and_the_library(name, text):
    for own in (text, None):
        profile = difficulty.profile_for(name, has_text=bool(own))
        assert len(generate(text=own, words=["obstacle"], profile=profile).items) == 1


def test_cefr_bands():
    bands = [difficulty.cefr_band(level) for level in (0, 1, 2, 4, 4.67, 6, 8)]
    assert bands == ["A1", "A1", "A2", "B1", "B2", "B2", "C2"]
