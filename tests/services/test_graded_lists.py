import pytest

from vocabgen.errors import InputError
from vocabgen.services import graded_lists
from vocabgen.store.graded_lists import load


def test_add_replace_and_remove():
    assert graded_lists.add("year9", "a.csv", b"word,cefr\nharbour,B1\nscarce,B2\n") == 2
    assert load("year9") == [("harbor", None, 3), ("scarce", None, 5)]
    graded_lists.add("year9", "b.txt", b"vast 4\n")
    assert graded_lists.names()["year9"] == 1
    with pytest.raises(InputError, match="levels"):
        graded_lists.add("year9", "c.txt", b"vast\nscarce\n")
    assert load("year9") == [("vast", None, 4)]
    graded_lists.remove("year9")
    with pytest.raises(InputError, match="no graded list 'year9'"):
        graded_lists.remove("year9")
