import io
import json

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from vocabgen.web.app import MAX_BODY

JSON = "application/json"


@pytest.fixture
def call(script):
    """Call the API, and check the answer against the OpenAPI document."""
    document = script.get("/api/v1/openapi.json").json

    def checked(method, route, status=200, path=None, **options):
        answer = script.open(f"/api/v1{route.format(**path or {})}", method=method, **options)
        assert answer.status_code == status, answer.text
        responses = document["paths"][f"/api/v1{route}"][method.lower()]["responses"]
        schema = responses["200" if status == 200 else "4XX"]["content"][JSON]["schema"]
        Draft202012Validator({**schema, "components": document["components"]}).validate(answer.json)
        return answer.json

    return checked


def test_the_document_is_valid_and_has_every_route(app, script):
    document = script.get("/openapi.json").json
    OpenAPIV31SpecValidator(document).validate()
    routes = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")]
    described = sum(map(len, document["paths"].values()))
    assert described == len([rule for rule in routes if "openapi" not in rule.rule])


def test_generate(call, text):
    reply = call("POST", "/generate", json={"text": text, "words": ["scarce", "flarnish"]})
    assert [item["target"] for item in reply["items"]] == ["scarce"]
    assert [skip["code"] for skip in reply["skipped"]] == ["unknown-word"]


def test_inspect(call, text):
    inspection = call("POST", "/inspect", json={"text": text})
    assert inspection["sentences"] == 2
    assert text.index("scarce") in [word["at"] for word in inspection["testable"]]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("", 400, "bad-json"),
        ("[" * 100_000, 400, "bad-json"),
        (r'{"text": "\ud800"}', 400, "bad-json"),
        ("[]", 400, "bad-request"),
        ('{"profile": "HQH"}', 400, "bad-request"),
        ('{"cuont": 3}', 400, "unknown-field"),
        (json.dumps({"words": ["scarce"] * 10_001}), 413, "too-large"),
        (" " * (MAX_BODY + 1), 413, "too-large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_bodies(call, body, status, code):
    assert call("POST", "/generate", status, data=body, content_type=JSON)["error"]["code"] == code


def test_the_framework_errors_are_json_too(script):
    answers = {
        404: script.get("/api/v1/nowhere"),
        405: script.get("/api/v1/generate"),
        415: script.post("/api/v1/generate", data={"words": "scarce"}),
    }
    for status, answer in answers.items():
        assert (answer.status_code, set(answer.json["error"])) == (status, {"code", "message"})
    assert "POST" in answers[405].allow


def test_texts_go_in_and_out_of_the_library(call, script, text):
    new = {"collection": "year 9/api", "texts": [{"text": text, "title": "Drought"}]}
    assert call("POST", "/library/texts", json=new | {"licence": "CC0"})["added"] == 1
    assert call("POST", "/library/texts", json=new)["unchanged"] == 1
    files = [
        (io.BytesIO(b"The rapid growth of the town surprised its founders."), "town.txt"),
        (io.BytesIO(b"not a document"), "damaged.docx"),
    ]
    report = call("POST", "/library/uploads", data={"collection": "year 9/api", "files": files})
    assert (report["added"], [fault["place"] for fault in report["failures"]]) == (
        1,
        ["damaged.docx"],
    )

    scope = {"collection": "year 9/api"}
    listing = call("GET", "/library/texts", query_string=scope | {"limit": 1})
    (first,) = listing["texts"]
    assert (listing["total"], first["title"], first["open"]) == (2, "Drought", True)
    assert (
        call("DELETE", "/library/texts/{text_id}", path=first, query_string=scope)["removed"] == 1
    )
    sizes = {
        part["collection"]: part["texts"] for part in call("GET", "/library/stats")["collections"]
    }
    assert sizes["year 9/api"] == 1
    assert 'value="year 9/api"' in script.get("/").text

    collection = {"name": "year 9/api"}
    assert call("DELETE", "/library/collections/{name}", path=collection)["removed"] == 1
    call("DELETE", "/library/collections/{name}", 404, path=collection)


def test_nobody_can_name_a_file_on_the_server(call, text, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text(text)
    report = call("POST", "/library/urls", json={"urls": [str(private), private.as_uri()]})
    assert (report["added"], len(report["failures"])) == (0, 2)
    assert call("POST", "/library/uploads", data={"files": (io.BytesIO(), str(private))})[
        "failures"
    ]
    named = {"data": {"files": str(private)}, "content_type": "multipart/form-data"}
    assert "not its name" in call("POST", "/library/uploads", 400, **named)["error"]["message"]


def test_graded_lists(call, script, text):
    table = io.BytesIO(b"word,level\nscarce,7\nobstacle,2\nvalley,1\n")
    stored = call("POST", "/levels", data={"name": "ours", "file": (table, "ours.csv")})
    assert stored == {"name": "ours", "words": 3}
    assert stored in call("GET", "/levels")
    assert '<option value="ours">' in script.get("/").text
    inspection = call("POST", "/inspect", json={"text": text, "word_list": "ours"})
    assert "scarce" in {band["level"]: band["lemmas"] for band in inspection["levels"]}[7]
    assert stored not in call("DELETE", "/levels/{name}", path=stored)


def test_a_repeated_parameter_is_not_dropped_unseen(call):
    call("GET", "/library/texts", 400, query_string="limit=1&limit=2")
    scores = (io.BytesIO(b"a,b\n1,0\n0,1\n"), "scores.csv")
    fault = call("POST", "/analyze", 400, data={"responses": scores, "extras": ["glb", "palms"]})
    assert "palms" in fault["error"]["message"]
