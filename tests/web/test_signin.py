import re

import pytest
from bs4 import BeautifulSoup

from vocabgen.services import signin
from vocabgen.web.student_app import create_student_app

STUDENTS = {
    ("GET", "/s/assets/<name>"),
    ("GET", "/s/<link>"),
    ("POST", "/s/<link>"),
    ("POST", "/s/<link>/consent"),
    ("POST", "/s/<link>/answers"),
    ("POST", "/s/<link>/leave"),
}


def csrf_of(client):
    return BeautifulSoup(client.get("/").text, "html.parser").find("input", {"name": "csrf"})[
        "value"
    ]


def statuses(app, client, methods):
    """What each route answers to a bare call."""
    return {
        (method, rule.rule): client.open(
            re.sub("<.*?>", "icon.svg", re.sub("<int.*?>", "1", rule.rule)),
            method=method,
            buffered=True,
        )
        for rule in app.url_map.iter_rules()
        for method in rule.methods & methods
    }


def test_only_static_files_health_and_the_students_pages_are_open_to_a_stranger(app, stranger):
    answers = statuses(app, stranger, {"GET", "POST", "PUT", "PATCH", "DELETE"})
    admitted = {route for route, answer in answers.items() if answer.status_code != 401}
    assert admitted == {("GET", "/static/<path:filename>"), ("GET", "/health"), *STUDENTS}


def test_a_cookie_alone_changes_nothing(app, teacher):
    answers = statuses(app, teacher, {"POST", "PUT", "PATCH", "DELETE"})
    unchecked = {route for route, answer in answers.items() if answer.status_code != 403}
    assert unchecked == {("POST", "/signin"), *(route for route in STUDENTS if route[0] == "POST")}


def test_the_students_application_has_no_other_route():
    app = create_student_app()
    assert (
        set(statuses(app, app.test_client(), {"GET", "POST", "PUT", "PATCH", "DELETE"})) == STUDENTS
    )


def test_a_page_can_call_the_api_with_its_own_csrf_value(app, teacher, text):
    other = app.test_client()
    other.post("/signin", data={"token": signin.token()})
    for owner, status in ((teacher, 200), (other, 403)):
        headers = {"X-CSRF-Token": csrf_of(owner)}
        answer = teacher.post("/api/v1/inspect", json={"text": text}, headers=headers)
        assert answer.status_code == status


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer é", "Basic {}"])
def test_a_401_says_how_to_get_the_token(stranger, header):
    headers = {"Authorization": header.format(signin.token())}
    answer = stranger.post("/api/v1/generate", json={}, headers=headers)
    assert answer.status_code == 401
    assert answer.headers["WWW-Authenticate"].startswith("Bearer")
    assert "vocabgen token" in answer.json["error"]["message"]


def test_the_link_sets_a_guarded_cookie_and_always_leads_home(stranger):
    answer = stranger.get("/", query_string={"token": signin.token(), "next": "//example.invalid"})
    assert (answer.status_code, answer.location) == (303, "/")
    cookie = stranger.get_cookie("vocabgen_session")
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    assert stranger.get("/").status_code == 200
    with stranger.session_transaction() as session:
        assert signin.token() not in str(dict(session))


def test_a_wrong_link_explains_itself(stranger):
    answer = stranger.get("/?token=wrong")
    assert answer.status_code == 401
    assert "token is wrong" in answer.text
    assert "vocabgen token" in answer.text


def test_following_the_link_again_keeps_open_forms_valid(teacher):
    before = csrf_of(teacher)
    teacher.get("/", query_string={"token": signin.token()})
    assert csrf_of(teacher) == before


def test_a_new_token_ends_sessions_at_once(teacher, script):
    signin.renew_token()
    assert teacher.get("/").status_code == 401
    assert script.get("/openapi.json").status_code == 401


def test_signing_out(teacher):
    teacher.post("/signout", data={"csrf": csrf_of(teacher)})
    assert teacher.get("/").status_code == 401


def test_pages_carry_a_strict_policy(teacher, stranger):
    for answer in (teacher.get("/"), teacher.get("/nowhere"), stranger.get("/")):
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
