import io

import pytest

from tests.pilots.importing.platforms import Asked, as_csv, from_forms, google, quiz_of, sit
from vocabgen.services import classes, invigilating, sittings

pytestmark = pytest.mark.usefixtures("fresh_home")


def test_the_api_previews_and_saves(script):
    quiz = quiz_of()
    asked = from_forms(quiz)

    def send(**fields):
        file = (io.BytesIO(as_csv(google(asked, sit(asked)))), "form.csv")
        data = {"file": file, "quizzes": f"{quiz.id},{quiz.id}", **fields}
        return script.post("/api/v1/results/imports", data=data)

    assert (send(dry_run="true").json["format"], invigilating.listing()) == ("Google Forms", [])
    assert sittings.results(send().json["sitting"]).scores.shape == (6, 8)
    assert send().status_code == 409
    for wrong in ({"quizzes": "x"}, {"quizzes": ""}, {"quizzes": "9" * 30}, {"blank": "maybe"}):
        assert send(**wrong).status_code == 400


def test_a_teacher_uploads_once_answers_a_question_and_saves(
    tab, address, assert_accessible, complaints
):
    asked = [
        *from_forms(quiz_of()),
        Asked("<script>Ready?</script>", ["yes", "no", "so", "eh"], "yes"),
    ]
    classes.import_text("Class 1A", "Student 1\nStudent 2")
    answers = [[""] * 3 + own[3:] if s % 2 else own for s, own in enumerate(sit(asked))]
    file = {"name": "form.csv", "mimeType": "text/csv", "buffer": as_csv(google(asked, answers))}
    tab.goto(f"{address}sittings/import")
    assert_accessible(tab)
    tab.get_by_label("File of results").set_input_files(file)
    tab.get_by_label("Week 1").check()
    tab.get_by_label("Class 1A").check()
    tab.get_by_role("button", name="Check the file").click()
    assert tab.get_by_role("alert").inner_text().endswith("or a question not shown.")
    assert "400" in complaints.pop()
    tab.get_by_label("An empty cell means").select_option("missing")
    tab.get_by_role("button", name="Check the file").click()
    tab.get_by_text("Students", exact=True).click()
    shown = tab.locator(".preview").inner_text()
    for said in ("8 of 9 questions matched", "2 on a class list", "<script>Ready?"):
        assert said in shown
    assert_accessible(tab)
    assert invigilating.listing() == []
    tab.get_by_role("button", name="Save these results").click()
    tab.get_by_text("Saved the results of 6 students.").wait_for()
    results = sittings.results(tab.url.rpartition("/")[2])
    assert (results.scores >= 0).sum(axis=1).tolist() == [8, 5] * 3
    assert results.students[0].class_name == "Class 1A"
