import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from flask import request

from vocabgen.services import signin
from vocabgen.services.jobs import batch
from vocabgen.web.api import openapi
from vocabgen.web.reference import prose

MANUAL = Path(__file__).parents[2] / "docs/http.md"


@pytest.fixture(autouse=True)
def new_install(fresh_home):
    """What the examples print is true of an empty bank."""


def soup_of(answer):
    assert answer.status_code == 200
    return BeautifulSoup(answer.text, "lxml")


def test_the_tour_prints_what_its_page_says(app, address, needs, tmp_path):
    for program in ("bash", "curl", "jq"):
        needs(shutil.which(program), program)
    called = set()

    @app.after_request
    def note_and_work(response):
        path = re.sub("<(?:int:)?(.*?)>", r"{\1}", request.url_rule.rule)
        called.add(f"{request.method} {path}")
        if request.endpoint == "api.jobs.start_job":
            batch.make_next()
        return response

    token = {"Authorization": f"Bearer {signin.token()}"}
    page = soup_of(app.test_client().get("/docs", base_url=address, headers=token))
    commands = "".join(block.text for block in page.select("pre.command"))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", commands],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout == "".join(block.text for block in page.select("samp"))
    assert called - {"GET /docs"} == {example["route"] for example in openapi.examples()}


def test_every_route_and_example_is_shown_and_every_link_leads_somewhere(app, script, monkeypatch):
    with app.app_context():
        document = openapi.described()
    monkeypatch.setattr(openapi, "described", lambda: document)
    shown, examples = [], 0
    for link in soup_of(script.get("/docs")).select(".contents a"):
        assert f"`{link.text}`" in MANUAL.read_text("utf-8").partition("## Areas")[2]
        page = soup_of(script.get(link["href"]))
        shown += [heading.text for heading in page.select(".route h2")]
        examples += len(page.select(".command"))
        ids = [part["id"] for part in page.select("[id]")]
        assert len(ids) == len(set(ids))
        assert {a["href"][1:] for a in page.select("a[href^='#']")} <= set(ids)
    routes = [
        f"{verb.upper()} {path}" for path, verbs in document["paths"].items() for verb in verbs
    ]
    assert sorted(shown) == sorted(routes)
    assert examples == len(openapi.examples())
    assert script.get("/docs/nowhere").status_code == 404


def test_a_description_stays_text():
    assert prose("<b> or `<i>`") == "&lt;b&gt; or <code>&lt;i&gt;</code>"


def test_a_reader_gets_from_the_footer_to_a_field(page, assert_accessible):
    page.locator("footer").get_by_role("link", name="API").click()
    page.get_by_role("heading", name="A tour").wait_for()
    assert_accessible(page)
    page.locator("main").get_by_role("link", name="jobs").click()
    page.locator("#start_job").get_by_role("link", name="Request").click()
    count = page.locator(":target dl > div", has=page.get_by_text("count", exact=True))
    assert "integer (at least 1, at most 10,000) or null" in count.inner_text()
    assert_accessible(page)
