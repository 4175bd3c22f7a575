"""Loaded by schemathesis: puts real ids and files in most requests, to get past the checks."""

import json
import os
import random
from pathlib import Path

import schemathesis

STOCK = json.loads(Path(os.environ["FUZZ_STOCK"]).read_text())
# Valid sizes above these only take longer.
SMALL = {"count": 3, "targets": 16, "students": 40, "figural": 2, "anchors": 2, "longest": 12}

chance = random.Random(0)


@schemathesis.hook
def before_call(_context: object, case: schemathesis.Case, _options: object) -> None:
    area = case.path.split("/")[3]
    takes_request = area in ("generate", "jobs", "make", "remedies")
    is_real = chance.random() < 0.75
    case.body = _tamed(case.body, takes_request, is_real)
    if not is_real:
        return
    if isinstance(case.body, dict) and len(case.body) > 4:
        # Of many odd values, one is nearly always refused.
        case.body = {name: each for name, each in case.body.items() if chance.random() < 0.3}
    for name in case.path_parameters or ():
        if known := STOCK["paths"].get(f"{area}.{name}") or STOCK["paths"].get(name):
            case.path_parameters[name] = known
    if case.media_type == "multipart/form-data" and isinstance(case.body, dict):
        files = STOCK["files"].get(case.path.removeprefix("/api/v1"), {})
        case.body |= {field: Path(path).read_bytes() for field, path in files.items()}


def _tamed(value: object, takes_request: bool, is_real: bool) -> object:
    if isinstance(value, list):
        return [_tamed(each, takes_request, is_real) for each in value]
    if not isinstance(value, dict):
        return value
    fields = {name: _tamed(each, takes_request, is_real) for name, each in value.items()}
    if takes_request:
        # The document no longer has this field. Nor may a made-up name bring it back.
        fields.pop("source", None)
    for name, each in fields.items():
        if name in SMALL and isinstance(each, int | float) and SMALL[name] < each <= 20_000:
            fields[name] = SMALL[name]
        elif is_real and name in STOCK["fields"] and chance.random() < 0.8:
            fields[name] = STOCK["fields"][name]
    return fields
