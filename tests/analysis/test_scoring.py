from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from vocabgen.analysis.responses import NOT_SHOWN, OMITTED, booklets
from vocabgen.analysis.scoring import Rule, score
from vocabgen.errors import InputError

CHOICES = np.array([[0, 1], [2, OMITTED], [NOT_SHOWN, 3]], dtype=np.int16)
RULES = [Rule(4, (0,)), Rule(4, (3,))]


def test_omitted_is_wrong_and_not_shown_is_no_score():
    assert_array_equal(score(CHOICES, RULES), [[1, 0], [0, 0], [np.nan, 1]])


def test_rules_can_be_corrected():
    corrected = [replace(RULES[0], keys=(0, 2)), replace(RULES[1], dropped=True)]
    assert_array_equal(score(CHOICES, corrected), [[1, np.nan], [1, np.nan], [np.nan, np.nan]])


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: Rule(4, ()), "no-key"),
        (lambda: Rule(4, (4,)), "bad-key"),
        (lambda: Rule(4, (OMITTED,)), "bad-key"),
        (lambda: score(CHOICES, RULES[:1]), "bad-key"),
        (lambda: score(CHOICES, [Rule(3, (0,))] * 2), "bad-option"),
    ],
)
def test_impossible_rules_are_refused(attempt, code):
    with pytest.raises(InputError) as error:
        attempt()
    assert error.value.code == code


def test_booklets_come_most_taken_first_and_none_is_empty():
    scores = np.array([[1, np.nan], [0, 1], [np.nan, np.nan], [1, 1]])
    found = [(students.tolist(), items.tolist()) for students, items in booklets(scores)]
    assert found == [([1, 3], [0, 1]), ([0], [0])]
