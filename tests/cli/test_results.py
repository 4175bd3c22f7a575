from tests.pilots.importing.platforms import as_csv, from_forms, google, quiz_of, sit
from vocabgen.services import invigilating, sittings


def test_a_dry_run_saves_nothing_and_a_second_import_is_refused(run, fresh_home, tmp_path):
    quiz = quiz_of()
    asked = from_forms(quiz)
    (tmp_path / "form.csv").write_bytes(as_csv(google(asked, sit(asked))))
    command = ("results", "import", "form.csv", "--quiz", str(quiz.id))
    assert "Questions matched: 8 of 8" in run(*command, "--dry-run").out
    assert invigilating.listing() == []
    report = run(*command, "--title", "Monday", "--version", "own", "--format", "json").json
    results = sittings.results(report["sitting"])
    assert (results.title, results.scores.sum()) == ("Monday", 32)
    assert run(*command).refused("--again")
    assert run(*command, "--class", "Nobody").refused("Nobody")
