import pytest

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
