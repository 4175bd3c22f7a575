"""Forms, results in and out, and a class's marks."""

import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from openpyxl import load_workbook
from sqlalchemy import select

import vocabgen
from vocabgen.errors import InputError
from vocabgen.pilots.results import Column, Results, Student
from vocabgen.services import classes, invigilating, marks, sittings
from vocabgen.store import bank
from vocabgen.store.database import reading, writing
from vocabgen.store.tables import whole_schema


def test_forms_are_assigned_or_dealt_and_share_columns(make_quiz, make_class, phone):
    first, anchor, last = make_quiz().ids
    group = make_class("name,score\n" + "\n".join(f"Student {n},{100 * n}" for n in range(6)))
    assigned = {student.id: "A" for student in group.students[2:4]}
    forms = {"A": [first, anchor], "B": [anchor, last]}
    sitting = sittings.create("Pilot", forms, [group.name], assignment=assigned)
    phones = [phone(sitting, student.code) for student in group.students[:5]]
    for own in phones[:4]:
        own.hand_in("right")
    results = sittings.results(sitting.id)
    assert [student.form for student in results.students] == ["B", "B", "A", "A"]
    assert results.students[1] == Student("Student 1", "B", group.name, 100)
    assert [column.item.id for column in results.columns] == [first, anchor, last]
    assert results.choices[1:3].tolist() == [[-2, 1, -1], [1, -1, -2]]
    np.testing.assert_equal(results.scores[1:3], [[np.nan, 1, 0], [1, 0, np.nan]])
    assert results.exclusions == ("1 student had not yet finished.", "1 student never started.")
    sittings.set_state(sitting.id, "closed")
    assert len(sittings.results(sitting.id).students) == 5


def test_students_who_come_at_once_are_dealt_evenly(make_quiz, phone):
    sitting = sittings.give_quizzes([make_quiz().id for _ in range(3)])
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: phone(sitting, f"Student {n % 9}"), range(12)))
    rows = invigilating.progress(sitting.id).students
    assert Counter(row.form for row in rows) == {"A": 3, "B": 3, "C": 3}


def test_a_bad_sitting_is_refused(make_quiz, make_class):
    ids, group = make_quiz().ids, make_class()
    for forms, assignment, cause in (
        ({}, {}, "at least one"),
        ({"A": ["nowhere"]}, {}, "no item"),
        ({"A": ids}, {group.students[0].id: "B"}, "these forms"),
        ({"A": ids}, {"stranger": "A"}, "these classes"),
    ):
        with pytest.raises(InputError, match=cause):
            sittings.create("Pilot", forms, [group.id], assignment=assignment)


@pytest.mark.parametrize("score_only", [False, True])
def test_recorded_results_come_back_as_they_went_in(make_quiz, score_only):
    rng, item = np.random.default_rng(3), make_quiz({}).items[0]
    choices = rng.integers(-2, 4, (30, 3)).astype(np.int16)
    columns = [Column("Q1"), Column("Q2", ("a", "b", "c", "d"), 1), Column("Q3", (), 1, item, 7)]
    given = Results(
        "On paper",
        [Student(f"Student {n % 28}", "AB"[n % 2], "Elsewhere", n * 1.5) for n in range(30)],
        columns,
        np.where(choices == -2, np.nan, choices == 1),
        None if score_only else choices,
        None if score_only else np.where(choices < 0, np.nan, rng.random((30, 3))),
        exclusions=("1 row was empty.",),
    )
    id = sittings.record(given)
    np.testing.assert_equal(vars(sittings.results(id)), vars(given))
    with pytest.raises(InputError, match="no link"):
        sittings.set_state(id, "open")


def test_recorded_rows_join_the_roster_unless_simulated(make_class, teacher):
    group = make_class()
    labels = ["1, student", group.students[1].code, "Student 3", "student 3", "Student 9"]
    given = Results("Paper", list(map(Student, labels)), [Column("Q1")], np.ones((5, 1)))
    real = sittings.record(given, [group.id])
    assert [s.outside_score for s in sittings.results(real).students] == [500, 700, *[None] * 3]
    made_up = sittings.record(replace(given, simulated=True), [group.id])
    book = marks.mark_book(group.id)
    assert [sitting.id for sitting in book.sittings] == [real]
    assert [row.mean_percent for row in book.students] == [100, 100, None]
    assert sittings.results(made_up).simulated
    attempt = invigilating.progress(made_up).students[0].attempt_id
    for path in ("", f"/{made_up}", f"/{made_up}/attempts/{attempt}"):
        assert "Simulated" in teacher.get(f"/sittings{path}").text
    assert "Simulated" not in teacher.get(f"/sittings/{real}").text


