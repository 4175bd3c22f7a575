import csv
import io
import random

import pytest
from openpyxl import Workbook

from vocabgen.errors import InputError
from vocabgen.pilots.codes import code_key, name_key
from vocabgen.pilots.rosters import Entry, read_roster, split_roster

CLEAN = [Entry("Student 1", "007", 512.5), Entry("Student 2", "B12"), Entry("Student 3", "C9", 700)]


@pytest.mark.parametrize(
    "text",
    [
        "name,code,score\nStudent 1,007,512.5\nStudent 2,B12,\nStudent 3,C9,700",
        "Class 2B\n\nNo.;Name;Student ID;TOEIC (L&R)\n1;Student 1;007;512,5\n;;;\n"
        "2;Student 2;B12;n/a\n3;Student 3;C9;700\n;Average;;606,25",
        "Students\nFirst name\tSurname\tEmail\tID number\tOutside score\n"
        "Student\t1\t\t'007\t512.5\nStudent\t2\t\tB12\t-\nStudent\t3\t\tC9\t700",
        "学籍番号,氏名,得点\n００７,Student　1,512.5\nB12,Student 2,\nC9,Student 3,700",
        "Student 1\t007\t512,5\nStudent 2\tB12\t\nStudent 3\tC9\t700",
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_one(text):
    assert split_roster(text).entries == CLEAN
    assert read_roster("class.csv", text.encode("utf-16")).entries == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "Student 1\nStudent 2\n\n Student  3 ",
        "1. Student 1\n2. Student 2\n3. Student 3",
        "Student 1, Student 2, Student 3",
        "Name\n- Student 1\n- Student 2\n- Student 3",
        "1\tStudent 1\n2\tStudent 2\n3\tStudent 3",
    ],
)
def test_pasted_names(text):
    assert split_roster(text).entries == [Entry(f"Student {n}") for n in (1, 2, 3)]


def test_a_name_with_a_comma_is_one_student():
    assert [e.name for e in split_roster("One, Student\nTwo, Student").entries] == [
        "One Student",
        "Two Student",
    ]


def test_a_workbook_is_read_from_the_sheet_that_has_a_header():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Notes for the term"])
    sheet = book.create_sheet()
    for row in [("Name", "Code", "TOEIC"), *CLEAN]:
        sheet.append(row)
    book.save(file)
    roster = read_roster("class.xlsx", file.getvalue())
    assert roster.entries == CLEAN
    assert "Only number 2" in roster.notes[0]


def test_repeats_count_once_and_namesakes_twice():
    roster = split_roster(
        "name,code\nStudent 1,\nstudent 1,\nStudent 2,A1\nStudent 2,A2\nStudent 2,a1"
    )
    assert [entry[:2] for entry in roster.entries] == [
        ("Student 1", None),
        ("Student 2", "A1"),
        ("Student 2", "A2"),
    ]
    assert len(roster.notes) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no names"),
        ("name;code", "no names"),
        ("name,code\nStudent 1,A\nStudent 2,a", "Rows 2 and 3"),
        ("name;score\nStudent 1;good", '"good" in row 2'),
        ("name;score\nStudent 1;inf", "not a number"),
        ("name;score\nStudent 1;1,234", "two ways"),
        ("name,score\nStudent 1,7,5", "more cells"),
        ("Student 1,7,5\nStudent 2,8,5", "Add a first row"),
        ("x" * 101, "over 100"),
        pytest.param("\n".join(f"Student {n}" for n in range(5001)), "5,000", id="long"),
    ],
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        split_roster(text)


def test_any_order_of_columns_and_any_separator_reads_back():
    rng = random.Random(1)
    for _ in range(60):
        entries = [
            Entry(f"Student, {n}", f"K{n}", rng.choice([None, rng.randrange(9900) / 10]))
            for n in range(rng.randint(1, 8))
        ]
        order, mark, file = rng.sample(range(3), 3), rng.choice(".,"), io.StringIO()
        rows = [(*e[:2], "" if e[2] is None else str(e[2]).replace(".", mark)) for e in entries]
        csv.writer(file, delimiter=rng.choice(",;\t")).writerows(
            [row[place] for place in order] for row in [("Name", "Code", "Score"), *rows]
        )
        assert split_roster(file.getvalue()).entries == entries


def test_typed_names_and_codes_are_compared_kindly():
    assert name_key("Élève, Un") == name_key(" un  ELEVE ") != name_key("Élève Deux")
    assert name_key("学生　一") == name_key("学生一")
    assert code_key("ｋ7m-2q x") == "K7M2QX"
