"""What a student can do, and cannot."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from vocabgen.pilots import kinds
from vocabgen.services import attempts, invigilating, signin, sittings
from vocabgen.store import bank
from vocabgen.store.database import writing


def standing(sitting):
    return invigilating.progress(sitting.id).students


def test_answers_survive_a_reload_and_are_marked_only_after_release(give, phone):
    sitting = give()
    own = phone(sitting, "Student 1")
    assert own.send(own.change(0, "worse")).json["saved"]
    assert own.reload().soup.select_one("[checked]").parent.span.text == "worse"
    own.hand_in("right", "wrong")
    assert "Answers saved: 2 of 3" in own.text
    for state in ("closed", "released", "closed"):
        sittings.set_state(sitting.id, state)
        told = [words in own.reload().text for words in ("1 out of 3", "Because.", "right answer")]
        assert told == [state == "released"] * 3


def test_nothing_sent_depends_on_the_key(make_quiz, give, phone, drawing):
    def transcript(answer):
        secret = f"secret {answer}" * (answer + 1)
        hidden = {"answer": answer, "feedback": secret, "features": {secret: 1}}
        pictures = [drawing(20 * n, f"{secret} {n == answer}") for n in range(1, 5)]
        pictures[answer].strokes.reverse()
        drawn = {"options": [secret + str(n) for n in range(4)], "option_pictures": pictures}
        quiz = make_quiz(
            hidden | {"family": secret}, hidden | drawn | {"picture": drawing(5, secret)}
        )
        sitting = give(quiz=quiz, shuffle_options=False, minutes=0)
        own = phone(sitting, "Student 1")
        sent = [own.response, own.send(own.change(0, "right"), finish=True), own.reload().response]
        text = "".join(response.text for response in sent)
        for private in (
            sitting.link,
            own.proof,
            own.soup.code.text,
            standing(sitting)[0].attempt_id,
        ):
            text = text.replace(private, "")
        return re.sub(r'data-elapsed=".*?"', "", text)

    first = transcript(1)
    assert first.count("data:image/svg") == 5
    assert transcript(0) == first == transcript(3)


def test_options_are_shuffled_but_pinned_ones_stay_last(make_quiz, give, phone):
    options = [f"option {n}" for n in range(26)]
    sitting = give(quiz=make_quiz({"options": options, "pinned": 2}, {"options": ["no", "yes"]}))
    own = phone(sitting, "Student 1")
    shown = own.options(0)
    assert (sorted(shown), shown[-2:]) == (sorted(options), options[-2:])
    assert shown != options
    assert own.reload().options(0) == shown
    own.hand_in("option 17", "yes")
    assert sittings.results(sitting.id).choices.tolist() == [[17, 1]]


def test_the_last_change_wins_however_they_arrive(give, phone, later):
    sitting, rng = give(), random.Random(2)
    own = phone(sitting, "Student 1")
    later(100)
    texts = ["wrong", "right", "worse", "worst"]
    made = [(n % 3, rng.randrange(4), n) for n in range(12)]
    arriving = [own.change(place, texts[choice], seconds) for place, choice, seconds in made] * 2
    rng.shuffle(arriving)
    for change in arriving:
        own.send(change)
    own.hand_in()
    results = sittings.results(sitting.id)
    assert results.choices.tolist() == [[choice for _, choice, _ in made[-3:]]]
    assert results.seconds.tolist() == [[9, 10, 11]]


def test_answers_sent_at_once_are_all_kept(make_quiz, give, phone):
    sitting = give(quiz=make_quiz(*[{}] * 12))
    own = phone(sitting, "Student 1")
    with ThreadPoolExecutor(6) as pool:
        receipts = list(pool.map(own.send, [own.change(place, "right") for place in range(12)]))
    assert all(receipt.json["saved"] for receipt in receipts)
    assert standing(sitting)[0].score == 12


def test_on_postgresql_a_student_waits_for_no_other_writer(give, phone):
    sitting = give()
    with ThreadPoolExecutor(1) as pool, writing() as connection:
        if connection.dialect.name == "sqlite":
            pytest.skip("SQLite has one writer at a time.")
        own = pool.submit(phone, sitting, "Student 1").result(timeout=20)
        assert pool.submit(own.send, own.change(0, "right")).result(timeout=20).json["saved"]


def test_the_server_keeps_the_time(give, phone, later):
    sitting = give()
    own = phone(sitting, "Student 1")
    late = own.change(1, "right")
    later(30 * 60 + 2)
    assert own.send(own.change(0, "right", seconds=1e9)).json["saved"]
    later(20)
    assert own.send(late).json == {"saved": False, "status": "out-of-time", "seconds_left": 0}
    assert "The time is up" in own.reload().text
    assert sittings.results(sitting.id).seconds[0, 0] < 31 * 60
    invigilating.give_time(sitting.id, "student 1", 5)
    assert own.send(late).json["seconds_left"] == pytest.approx(300, abs=30)
    assert standing(sitting)[0].score == 2


@pytest.mark.parametrize("end", ["finished", "closed", "released"])
def test_nothing_changes_once_it_has_ended(give, phone, end):
    sitting = give()
    own = phone(sitting, "Student 1")
    change = own.change(0, "right")
    own.hand_in() if end == "finished" else sittings.set_state(sitting.id, end)
    assert not own.send(change).json["saved"]
    assert standing(sitting)[0].score == 0
    assert ("is closed" in phone(sitting, "Student 2").text) == (end != "finished")


@pytest.mark.parametrize(
    "fault", [{"place": 3}, {"place": -1}, {"option": 4}, {"number": 0}, {"seconds": "x"}, {"a": 1}]
)
def test_a_bad_change_is_refused(give, phone, fault):
    own = phone(give(), "Student 1")
    assert own.send(own.change(0, "right") | fault).status_code == 400


def test_a_name_or_code_never_opens_an_attempt_that_exists(give, make_class, phone):
    group = make_class()
    sitting = give(group, by_name=True)
    own = phone(sitting, group.students[0].code.lower())
    for typed in (group.students[0].code, "1 STUDENT"):
        rival = phone(sitting, typed)
        assert "already started" in rival.text
        assert rival.send(own.change(0, "wrong")).status_code == 409
    rival.proof = own.proof
    assert rival.send(own.change(0, "wrong")).status_code == 409
    assert standing(sitting)[0].answered == 0


def test_a_class_needs_its_codes_unless_names_are_allowed(give, make_class, phone):
    group, other = make_class(), make_class()
    sitting = give(group)
    for typed in ("Student 1", other.students[0].code):
        assert "not on the class list" in phone(sitting, typed).text


def test_a_code_in_two_classes_asks_which(give, make_class, phone):
    groups = [make_class(f"name,code\nStudent {n},7") for n in (1, 2)]
    own = phone(give(*groups), "7")
    assert len(own.soup.select("select option")) == 2
    assert "Not Student 2?" in own.post(who="7", **{"class": groups[1].id}).text


def test_pressing_start_twice_starts_one_attempt(give, phone):
    sitting = give()
    assert phone(sitting, "Student 1").post(who="Student 1").options(0)
    assert len(standing(sitting)) == 1


def test_a_return_code_moves_the_attempt(give, phone):
    sitting = give()
    old = phone(sitting, "Student 1")
    old.send(old.change(0, "right"))
    lapsed = invigilating.issue_return_code(sitting.id, "Student 1")
    new = phone(sitting, invigilating.issue_return_code(sitting.id, "Student 1"))
    assert new.soup.select_one("[checked]").parent.span.text == "right"
    assert old.send(old.change(0, "wrong")).status_code == 409
    sittings.set_state(sitting.id, "closed")
    assert "not one of its return codes" in phone(sitting, lapsed).text


def test_a_shared_computer_keeps_nothing_of_the_last_student(give, phone):
    sitting = give()
    desk = phone(sitting, "Student 1", shared="on")
    stale, first_proof = desk.change(0, "wrong"), desk.proof
    code = desk.hand_in("right").soup.code.text
    assert desk.response.cache_control.no_store
    assert "Student 1" not in desk.reload().text
    desk.post(who="Student 2")
    desk.proof = first_proof
    assert desk.send(stale).status_code == 409
    assert "Student 2" not in desk.reload().post("/leave").text
    sittings.set_state(sitting.id, "released")
    assert "Student 1: 1 out of 3" in desk.post(who=code).text


def test_wrong_codes_are_limited(give, make_class, phone, later, monkeypatch):
    monkeypatch.setattr(attempts, "ADDRESS_FAILURES", 12)
    group = make_class()
    sitting, codes = give(group), [student.code for student in group.students]
    guesser = phone(sitting)
    statuses = [guesser.post(who=f"guess {n}").response.status_code for n in range(11)]
    assert statuses == [400] * 10 + [429]
    assert guesser.post(who=codes[0]).response.status_code == 429
    assert phone(sitting, codes[1]).options(0)
    assert [phone(sitting, "guess").response.status_code for _ in range(3)] == [400, 400, 429]
    later(301)
    assert guesser.post(who=codes[0]).options(0)


def test_consent_comes_before_the_questions_and_the_clock(give, phone):
    sitting = give(consent="<b>A study.</b>")
    agreeing, declining, undecided = (phone(sitting, f"Student {n}") for n in (1, 2, 3))
    assert "<b>A study.</b>" in undecided.text
    assert "Stem" not in undecided.response.text
    assert not undecided.send({"number": 1, "place": 0, "option": 0}).json["saved"]
    agreeing.post("/consent", agreed="yes").hand_in("right")
    declining.post("/consent", agreed="no").hand_in("right")
    results = sittings.results(sitting.id)
    assert [student.label for student in results.students] == ["Student 1"]
    assert results.exclusions == ("1 student did not consent.", "1 student never started.")
    assert [row.score for row in standing(sitting)] == [1, 1, None]


def test_a_kind_can_choose_each_item_from_the_answers(make_quiz, give, phone, monkeypatch):
    def follow(now):
        if len(now.steps) == now.plan.rules.settings["length"]:
            return []
        return [now.form[3 if now.steps[-1].score else 1] if now.steps else now.form[2]]

    monkeypatch.setitem(kinds.KINDS, "branching", kinds.Kind(follow, going_back=False))
    sitting = give(quiz=make_quiz(*[{}] * 4), kind="branching", settings={"length": 2})
    for name, first, second in (("Student 1", "right", "Stem 3"), ("Student 2", "wrong", "Stem 1")):
        own = phone(sitting, name)
        answer, regret = own.change(0, first), own.change(0, "worst")
        own.send(answer)
        own.send(answer, regret)
        assert [stem.text for stem in own.reload().soup.select(".stem")] == [second]
        assert own.send(own.change(1, "right")).json["status"] == "finished"
    assert sittings.results(sitting.id).choices.tolist() == [[-2, -2, 1, 1], [-2, 1, 0, -2]]


def test_an_edit_does_not_reach_a_sitting(make_quiz, give, phone):
    quiz = make_quiz({})
    sitting = give(quiz=quiz)
    with writing() as connection:
        bank.revise(connection, quiz.items[0].model_copy(update={"answer": 0, "stem": "Edited"}))
    assert "Stem 0" in phone(sitting, "Student 1").text


def test_the_teachers_token_opens_nothing_more_of_the_students_app(student_app, give):
    client, headers = student_app.test_client(), {"Authorization": f"Bearer {signin.token()}"}
    sitting = give()
    paths = ["/", "/sittings", "/api/v1/classes", "/static/api.js", "/s/assets/api.js", "/s/%00"]
    for path in [*paths, f"/s/{sitting.id}"]:
        assert client.get(path, headers=headers, follow_redirects=True).status_code == 404
    answer = client.get(f"/s/{sitting.link.lower()}", follow_redirects=True)
    assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
    assert "Your name" in answer.text
