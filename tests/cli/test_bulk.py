import json
from pathlib import Path

import pytest

GOOD = '{"words": ["scarce"], "text": "At the café, water was scarce that summer.", "seed": 5}'
BAD = {
    "{not json": "bad-json",
    "[" * 100_000: "bad-json",
    r'{"text": "\ud800"}': "bad-json",
    '{"count": NaN}': "bad-json",
    "[]": "bad-request",
    '{"profile": "HQH"}': "bad-request",
    '{"cuont": 3}': "unknown-field",
}


def test_bad_lines_get_errors_and_the_rest_go_on(run):
    lines = "\n".join([GOOD, *BAD, "", GOOD])
    status, out, err = run("generate", "--requests", "-", stdin=lines.encode())
    first, *errors, last = map(json.loads, out.splitlines())
    assert status == 0
    assert [line["error"]["code"] for line in errors] == list(BAD.values())
    assert first == last
    assert first["items"][0]["target"] == "scarce"
    assert err.startswith("Line 2: ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(run, encoding):
    Path("in.jsonl").write_bytes(f"{GOOD}\r\n{GOOD}\r\n".encode(encoding))
    assert run("generate", "--requests", "in.jsonl", "--out", "out.jsonl") == (0, "", "")
    replies = map(json.loads, Path("out.jsonl").read_bytes().splitlines())
    assert ["café" in reply["items"][0]["passage"]["text"] for reply in replies] == [True, True]
