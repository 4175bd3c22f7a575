"""Set VOCABGEN_TEST_POSTGRES to a server's URL, and the store's tests run there too."""

import os
import secrets

import pytest
from sqlalchemy import create_engine, make_url

import vocabgen
from vocabgen.items import GeneralItem
from vocabgen.store import database

POSTGRES = os.environ.get("VOCABGEN_TEST_POSTGRES")
TEXT = (
    "The farmers purchased clean water in town, because the wells were dry. "
    "The rapid spread of the desert was the main obstacle to their plans."
)


@pytest.fixture(params=["sqlite", *["postgresql"] * bool(POSTGRES)])
def new_database(request, tmp_path, monkeypatch):
    """A function that switches to an empty database, of the test's kind or of SQLite's."""
    made = []

    def switch(kind=request.param):
        name = f"bank_{secrets.token_hex(6)}"
        monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / name))
        monkeypatch.delenv("VOCABGEN_DATABASE_URL", raising=False)
        if kind == "postgresql":
            administer(f"CREATE DATABASE {name}")
            url = make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
            monkeypatch.setenv("VOCABGEN_DATABASE_URL", url)
            made.append((name, database.engine()))

    switch()
    yield switch
    for name, engine in made:
        engine.dispose()
        administer(f"DROP DATABASE {name}")


def administer(statement):
    engine = create_engine(POSTGRES, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(statement)
    engine.dispose()


@pytest.fixture(scope="session")
def text():
    return TEXT


@pytest.fixture(scope="session")
def items():
    """For "purchased", "rapid" and "obstacle", made with no corrections."""
    made = vocabgen.generate(text=TEXT, words=["purchase", "rapid", "obstacle"], seed=0).items
    assert len(made) == 3
    return made


@pytest.fixture(scope="session")
def written():
    def make(id, **fields):
        plain = {"stem": f"Question {id}", "options": ["w", "x", "y", "z"], "answer": 0}
        return GeneralItem(id=id, kind="written", **plain | fields)

    return make
