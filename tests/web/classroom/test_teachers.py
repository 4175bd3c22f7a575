"""The teacher's API and forms, and the listener for students."""

import io
import socket

import ifaddr
import pytest
import requests

from vocabgen.services import classes, links, sittings
from vocabgen.web import network, server


def test_a_term_through_the_api(script, make_quiz, phone):
    def call(method, path, **sent):
        answer = script.open(f"/api/v1{path}", method=method, **sent)
        assert answer.status_code == 200, answer.text
        return answer.json

    upload = {"name": "2B", "file": (io.BytesIO(b"Student 1\nStudent 2"), "2b.txt")}
    group = call("POST", "/classes/uploads", data=upload)
    own = f"/classes/{group['id']}"
    details = {"name": "Student 5", "code": "five", "outside_score": 640}
    call("PUT", f"{own}/students/{group['students'][0]['id']}", json=details)
    made = call("POST", "/sittings", json={"quizzes": [make_quiz().id], "classes": ["2B"]})
    path = f"/sittings/{made['id']}"
    assert call("GET", f"{path}/link")["url"] == f"http://localhost/s/{made['link']}"
    phone(sittings.get(made["id"]), "FIVE").hand_in("right")
    progress = call("GET", path)
    assert progress["counts"] == {"finished": 1, "not-started": 1}
    attempt = f"{path}/attempts/{progress['students'][0]['attempt_id']}"
    assert call("GET", f"{own}/marks")["students"][0]["marks"] == [{"score": 1, "out_of": 3}]
    assert [given["chosen"] for given in call("GET", attempt)] == ["right", None, None]
    assert call("POST", f"{attempt}/time", json={"minutes": 5})["counts"]["working"] == 1
    assert len(call("POST", f"{attempt}/return-code")["code"]) == 10
    assert call("PATCH", path, json={"state": "released"})["state"] == "released"
    assert script.get(f"/api/v1{path}/export").data.startswith(b"PK")
    assert call("DELETE", attempt)["counts"] == {"not-started": 2}
    assert call("POST", f"{own}/codes")["students"][0]["code"] != "five"
    call("DELETE", path)
    call("DELETE", own)
    assert {script.get(f"/api/v1{gone}").status_code for gone in (path, own)} == {404}


def test_a_mistake_in_a_form_keeps_what_was_typed(script, make_quiz):
    form = {"quiz": make_quiz().id, "minutes": "ten", "consent": "A <study>"}
    answer = script.post("/sittings/new", data=form)
    assert answer.status_code == 400
    assert "whole minutes" in answer.text
    assert "A &lt;study&gt;" in answer.text
    answer = script.post("/classes", data={"name": "3C", "students": "name;score\nStudent 1;high"})
    assert "not a number" in answer.text
    assert "Student 1;high" in answer.text
    assert "3C" not in [group.name for group in classes.listing()]


def test_names_stay_text_on_every_page(script, make_class, give, phone):
    group = make_class("<script>x</script>")
    sitting = give(group)
    pages = [phone(sitting, group.students[0].code).response]
    own = f"/classes/{group.id}"
    for path in (own, f"{own}/codes", f"{own}/students/{group.students[0].id}"):
        pages.append(script.get(path))
    for page in [*pages, script.get(f"/sittings/{sitting.id}/progress")]:
        assert "&lt;script&gt;x" in page.text
        assert "<script>x" not in page.text


def test_the_page_says_whether_students_can_reach_the_link(script, give):
    sitting = give()
    assert "cannot reach" in script.get(f"/sittings/{sitting.id}").text
    for url, status in (("javascript:x", 400), ("https://a.test/x", 400), ("https://A.test/", 200)):
        assert script.put("/api/v1/sittings/public-url", json={"url": url}).status_code == status
    page = script.get(f"/sittings/{sitting.id}").text
    assert "cannot reach" not in page
    assert links.qr_code(f"https://a.test/s/{sitting.link}")[-200:] in page
    assert "Secure" in script.get(f"http://a.test/s/{sitting.link}").headers["Set-Cookie"]
    links.set_public_url("")


def test_a_classroom_network_comes_before_a_containers(monkeypatch):
    named = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.urls_of("0.0.0.0", 80) == ["http://192.168.1.5:80", "http://172.17.0.1:80"]


def test_the_button_opens_only_the_students_pages_and_closes_them(app, script, give):
    sitting, web = give(), requests.Session()
    web.trust_env = False
    with server.listen("127.0.0.1", 0) as teachers:
        door = app.extensions["door"] = server.StudentDoor(teachers, host="127.0.0.1")
        door.reopen()
        assert "Open to the local network" in script.get(f"/sittings/{sitting.id}").text
        script.post(f"/sittings/{sitting.id}", data={"action": "open-network"})
        [url] = door.urls
        try:
            assert f"{url}/s/{sitting.link}" in script.get(f"/sittings/{sitting.id}").text
            assert links.last_door() == (int(url.rpartition(":")[2]), True)
            # More idle browsers than waitress takes by default.
            idle = [
                socket.create_connection(("127.0.0.1", links.last_door()[0])) for _ in range(120)
            ]
            assert web.get(f"{url}/s/{sitting.link}", timeout=8).status_code == 200
            assert web.get(f"{url}/sittings").status_code == 404
        finally:
            closed = script.put("/api/v1/sittings/network", json={"open": False})
        assert closed.json["network_open"] is False
        assert [connection.recv(1) for connection in idle] == [b""] * 120
        with pytest.raises(requests.ConnectionError):
            web.get(f"{url}/s/{sitting.link}")
        for connection in idle:
            connection.close()

        links.note_door(links.last_door()[0], is_open=True)
        restarted = server.StudentDoor(teachers, host="127.0.0.1")
        restarted.reopen()
        assert restarted.urls == [url]
        restarted.close()
