import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.pilots.importing import platforms
from tests.pilots.importing.platforms import KEYS, WORDS, Asked, as_csv, as_xlsx, sit
from vocabgen.analysis.responses import NOT_SHOWN, OMITTED
from vocabgen.errors import InputError, LimitError
from vocabgen.pilots.importing import grid, read_responses

CLEAN = "Q1,Q2,Q3\nA,B,D\nB,B,\nA,NA,C\nA,C,D\n"
KEY = "item,key\nQ1,A\nQ2,B\nQ3,D\n"
SCORES = [[1, 1, 1], [0, 1, 0], [1, np.nan, 0], [1, 0, 1]]


def read(text, key=None, blank=None):
    data = text if isinstance(text, bytes) else text.encode()
    return read_responses("a.csv", data, key and ("key.csv", key.encode()), blank)


def refusal(*arguments):
    with pytest.raises(InputError) as caught:
        read(*arguments)
    return f"{caught.value.code}: {caught.value.message}"


def test_a_blank_is_omitted_and_na_is_not_shown():
    results = read(CLEAN, KEY)
    assert_array_equal(results.scores, SCORES)
    assert results.choices[1:3].tolist() == [[1, 1, OMITTED], [0, NOT_SHOWN, 2]]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "Week 1, class 2\n\n" + CLEAN.replace("\n", "\r\n,,\r\n"),
        "Q1,Q2,Q3\na, b ,d\nb,b,-\na,NA,c\na,c,d\n",
        "Q1;Q2;Q3\n1,0;2,0;4,0\n2,0;2,0;\n1,0;NA;3,0\n1,0;3,0;4,0\n",
        CLEAN + "Average,,\n",
        ",Q1,Q2,Q3\n1,A,B,D\n2,B,B,\n3,A,NA,C\n4,A,C,D\n",
        "ID,Q1,Q2,Q3,Total\n1,A,B,D,3\n2,B,B,,1\n3,A,NA,C,1\n4,A,C,D,2\n5,,,,\nMean,,,,2\n",
        "Person,Item,Answer\n1,Q1,A\n1,Q2,B\n1,Q3,D\n2,Q3,\n2,Q2,B\n2,Q1,B\n3,Q1,A\n3,Q3,C\n"
        "4,Q1,A\n4,Q2,C\n4,Q3,D\n4,Q3,A\n",
    ],
)
def test_files_as_people_save_them_give_the_clean_result(text):
    assert_array_equal(read(text, KEY).scores, SCORES)


@pytest.mark.parametrize(
    "key", ["Keys\nItem;Key\nq3;d\nq1;a\nq2;b", "Q1,Q2,Q3\nA,B,D", "1,1\n2,2\n3,4"]
)
def test_key_files_in_other_shapes(key):
    assert_array_equal(read(CLEAN, key).scores, SCORES)


def test_a_key_row_and_excel_numbers():
    rows = [["id", 1, 2], ["Key", 2.0, 1.0], [7.0, 2.0, 3.0], [8.0, 1.0, 1.0]]
    results = read_responses("a.xlsx", as_xlsx(rows))
    assert results.scores.tolist() == [[1, 0], [0, 1]]
    assert [student.label for student in results.students] == ["7", "8"]


def test_an_option_that_nobody_chose_keeps_its_place():
    results = read("Q1\n" + "\n".join("ABDD" * 3), "item,key\nQ1,D")
    assert (results.columns[0].options, results.columns[0].answer) == (tuple("ABCD"), 3)
    assert np.bincount(results.choices[:, 0]).tolist() == [3, 3, 0, 6]
    assert len(read("Q1\n1\n2", "item,key,n_options\nQ1,1,5").columns[0].options) == 5


def test_words_as_answers_may_look_like_labels():
    text = "class,total\nright,average\ngroup,sum\nGroup,sum\ngroup,sum\ngroup,sum\nright,sum\n"
    results = read(text, "item,key\nclass,group\ntotal,sum")
    assert results.scores.sum(axis=0).tolist() == [4, 5]
    assert results.columns[0].options == ("group", "right")


def test_columns_about_students_are_not_items():
    results = read(
        "Student ID;Name;Group;Form;Gender;TOEIC;Q1;Q2;Richtig;Score\n"
        "11;Student 1;0;1;1;495,5;1;1;2;1\n12;Student 2;1;1;0;;0;1;1;0\n"
    )
    assert [column.name for column in results.columns] == ["Q1", "Q2"]
    first = results.students[0]
    assert (first.label, first.class_name, first.form) == ("Student 1", "0", "1")
    assert [student.outside_score for student in results.students] == [495.5, None]


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        (CLEAN, None, "no-key"),
        (CLEAN, "item,key\nx,A", "names none of the items"),
        (CLEAN, KEY + "Q1,B", "two keys"),
        ("Q1,Q2\n0,3\n2,1\n3,2", "item,key\nQ1,0\nQ2,1", "counting from 1"),
        ("Q1,Q2\nrare,buy\nwarm,buy", "item,key\nQ1,A\nQ2,B", "its answers are words"),
        ("Q1,Q2,shoe\n0,1,41\n1,1,38", None, "“shoe” has “41” in row 2"),
        ("Q1,Q2,Q3,Q4,girl\n0,1,1,1,0\n1,1,0,0,1", None, "whether the column “girl”"),
        ("scarce,code,rapid" + "\n0,1,1\n1,0,1" * 3, None, "whether the column “code”"),
        ("Q1,Q1\n0,1\n1,0", None, "Two columns"),
        ("Q1,Q2,Q3\n0,1,1\n1,0,1,1", None, "Row 3 of a.csv has more cells"),
        ("Q1,Q2\n", None, "no-students"),
        ("", None, "empty-file"),
        ("item,score\nQ1,1", None, "does not say whose"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, key, cause):
    assert cause in refusal(text, key)