def test_marks_and_most_missed_words_across_weeks(make_class, phone, text):
    items = vocabgen.generate(text=text, words=["scarce", "obstacle"], seed=1).items
    with writing() as connection:
        bank.add(connection, items)
    (scarce, obstacle), group, other = items, make_class(), make_class()
    for keys in ([True, False], [False, False]):
        sitting = sittings.create("Week", {"A": [scarce.id, obstacle.id]}, [group.id, other.id])
        for student, right in zip(group.students, keys, strict=False):
            own = phone(sitting, student.code)
            own.hand_in(scarce.key if right else scarce.distractors[0], obstacle.key)
        phone(sitting, other.students[0].code).hand_in(scarce.key, obstacle.distractors[0])
    book = marks.mark_book(group.name)
    assert [sitting.mean_percent for sitting in book.sittings] == [75, 50]
    assert [row.mean_percent for row in book.students] == [75, 50, None]
    assert book.most_missed == [marks.Missed(word="scarce", wrong=3, answered=4, sittings=2)]


def test_spreadsheet_cells_stay_text(make_class, give, phone):
    group = make_class("name\tcode\n=SUM(A1)\t007")
    sitting = give(group)
    phone(sitting, "007").hand_in("right", "right")
    own, whole = (
        load_workbook(io.BytesIO(sheet.content)).active
        for sheet in (marks.sitting_sheet(sitting.id), marks.class_sheet(group.id))
    )
    assert [cell.value for cell in own[2]][3:8] == ["Finished", 2, 3, 66.7, 2]
    assert [cell.value for cell in whole[2]] == ["=SUM(A1)", "007", None, 66.7, 66.7]
    assert own["A2"].data_type == whole["A2"].data_type == "s"
    assert b'\n"\'=SUM(A1)",' in marks.sitting_sheet(sitting.id, "csv").content


def test_importing_again_updates_and_keeps_codes(make_class):
    group = make_class()
    again = classes.import_text(group.name, "name;toeic\nstudent 3;612,5\nStudent 1;\nStudent 4;")
    assert (again.added, again.updated) == (1, 1)
    assert [s.code for s in again.students[:3]] == [s.code for s in group.students]
    assert [s.outside_score for s in again.students] == [500, 700, 612.5, None]
    coded = classes.import_text(group.name, "name,code\nStudent 1,11\nStudent 2,12")
    assert (coded.added, [s.code for s in coded.students[:2]]) == (0, ["11", "12"])
    assert "could guess" in coded.notes[0]


def test_codes_that_moved_never_give_one_student_anothers_marks(make_class):
    group = make_class("name,code\nStudent 1,11\nStudent 2,12")
    swapped = classes.import_text(group.name, "name,code\nStudent 1,12\nStudent 2,11")
    assert [(s.id, s.name, s.code) for s in swapped.students] == [
        (group.students[0].id, "Student 1", "12"),
        (group.students[1].id, "Student 2", "11"),
    ]
    with pytest.raises(InputError, match="which Student 2 has"):
        classes.import_text(group.name, "name,code\nStudent 3,11")


def test_deleting_a_student_leaves_no_trace_in_any_table(make_class, give, phone):
    group = make_class("Student 77\nStudent 78")
    sitting = give(group)
    for student in group.students:
        phone(sitting, student.code).hand_in("right")
    classes.remove_student(group.name, "Student 77")
    with reading() as connection:
        dump = str([connection.execute(select(t)).all() for t in whole_schema().sorted_tables])
    gone, kept = group.students
    assert [value in dump for value in (gone.name, gone.id, gone.code)] == [False] * 3
    assert [student.label for student in sittings.results(sitting.id).students] == [kept.name]
