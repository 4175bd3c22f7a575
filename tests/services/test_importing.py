import pytest

from tests.pilots.importing import platforms
from tests.pilots.importing.platforms import (
    LAYOUTS,
    WORDS,
    as_csv,
    as_xlsx,
    from_canvas,
    from_forms,
    from_moodle,
    from_paper,
    item,
    quiz_of,
    sit,
)
from vocabgen.errors import ConflictError, InputError
from vocabgen.items import GeneralItem
from vocabgen.services import bank, classes, figural, importing, quizzes, sittings
from vocabgen.services.importing import Wanted


@pytest.fixture(autouse=True, scope="module")
def own_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOCABGEN_HOME", str(tmp_path_factory.mktemp("importing")))
        yield


@pytest.fixture
def quiz():
    return quiz_of()


def preview(rows, *given, **wanted):
    return importing.preview("a.csv", as_csv(rows), Wanted(quizzes=[q.id for q in given], **wanted))


def saved(rows, *given, **wanted):
    wanted = Wanted(quizzes=[quiz.id for quiz in given], **wanted)
    return sittings.results(importing.save("a.csv", as_csv(rows), wanted).sitting)


def chosen(results):
    """The words that each student chose: "" for an omission, and nothing for an unseen item."""
    return [
        sorted(
            c.options[n] if n >= 0 else ""
            for c, n in zip(results.columns, row, strict=True)
            if n > -2
        )
        for row in results.choices.tolist()
    ]


def expected(answers):
    return [sorted(answer for answer in own if answer is not None) for own in answers]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_every_format_comes_back_from_our_own_export(layout, quiz):
    asked = LAYOUTS[layout](quiz)
    answers = sit(asked)
    answers[0][2] = ""
    rows = layout(asked, answers)
    results = saved(rows, quiz)
    assert [column.item.key for column in results.columns] == [question.key for question in asked]
    assert results.scores.tolist() == [
        [answer == question.key for answer, question in zip(own, asked, strict=True)]
        for own in answers
    ]
    assert [student.label for student in results.students] == [f"Student {n}" for n in range(1, 7)]
    if layout is not platforms.moodle_grades:
        assert chosen(results) == expected(answers)
    # The same answers are known again however the file is saved.
    titled = [["Results"], [], *rows]
    for name, data in (("b.xlsx", as_xlsx(titled)), ("b.csv", as_csv(titled, delimiter=";"))):
        assert importing.preview(name, data, Wanted(quizzes=[quiz.id])).duplicate


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_no_format_is_matched_to_another_quiz(layout, quiz):
    asked = LAYOUTS[layout](quiz)
    sums = [
        GeneralItem(
            id=f"sum{n}",
            kind="written",
            stem=f"Sum {n}?",
            options=[*"wxyz"],
            answer=n % 2,
            pinned=4,
        )
        for n in range(9)
    ]
    with pytest.raises(InputError) as caught:
        preview(layout(asked, sit(asked, 12)), quiz_of(sums))
    assert caught.value.code == "no-match"


def test_zipgrade_reads_each_version_as_it_was_printed(quiz):
    first, second = from_paper(quiz, "A"), from_paper(quiz, "B")
    entry = bank.get(quiz.ids[0])
    bank.update(entry.item.id, entry.revision, entry.item.reordered([3, 2, 1, 0]))
    quizzes.change(quiz.id, quizzes.QuizChange(remove=quiz.ids[-1:]))
    answers = sit(first, 3) + sit(second, 3)
    answers[0][1] = "BD"
    rows = (
        platforms.zipgrade(first, answers[:3]) + platforms.zipgrade(second, answers[3:], "B", 4)[1:]
    )
    results = saved(rows, quiz)
    answers[0][1] = ""
    assert chosen(results) == expected(answers)
    assert [student.form for student in results.students] == [*"AAABBB"]
    assert {column.version for column in results.columns} == {1}
    assert "two or more letters" in results.exclusions[0]
    assert "(version B): the file's key is our key in 8 of 8" in results.exclusions[2]


def test_zipgrade_trusts_the_key_over_the_label_and_says_where_it_differs(quiz):
    from_paper(quiz, "A")
    asked = from_paper(quiz, "B")
    answers = sit(asked)
    asked[0] = asked[0]._replace(key=min(set(asked[0].options) - {asked[0].key}))
    results = saved(platforms.zipgrade(asked, answers, "A"), quiz)
    assert chosen(results) == expected(answers)
    assert results.scores[:, 0].sum() == 4
    assert "(version B)" in results.exclusions[0]
    assert f"differ from our key for “{results.columns[0].item.target}”" in results.exclusions[1]


def test_marks_alone_are_said_to_be_unconfirmed_and_need_one_order(quiz):
    asked = from_moodle(quiz, "B")
    rows = platforms.moodle_grades(asked, sit(asked))
    assert "does not confirm" in " ".join(preview(rows, quiz).notes)
    from_moodle(quiz, "A")
    with pytest.raises(InputError, match="say which version"):
        preview(rows, quiz)
    results = saved(rows, quiz, version="B")
    assert [column.item.key for column in results.columns] == [question.key for question in asked]


def test_typed_letters_are_checked_against_the_version_chosen(quiz):
    asked = from_paper(quiz, "B")
    rows = platforms.wide(asked, answers := sit(asked))
    with pytest.raises(InputError, match="not the version that was chosen"):
        preview(rows, quiz, version="A")
    assert chosen(saved(rows, quiz)) == expected(answers)


