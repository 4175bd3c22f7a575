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
    area = "attempts" if "/attempts/" in case.path else case.path.split("/")[3]
    takes_request = area in ("generate", "jobs", "make", "remedies")
    is_real = chance.random() < 0.75
    case.body = _tamed(case.body, takes_request, is_real)
    if not is_real:
        return
    case.query = _tamed(case.query, takes_request, is_real)
    for name in case.path_parameters or ():
        if known := STOCK["paths"].get(f"{area}.{name}") or STOCK["paths"].get(name):
            case.path_parameters[name] = known
    route = case.path.removeprefix("/api/v1")
    if isinstance(case.body, dict) and (route in STOCK["bodies"] or route in STOCK["files"]):
        # Of many odd values one is nearly always refused, so a good body gets only a few.
        odd = {name: each for name, each in case.body.items() if chance.random() < 0.25}
        files = {name: Path(at).read_bytes() for name, at in STOCK["files"].get(route, {}).items()}
        case.body = STOCK["bodies"].get(route, {}) | odd | files


def _tamed(value: object, takes_request: bool, is_real: bool) -> object:
    if isinstance(value, list):
        return [_tamed(each, takes_request, is_real) for each in value]
    if not isinstance(value, dict):
        return value
    fields = {name: _tamed(each, takes_request, is_real) for name, each in value.items()}
    if takes_request:
        # The document now allows only null here, but schemathesis also sends what is not allowed.
        fields.pop("source", None)
    for name, each in fields.items():
        if name in SMALL and isinstance(each, int | float) and SMALL[name] < each <= 20_000:
            fields[name] = SMALL[name]
        elif is_real and name in STOCK["fields"] and chance.random() < 0.8:
            fields[name] = STOCK["fields"][name]
    return fields
