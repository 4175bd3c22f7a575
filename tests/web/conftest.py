import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from vocabgen.services import signin
from vocabgen.web.app import create_app


@pytest.fixture
def app(monkeypatch):
    monkeypatch.delenv("VOCABGEN_TOKEN", raising=False)
    return create_app()


@pytest.fixture
def stranger(app):
    return app.test_client()


@pytest.fixture
def script(app):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {signin.token()}"
    return client


@pytest.fixture
def teacher(app):
    client = app.test_client()
    client.get("/", query_string={"token": signin.token()})
    return client


@pytest.fixture
def text():
    return (
        "Clean water was scarce that summer, and the farmers had to sell many of their animals. "
        "The lack of money was the main obstacle to their plans."
    )


@pytest.fixture(scope="session")
def browser(needs):
    chromium = needs(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def address(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.fixture
def complaints():
    """Console errors and requests to other hosts. A test that provokes one removes it."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, address, complaints):
    """Open a page in a browser of its own, with no cookies."""

    def foreign(request):
        if not request.url.startswith((address, "data:", "blob:")):
            complaints.append(request.url)

    def open_page(width=1280):
        context = browser.new_context(viewport={"width": width, "height": 800})
        context.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        context.on("weberror", lambda fault: complaints.append(fault.error.message))
        context.on("request", foreign)
        return context.new_page()

    yield open_page
    for context in browser.contexts:
        context.close()


@pytest.fixture
def tab(new_page, address):
    """The signed-in teacher's tab, still blank: the first page is the slowest to load."""
    tab = new_page()
    tab.request.get(f"{address}?token={signin.token()}", max_redirects=0)
    return tab


@pytest.fixture
def page(tab, address):
    """The same, on the first page."""
    tab.goto(address)
    return tab


@pytest.fixture(scope="session")
def assert_accessible(node_module):
    """No serious axe-core finding, and no sideways scrolling on a phone."""
    axe = (node_module("axe-core") / "axe.min.js").read_text(encoding="utf-8")

    def check(page):
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(axe)
        findings = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        serious = [f for f in findings["violations"] if f["impact"] in ("serious", "critical")]
        assert [(f["id"], f["nodes"][0]["html"]) for f in serious] == []
        size = page.viewport_size
        page.set_viewport_size({"width": 360, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.set_viewport_size(size)

    return check
