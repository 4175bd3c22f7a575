import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocabgen.errors import InputError
from vocabgen.wordlists import read_graded


def graded(text):
    return read_graded("list.csv", text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "word,level\nhouse,1\nharbour,3\nscarce,5\nlook up,8",
        "House;1\r\nHarbour;3,0\r\n\r\nScarce;5\r\nLook up;12",
        "Our list\nMay\n\nCEFR\tHeadword\nA1\thouse\nb1\tharbor\nB2+\tscarce\nC2\tlook up",
        "house 1\nharbour 3\nscarce 5\nlook up 8",
        "Our list\nhouse - A1\nharbour - B1\nscarce: B2\nlook sth up (C2)",
        "1000 house\n2001 harbour\n5000 scarce\n8000 look up",
        'Rank,Word\n150,house\n"2,500",harbour\n"4,001",scarce\n"7,999",look up',
        "順位,単語,意味\n150,house,家\n2500,harbour,港\n4001,scarce,乏しい\n7999,look up,調べる",
        "rank,word\n1.5E+02,house\n2.5E+03,harbour\n4.001E+03,scarce\n7.999E+03,look up",
        "1,150,house\n3,2500,harbour\n5,4001,scarce\n8,7999,look up",
        "1,house,1\n2,harbour,3\n3,scarce,5\n4,look up,8",
        "unit,word,band\n2,house,1k\n2,harbour,3k\n7,scarce,5k\n7,look up,25k\n7,vast,",
        "house|Level 1\nharbour|Level 3\nscarce|Level 5\nlook up|Level 8\nhouse|Level 4",
        "word,level\nhouse,1\nharbour,3\nword,level\nscarce,5\nlook up,8",
    ],
)
def test_layouts(text):
    assert graded(text) == [
        ("house", None, 1),
        ("harbor", None, 3),
        ("scarce", None, 5),
        ("look up", None, 8),
    ]


def test_parts_of_speech_and_variants():
    text = "headword,pos,cefr\nmine,pronoun,A1\nmine,noun,B1\nairplane/aeroplane/plane,noun,A2"
    assert graded(text) == [("mine", "n", 3), ("airplane", "n", 2), ("plane", "n", 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a column"),
        ("scarce\nvast", "needs a column"),
        ("word,frequency\nhouse,900\nvast,40", "needs a column"),
        ("word,level\nhouse,1\nvast,hard\nscarce,4", 'Row 3 of list.csv has the level "hard"'),
        ("word,level\nvast,hard\nhouse,1\nscarce,4", "Row 2"),
        ("word,level\nhouse,1\nvast,2.5\nscarce,4", '"2.5"'),
        ("house,2,1\nvast,2,3\nscarce,1,4", "could each hold the levels"),
        ("\n".join(f"house,{count}" for count in range(900, 0, -90)), "frequencies"),
    ],
)
def test_bad_lists(text, message):
    with pytest.raises(InputError, match=message):
        graded(text)


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 8000), st.sampled_from(",;\t| "))
def test_ranks_fall_into_bands_of_a_thousand(rank, separator):
    ((_, _, level),) = graded(f"rank{separator}word\n{rank}{separator}scarce")
    assert (level - 1) * 1000 < rank <= level * 1000


def test_a_row_of_totals_is_no_word_and_makes_no_ranks():
    rows = "word,level\nhouse,8\nharbour,8\nscarce,8\nrapid,8\nobstacle,7\nabandon,5\n"
    assert graded(f"{rows}Total,44") == graded(rows)
    assert graded(f"{rows}total,2")[-1] == ("total", None, 2)


def test_one_slip_does_not_turn_levels_into_ranks():
    with pytest.raises(InputError, match=r'Row 4 .* "44"'):
        graded("word,level\nhouse,1\nwater,1\nscarce,44\nrapid,3")


def test_colour_codes_and_padding_are_no_part_of_a_word():
    assert graded("\x1b[32mhouse\x1b[0m,1\nscarce\0,4") == [("house", None, 1), ("scarce", None, 4)]