def test_slips_and_repeats_are_stated_without_names():
    results = read("name,Q1,Q2,Q3\nStudent 1,A,X,BD\nStudent 2,B,C,D\nstudent 1,A,B,D\n", KEY)
    assert results.choices[0].tolist() == [0, NOT_SHOWN, OMITTED]
    said = " ".join(results.exclusions)
    assert "Row 4 was left out" in said
    assert "“X” in row 2 under “Q2”" in said
    assert "two or more letters" in said
    assert "Student" not in said


def with_blanks(blank, seed=0):
    scores = np.random.default_rng(seed).integers(2, size=blank.shape).astype(str)
    return as_csv([[f"Q{n}" for n in range(blank.shape[1])], *np.where(blank, "", scores)])


@pytest.mark.parametrize("students", [6, 30, 300])
@pytest.mark.parametrize("design", ["two forms", "anchors", "short form", "extra block", "sample"])
def test_blanks_that_look_like_forms_are_never_silently_wrong(design, students):
    random = np.random.default_rng(students)
    place, form = np.arange(30), np.arange(students)[:, None] % 2 == 0
    blank = {
        "two forms": np.where(form, place >= 18, place < 13),
        "anchors": np.where(form, place % 15 == 1, place % 15 == 2) | (form & (place == 7)),
        "short form": form & (place >= 22),
        "extra block": form & (abs(place - 10) < 3),
        "sample": random.random((students, 30)) < 0.6,
    }[design] | (random.random((students, 30)) < 0.02 * (students > 6))
    data = with_blanks(blank)
    assert "--blank wrong" in refusal(data)
    assert_array_equal(np.isnan(read(data, None, "missing").scores), blank)
    assert not read(data, None, "wrong").scores[blank].any()


@pytest.mark.parametrize("seed", range(20))
def test_scattered_omissions_and_unreached_ends_pass_unasked(seed):
    random = np.random.default_rng(seed)
    students = random.choice([12, 25, 200])
    blank = random.random((students, 30)) < random.beta(1, 15, (students, 1))
    slow = random.random((students, 1)) < 0.25
    blank |= slow & (np.arange(30) >= random.integers(15, 30, (students, 1)))
    assert not read(with_blanks(blank)).scores[blank].any()


def test_a_form_column_shows_even_one_item_not_shown():
    assert "unclear-blanks" in refusal("form,Q1,Q2,Q3\nA,1,0,\nA,0,1,\nB,1,1,0\nB,0,1,1")


@pytest.mark.parametrize(
    "layout",
    [
        "moodle_responses",
        "moodle_grades",
        "canvas_classic",
        "canvas_new",
        "google",
        "microsoft",
        "zipgrade",
        "long",
    ],
)
def test_platform_files_are_scored_by_their_own_marks(layout):
    asked = [Asked(f"What is {w}?", options, options[KEYS[w]]) for w, options in WORDS.items()]
    answers = sit(asked)
    results = read(as_csv(getattr(platforms, layout)(asked, answers)))
    assert_array_equal(results.scores, np.array(answers) == [question.key for question in asked])
    assert [student.label for student in results.students] == [f"Student {n}" for n in range(1, 7)]
    assert (results.seconds is not None) == (layout == "long")


def test_a_row_of_totals_does_not_set_the_full_mark():
    asked = [Asked("What is scarce?", WORDS["scarce"], "rare")]
    rows = [*platforms.microsoft(asked, sit(asked)), ["Total", *[""] * 9, 4]]
    assert read(as_csv(rows)).scores.sum() == 4


def test_items_may_be_named_after_an_exam():
    assert read("TOEIC_1,TOEIC_2,TOEIC 2024\n1,0,500\n0,1,600").scores.tolist() == [[1, 0], [0, 1]]


def test_limits(monkeypatch):
    with pytest.raises(LimitError, match="5,000 items"):
        read(as_csv([[f"Q{n}" for n in range(5001)], [1] * 5001]))
    monkeypatch.setattr(grid, "LIMITS", grid.LIMITS._replace(cells=10))
    with pytest.raises(LimitError, match="10 cells"):
        read(CLEAN, KEY)
