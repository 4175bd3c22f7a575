"""A pilot's report, and the adaptive test's next item."""

import io
import json
import re
import secrets
from functools import cache, partial
from pathlib import Path
from zipfile import ZipFile

import requests

from benchmarks.features import stock
from benchmarks.features.trials import Feature, Scene, Trial, fresh, require
from benchmarks.pilot_simulation import blank_forms
from benchmarks.sitting import LIMIT_MS
from vocabgen.pilots.adaptive import Design
from vocabgen.pilots.answering import Change
from vocabgen.pilots.brief import Brief, Pilot, Tally
from vocabgen.pilots.layout import Kind
from vocabgen.pilots.seating import Seated
from vocabgen.services import adaptive, attempts, bank
from vocabgen.services.pilots import designing, reporting
from vocabgen.store import pilots
from vocabgen.store.classes import new_id
from vocabgen.store.database import writing

FORM, STUDENTS_A_FORM = 40, {"paper": 30, "counterbalanced": 11}
ANSWERED = 5


@cache
def _pilot(brief_json: str) -> str:
    """A stored pilot. Making its items is the generator's work, so they are blank."""
    brief = Brief.model_validate_json(brief_json)
    pilot = Pilot(id=new_id(), brief=brief, settings=brief.settings, job="none")
    forms = dict(zip(brief.form_names, blank_forms(brief, 1).values(), strict=True))
    with writing() as connection:
        pilots.add(connection, pilot.id, pilot.model_dump(mode="json"))
        designing._save(connection, pilot, Seated(forms, Tally(), []), [])
    return pilot.id


def study(kind: Kind, scene: Scene, size: int) -> Trial:
    """The report and all its files, for simulated students."""
    if kind == "paper":
        brief = Brief(targets=size, forms=size // FORM)
    else:
        brief = Brief(kind=kind, targets=size // 8, forms=8 * max(1, size // 8 // FORM))
    id, out = _pilot(brief.model_dump_json()), scene.folder / f"study-{fresh()}"
    fields = {"students": STUDENTS_A_FORM[kind] * brief.forms, "seed": fresh()}

    def check(result: bytes) -> None:
        archive = ZipFile(io.BytesIO(result))
        require(b"<svg" in archive.read("report.html"), "the report has no chart")
        require(len(archive.read("items.csv").splitlines()) == size + 1, "items are missing")

    return Trial(
        check,
        lambda: reporting.rehearsed(id, reporting.Rehearsal(**fields)).file("archive.zip").content,
        ["pilot", "simulate", id, "--out", out, *(f"--{n}={v}" for n, v in fields.items())],
        partial(
            scene.api, "POST", f"/pilots/{id}/rehearsal", json=fields | {"file": "archive.zip"}
        ),
        lambda: next(out.glob("*.zip")).read_bytes(),
    )


@cache
def _adaptive_link(data: Path, size: int) -> str:
    bank.add(stock.items(data, size), "approved", [tag := f"pool-{size}"])
    return adaptive.create(Design(source="bank", tag=tag)).link


def next_item(scene: Scene, size: int) -> Trial:
    """From a student's sixth answer to the seventh item. benchmarks/adaptive.py times a class."""
    link, device = _adaptive_link(scene.data, size), secrets.token_hex(24)
    changes = [Change(number=n + 1, place=n, option=n % 4) for n in range(ANSWERED + 1)]
    attempts.join(link, device, "", f"Student {fresh()}")
    for change in changes[:-1]:
        attempts.save(link, device, [change])
    page, browser = f"{scene.address}/s/{link}", requests.Session()
    if scene.address:
        browser.cookies["vocabgen_student"] = device
        browser.headers["X-Proof"] = re.search(r'proof="(\w+)"', browser.get(page).text)[1]

    def answer() -> int:
        attempts.save(link, device, changes[-1:])
        return len(attempts.visit(link, device).attempt.steps) - 1

    def press() -> bytes:
        browser.post(f"{page}/answers", json={"changes": [changes[-1].model_dump()]})
        return b"".join(re.findall(rb'data-place="(\d+)"', browser.get(page).content)[:1])

    def check(place: bytes) -> None:
        require(json.loads(place or b"0") == ANSWERED + 1, "the next item did not come")

    return Trial(check, answer, http=press)


FEATURES = [
    Feature("report-pilot", partial(study, "paper"), (FORM, 120), "items"),
    Feature("report-counterbalanced", partial(study, "counterbalanced"), (128, 192), "items"),
    Feature(
        "adaptive",
        next_item,
        (50, 200),
        "items in the pool",
        ("python", "http"),
        target=LIMIT_MS / 1000,
    ),
]
