import io

import pytest
from openpyxl import Workbook

from vocabgen.errors import InputError
from vocabgen.pilots.item_table import read_items

CLEAN = (["LLL", "HLH", "LHH"], [0.5, 0.25, 1.0])


def read(text):
    return read_items("items.csv", text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "item,profile,p\na,LLL,0.5\nb,HLH,.25\nc,LHH,1",
        "Pilot, autumn\n\nItem;Profile;P\na;lll;0,5\n;;\nb; hlh ;0,25\nc;L-H-H;1,00\n",
        'id,item,profile,p\n1,a,LLL,"0,5"\n2,b,HLH,"0,25"\n3,c,LHH,1',
        "Share correct\tProfile\n50%\tLLL\n25,0 %\tHLH\n100%\tLHH",
        "item,profile,% correct\na,LLL,50\nb,HLH,25\nc,LHH,100",
        "item,profile,facility,p\na,LLL,9,5E-01\nb,HLH,9,0.25\nitem,profile,facility,p\nc,LHH,9,1",
        "a,LLL,0.5\nb,HLH,0.25\nc,LHH,1",
    ],
)
def test_a_table_as_people_save_it(text):
    assert read(text) == (*CLEAN, [])


def test_a_workbook_with_a_sheet_of_notes():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["Pilot"], [], [None, "profile", "p"], *zip("abc", *CLEAN, strict=True)]:
        sheet.append(row)
    book.save(file)
    assert read_items("items.xlsx", file.getvalue()) == (*CLEAN, [])


def test_rows_left_out_and_guesses_are_stated():
    table = read("item,profile,p\na,LLL,50\nb,HLH,25\na,LHH,100\nd,LXL,3\ne,LLL,NA\nMean,,44")
    assert table[:2] == CLEAN
    said = " ".join(table.notes)
    for part in ("as percentages", "comes again", "(X): 5.", "no share correct: 6.", "profile: 7."):
        assert part in said


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,LLL,0.5\nb,LLH,0.4\nc,HHH,55", 'Row 4 has "55"'),
        ("a,LLL,50\nb,LLH,40\nc,HHH,0.55", 'Row 4 has "0.55"'),
        ("a,LLL,-0.2", "from 0 to 1"),
        ("a,LLL,150%", "from 0 to 1"),
        ("a,LML,0.5", 'Row 2 has the profile "LML"'),
        ("a,LLL,0,5\nb,LLH,1\nc,HHH,0", "decimal comma"),
        ("a,LLL,0,5\nb,LLH,0,25\nc,HHH,0,75", "decimal comma"),
        ("a,LLL,0.5\na,LLL,0.5", "Row 3 repeats row 2"),
        ("", "no item"),
    ],
)
def test_a_doubtful_row_is_named(rows, cause):
    with pytest.raises(InputError, match=cause):
        read(f"item,profile,p\n{rows}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no columns"), ("a,b\n1,2", "no columns"), ("profile,p,P\nLLL,1,0", "could both be")],
)
def test_doubtful_columns_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
