import io
import json

import pytest

import vocabgen


@pytest.fixture
def app(fresh_home, app):
    return app


@pytest.fixture
def call(script):
    def call(method, path, status=200, /, **body):
        response = script.open(f"/api/v1{path}", method=method, json=body or None)
        assert response.status_code == status, response.text
        return response.json if response.is_json else response

    return call


@pytest.fixture
def item(text):
    return vocabgen.generate(text=text, words=["obstacle"], seed=0).items[0].model_dump()


def test_from_a_swap_to_a_printed_quiz(call, item):
    id, place = item["id"], (item["answer"] + 1) % 4
    assert call("POST", "/bank/items", items=[item], tags=["u"])["new"] == [id]
    edited = call("POST", "/editor/edit", item=item, change={"swap": {"option": place}})
    forged = {**edited["item"], "profile": "HHH"}
    saved = call("PATCH", f"/bank/items/{id}", revision=1, item=forged, status="approved")
    assert (saved["version"], saved["item"]["profile"]) == (2, edited["item"]["profile"])
    call("PATCH", f"/bank/items/{id}", 409, revision=1, status="rejected")
    assert call("GET", "/bank/items?status=approved&word=&page=")["total"] == 1
    quiz = f"/quizzes/{call('POST', '/quizzes', title='Unit 1', ids=[id])['id']}"
    call("GET", f"{quiz}/losses?format=csv&version=A")
    file = call("GET", f"{quiz}/export?format=text&version=B")
    assert "unit-1-version-b.txt" in file.headers["Content-Disposition"]
    assert edited["item"]["options"][place] in file.text
    assert [each["letter"] for each in call("GET", f"{quiz}/printings")] == ["B"]
    assert [each["kind"] for each in call("GET", "/corrections")] == ["rejected-distractor"]
    assert call("POST", "/corrections/forget", ids=edited["remembered"]) == {"forgotten": 1}


def test_unsaved_items_export_and_import(call, script, item):
    file = call("POST", "/export", items=[item], format="json")
    assert call("POST", "/export/losses", items=[item], format="json")["losses"] == []
    upload = {"file": (io.BytesIO(json.dumps(file).encode()), "a.json")}
    assert script.post("/api/v1/bank/import", data=upload).json["new"] == [item["id"]]
    assert call("POST", "/export", selection={"filter": {}}, format="json")["items"] == [item]


def test_backup_and_restore(call, script, item):
    call("POST", "/bank/items", items=[item])
    with call("GET", "/backup") as response:
        upload = {"file": (io.BytesIO(response.data), "backup.gz")}
    assert call("POST", "/bank/delete", filter={}) == {"items": 1}
    assert script.post("/api/v1/restore", data=upload).status_code == 200
    assert call("GET", f"/bank/items/{item['id']}")["item"] == item


def test_a_skipped_word_is_remedied(call):
    request = {"text": "The children blorped all night.", "words": ["blorped"]}
    skipped = call("POST", "/generate", **request)["skipped"]
    [remedies] = call("POST", "/remedies", request=request, skipped=skipped)
    assert remedies[-1]["action"] == "key"
    given = {"word": "blorp", "key": "shout", "text": request["text"], "at": 13}
    made = call("POST", "/editor/supply", **given)["item"]
    assert (made["options"][made["answer"]], made["at"]) == ("shouted", 13)


@pytest.mark.parametrize(
    ("method", "path", "status", "body"),
    [
        ("GET", "/bank/items/none%00", 404, {}),
        ("GET", "/bank/items?level=9", 400, {}),
        ("GET", f"/quizzes/{10**30}", 404, {}),
        ("POST", "/bank/delete", 400, {"revisions": {}}),
        ("POST", "/bank/mark", 400, {"filter": {}, "add_tags": ["\0"]}),
        ("POST", "/quizzes", 400, {"title": " "}),
        ("POST", "/export", 400, {"format": "pdf", "items": []}),
        ("POST", "/export", 400, {"format": "csv", "selection": {"filter": {}}}),
        ("POST", "/editor/supply", 400, {"word": "cat", "sentence": "No such animal."}),
    ],
)
def test_mistakes_are_explained(call, method, path, status, body):
    assert call(method, path, status, **body)["error"]["message"].endswith(".")