def test_moodle_keeps_the_first_finished_attempt(quiz):
    asked = from_moodle(quiz)
    rows = platforms.moodle_responses(asked, answers := sit(asked))
    rows[2][:5] = [*rows[1][:4], "9 November 2025  8:15 AM"]
    rows[3][3], rows[3][7] = "In progress", "-"
    rows[4][3] = rows[4][7] = "-"
    rows[5][3] = rows[5][7] = ""
    results = saved(rows, quiz)
    assert chosen(results) == expected([answers[1], answers[5]])
    assert sorted(note.split()[1] for note in results.exclusions) == ["2", "4", "5", "6"]


def test_moodle_in_another_language_with_decimal_commas(quiz):
    asked = from_moodle(quiz)
    rows = [[c.replace(".", ",") for c in r] for r in platforms.moodle_grades(asked, sit(asked))]
    head = "Nachname;Vorname;E-Mail-Adresse;Status;Begonnen;Beendet;Dauer;Bewertung/10,00"
    rows[0] = head.split(";") + [f"F {n} /1,25" for n in range(1, 9)]
    report = preview(rows, quiz)
    assert (len(report.students), report.students[0].label) == (6, "Student 1")
    assert sum(student.right for student in report.students) == 32


def test_moodle_random_questions_are_followed_from_column_to_column(quiz):
    asked = from_moodle(quiz)
    drawn = [[asked[(s + n) % 8] for n in range(3)] for s in range(6)]
    answers = [sit(own)[s] for s, own in enumerate(drawn)]
    files = [platforms.moodle_responses(own, answers) for own in drawn]
    rows = [files[0][0], *(file[s] for s, file in enumerate(files, 1))]
    assert chosen(saved(rows, quiz)) == expected(answers)
    with pytest.raises(InputError, match="No one item has these options"):
        preview([row[:8] + row[9::3] for row in rows], quiz)


def test_canvas_tells_not_shown_from_skipped(quiz):
    asked = from_canvas(quiz)
    answers = sit(asked)
    answers[0][:2] = None, ""
    assert str(saved(platforms.canvas_classic(asked, answers), quiz).scores[0, :2]) == "[nan  0.]"


def test_an_item_on_the_same_word_is_not_taken_for_ours(quiz):
    rival = item("scarce", ["plain", "rare", "sour", "tidy"])
    moved = item("rapid", opening="Floods along several northern rivers surprised many, being so")
    other = quiz_of([rival, moved, quiz.items[1]])
    asked = from_moodle(other)
    report = preview(platforms.moodle_responses(asked, sit(asked, 9)), quiz)
    assert [line.item for line in report.questions] == [None, None, quiz.ids[1]]
    assert len(report.absent) == 7


def test_the_forms_of_a_pilot_share_an_anchor_and_the_rest_is_not_shown():
    items = list(map(item, WORDS))
    forms = quiz_of(items[:5]), quiz_of(items[4:])
    asked = from_forms(forms[0]) + from_forms(forms[1])
    answers = [
        own[:5] + [None] * 4 if s % 2 else [None] * 5 + own[5:] for s, own in enumerate(sit(asked))
    ]
    results = saved(platforms.google(asked, answers), *forms)
    assert (len(results.columns), chosen(results)) == (8, expected(answers))
    assert [student.form for student in results.students] == [*"BABABA"]


def test_a_table_headed_by_ids_spans_the_forms():
    items = list(map(item, WORDS))
    forms = quiz_of(items[:4]), quiz_of(items[4:])
    keys = [each.answer + 1 for each in items]
    rows = [[each.id for each in items], keys[:4] + [""] * 4, [""] * 4 + keys[4:]]
    report = preview(rows, *forms)
    assert [(s.form, s.right, s.shown) for s in report.students] == [("A", 4, 4), ("B", 4, 4)]
    assert {line.how for line in report.questions} == {"item id"}


def test_picture_questions_are_known_by_the_numbers_on_their_stems():
    quiz = quiz_of(figural.make(figural.FiguralRequest(count=4, seed=1)).items)
    asked = from_forms(quiz, "B")
    report = preview(platforms.google(asked, sit(asked)), quiz)
    assert [line.item for line in report.questions] == [
        p.id for p in quizzes.paper(quiz.id, "B").layout
    ]
    assert sum(student.right for student in report.students) == 16


def test_students_are_linked_by_name_or_id(quiz):
    group = classes.import_text("1B", "name,code,score\nStudent 1,K1,500\nSecond,S2,700")
    asked = from_canvas(quiz)
    rows = platforms.canvas_classic(asked, sit(asked, 3))
    report = preview(rows, quiz, classes=[group.name])
    assert [student.linked for student in report.students] == ["Student 1", "Second", None]
    results = saved(rows, quiz, classes=[group.name])
    assert [student.outside_score for student in results.students] == [500, 700, None]


def test_a_second_import_is_noticed(quiz):
    asked = from_forms(quiz)
    rows = platforms.google(asked, sit(asked))
    assert preview(rows[:4], quiz).duplicate is None
    saved(rows[:4], quiz)
    with pytest.raises(ConflictError, match="already in the sitting"):
        saved(rows[:4], quiz)
    assert "same answers from 3 students" in preview(rows, quiz).notes[-1]
    assert len(saved(rows[:4], quiz, again=True).students) == 3
