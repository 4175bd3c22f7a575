"""Fuzz the HTTP API with schemathesis (`pip install schemathesis`), on a server of its own.

python benchmarks/fuzz/api.py [--examples 25] [--phases fuzzing] [SCHEMATHESIS OPTION ...]
python scripts/servers.py python benchmarks/fuzz/api.py        on PostgreSQL

Whatever would make the server fetch an address or listen on the network is left out.
"""

import argparse
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests
import samples

LEFT_OUT = {"add_urls", "read_link", "set_network"}
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)
# Another method on a listed path could be an operation that was left out.
SETTINGS = "[phases.coverage]\nunexpected-methods = []\n"
# Deleting and restoring take away what the other operations need, so they come last.
ROUNDS = (
    "--exclude-operation-id-regex=^(delete_|remove_|restore$)",
    "--include-operation-id-regex=^(delete_|remove_)",
    "--include-operation-id=restore",
)


def narrowed(document: dict) -> dict:
    document["components"]["schemas"]["Request"]["properties"]["source"] = {"type": "null"}
    # Made-up tokens would soon have the right one refused too, and then nothing would be tried.
    del document["security"], document["components"]["securitySchemes"]
    for methods in document["paths"].values():
        for method in [
            m for m, operation in methods.items() if operation["operationId"] in LEFT_OUT
        ]:
            del methods[method]
    return document


def stock(folder: Path) -> dict[str, object]:
    """Fill the database, and say which ids, values and files are good where."""
    from vocabgen.items import Origin, Request
    from vocabgen.services import (
        attempts,
        classes,
        graded_lists,
        invigilating,
        library,
        quizzes,
        sittings,
    )
    from vocabgen.services.jobs import control
    from vocabgen.services.pilots import designing, reporting

    def saved(content: str | bytes) -> str:
        path = folder / secrets.token_hex(4)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    made = samples.stock()
    item, ids = made["items"][0], quizzes.get(made["quiz"]).ids
    *_, designed = designing.work_on(designing.start(reporting.DEMO).id)
    live = sittings.give_quizzes([made["quiz"]])
    attempts.join(live.require_link(), "browser", "127.0.0.1", "Ken Ito")
    graded_lists.add("mine", "mine.csv", samples.GRADED.encode())
    library.add_texts([(samples.TEXT, Origin())], "mine")
    files = {
        **{path: {"responses": samples.scores()} for path in ("/analyze", "/analyze/report")},
        **{path: {"file": samples.ANOVA} for path in ("/anova", "/anova/report")},
        "/bank/import": {"file": made["bank"]},
        "/classes/uploads": {"file": samples.ROSTER},
        "/levels": {"file": samples.GRADED},
        "/link": {"old": samples.CALIBRATION, "new": samples.CALIBRATION},
        "/read/words": {"file": samples.WORDS},
        "/restore": {"file": made["backup"]},
        "/results/imports": {"file": made["answers"]},
    }
    return {
        "paths": {
            "bank.id": item["id"],
            "quizzes.id": made["quiz"],
            "printing": 1,
            "pilots.id": designed.pilot.id,
            "job": control.submit(Request(text=samples.TEXT, count=2)).id,
            "class_id": made["class"],
            "student": classes.get(made["class"]).students[0].id,
            "sitting_id": made["sitting"],
            "attempts.sitting_id": live.id,
            "attempt": invigilating.progress(live.id).students[0].attempt_id,
            "name": "mine",
        },
        "fields": {
            "item": item,
            "items": made["items"],
            "ids": ids,
            "quizzes": [made["quiz"]],
            "classes": ["2B"],
            "text": samples.TEXT,
            "word": "scarce",
            "words": ["scarce", "rapid"],
            "word_list": "mine",
            "collections": ["starter"],
            "profile": "XXX",
            "level": None,
            "name": "2C",
            "format": "csv",
            "revision": 1,
            "template": "stem: '{a}?'\nkey: '{a}'\ndistractors: [x, y]\nfields: {a: [1, 2]}",
        },
        "bodies": {
            "/bank/mark": {"ids": ids, "add_tags": ["a"]},
            "/classes": {"name": "2C", "students": samples.ROSTER},
            "/classes/uploads": {"name": "2C"},
            "/editor/edit": {"item": item, "change": {}},
            "/editor/supply": {"word": "scarce", "sentence": samples.TEXT},
            "/export": {"items": made["items"], "format": "docx"},
            "/export/losses": {"items": made["items"], "format": "gift"},
            "/levels": {"name": "other"},
            "/pilots/{id}/replacements": {"word": "loyal"},
            "/results/imports": {"quizzes": str(made["quiz"]), "version": "own", "again": "true"},
            "/sittings/{sitting_id}/attempts/{attempt}/time": {"minutes": 5},
            "/sittings/{sitting_id}/scoring": {"corrections": [{"item": "1", "drop": True}]},
        },
        "files": {path: {f: saved(c) for f, c in each.items()} for path, each in files.items()},
    }


def wait_for(log: Path, server: subprocess.Popen[bytes]) -> str:
    while not (link := re.search(r"http://127\.0\.0\.1:\d+", log.read_text())):
        if server.poll() is not None:
            sys.exit(log.read_text())
        time.sleep(0.2)
    return link[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", default="25", help="For each operation.")
    parser.add_argument("--phases", default="fuzzing", help="`coverage` tries every boundary.")
    given, options = parser.parse_known_args()
    folder, token = Path(tempfile.mkdtemp(prefix="vocabgen-fuzz-")), secrets.token_hex()
    os.environ.update(
        VOCABGEN_HOME=str(folder / "home"),
        VOCABGEN_TOKEN=token,
        VOCABGEN_DATABASE_URL=os.environ.get("VOCABGEN_TEST_POSTGRES", ""),
        VOCABGEN_REDIS_URL="",
        FUZZ_STOCK=str(folder / "stock.json"),
        SCHEMATHESIS_HOOKS=str(Path(__file__).resolve().with_name("api_hooks.py")),
    )
    (folder / "stock.json").write_text(json.dumps(stock(folder)))
    (folder / "schemathesis.toml").write_text(SETTINGS)
    log, status = folder / "server.log", 0
    serve = [sys.executable, "-m", "vocabgen", "serve", "--port", "0"]
    with log.open("wb") as errors, subprocess.Popen(serve, stderr=errors) as server:
        try:
            address, signed = wait_for(log, server), {"Authorization": f"Bearer {token}"}
            document = requests.get(f"{address}/openapi.json", headers=signed, timeout=60).json()
            (folder / "openapi.json").write_text(json.dumps(narrowed(document)))
            command = ["schemathesis", "run", "openapi.json", "--url", address, "--checks", CHECKS]
            command += ["-H", f"Authorization: Bearer {token}", "--max-examples", given.examples]
            command += ["--phases", given.phases, "--no-shrink", "--continue-on-failure"]
            command += ["--request-timeout", "600", "--suppress-health-check", "all", *options]
            for chosen in ROUNDS:
                status |= subprocess.call([*command, chosen], cwd=folder)
        finally:
            server.terminate()
    logged = log.read_text(errors="replace")
    tracebacks = logged.count("Traceback (most recent call last)")
    print(f"Tracebacks in {log}: {tracebacks}")
    return bool(status or tracebacks)


if __name__ == "__main__":
    sys.exit(main())
