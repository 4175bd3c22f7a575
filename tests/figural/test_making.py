import numpy as np
import pytest
from pydantic import ValidationError

from vocabgen.figural.layouts import sheet
from vocabgen.figural.request import RULES
from vocabgen.services.figural import FiguralRequest, make

FIXED = {"start_rotation": [1], "start_flipped": False, "start_trapezium": [3], "start_dot": [1]}


def items(**fields):
    return make(FiguralRequest(**{"seed": 1} | fields)).items


def test_a_seed_repeats_the_items_and_a_longer_run_extends_them():
    assert items(count=5) == items(count=9)[:5] != items(count=5, seed=2)
    unseeded = make(FiguralRequest(count=2))
    assert unseeded.items == items(count=2, seed=unseeded.seed)


def test_the_worded_options_are_pinned_last_and_isomorphs_are_no_family():
    [item] = items(count=1)
    assert item.options[8:] == ["No answer is correct", "I don't know"]
    assert (item.pinned, item.family, item.option_pictures[8:]) == (2, None, [None, None])
    assert len(set(item.options)) == 10


@pytest.mark.parametrize("seed", range(5))
def test_six_items_identify_the_five_rules_beside_an_intercept(seed):
    rows = [[1, *(item.features[rule] for rule in RULES)] for item in items(count=6, seed=seed)]
    assert np.linalg.matrix_rank(rows) == 6


def test_the_mixture_holds_every_allowed_combination():
    assert len({tuple(item.features.values()) for item in items(count=23)}) == 23


def test_no_problem_repeats_until_the_starting_positions_run_out():
    made = make(FiguralRequest(count=768, seed=1, rotation=(90, 45)))
    assert len({item.picture.svg() for item in made.items}) == 768
    assert made.warnings == []
    made = make(FiguralRequest(count=5, seed=1, rotation=(90, 45), **FIXED))
    assert len({item.id for item in made.items}) == 5
    assert "4 of the items repeat" in made.warnings[0]


def test_given_values_and_starting_positions_are_drawn():
    [item] = items(count=1, rotation=(90, -45), **FIXED)
    # The opening is at the top (270), then a quarter anticlockwise, then an eighth clockwise.
    assert [(arc.start - 40) % 360 for arc in item.picture.arcs] == [270, 180, 315]
    assert "the main shape turns 90° anticlockwise" in item.feedback
    trapezium = item.option_pictures[item.answer].strokes[-1]
    assert max(x for x, _ in trapezium.points) < 20


def test_the_look_changes_the_id_and_the_picture():
    looks = [{"form": f} for f in "ABCD"] + [{"trapezium_form": f} for f in "BCD"]
    looks += [{"layout": "B"}, {"language": "de"}, {"language": "es"}]
    made = [items(count=1, **look)[0] for look in looks]
    assert len({item.id for item in made}) == len({item.picture.svg() for item in made}) == 10


@pytest.mark.parametrize("layout", "ABC")
@pytest.mark.parametrize(("language", "words"), [("de", "Ich weiß es nicht"), ("es", "No lo sé")])
def test_a_sheet_holds_its_words_and_all_its_lines(layout, language, words):
    for item in items(count=5, layout=layout, language=language):
        drawn = sheet(item, layout)
        assert f"10. {words}" in drawn.svg()
        points = [point for stroke in drawn.strokes for point in stroke.points]
        assert all(0 < x < drawn.width and 0 < y < drawn.height for x, y in points)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rules": ["reflection"], "rotation": (90, 45)}, "choose one"),
        ({"rotation": (30, 45)}, "-135, -90"),
        ({"trapezium": (0, 0)}, "changes nothing"),
        ({"subtraction": (2, 2)}, "two different lines"),
        ({"dot": (3, 3)}, "5 at most"),
        ({"dot": (2, 3), "start_dot": [3]}, "corners 1, 6"),
        ({"correct": [10]}, "8 or 9"),
    ],
)
def test_impossible_rules_are_refused(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        FiguralRequest(**fields)
