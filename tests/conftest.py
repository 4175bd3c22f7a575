"""Tests use the real models from the cache folder, but never the user's own data."""

import os
import secrets
import signal
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from redis import Redis
from sqlalchemy import NullPool, create_engine, make_url

from vocabgen import assets
from vocabgen.store import database

# A shell's background job ignores Ctrl-C, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def temporary_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("VOCABGEN_HOME", str(home))
        for name in ("DATABASE_URL", "REDIS_URL", "TOKEN", "PUBLIC_URL", "PROXIES"):
            patch.delenv(f"VOCABGEN_{name}", raising=False)
        yield home


@pytest.fixture(scope="session", autouse=True)
def models():
    """Set up first, so that no test finds a progress bar in its output."""
    assets.setup()


@pytest.fixture
def fresh_home(tmp_path, monkeypatch):
    """An empty database, for one test."""
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request, tmp_path, monkeypatch):
    """Run a test on both set-ups: SQLite alone, and PostgreSQL with Redis. Each starts empty.

    This is also a function that switches to another empty one, of the test's kind or a named one.
    """

    def switch(kind=request.param):
        monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / f"home-{secrets.token_hex(4)}"))
        monkeypatch.delenv("VOCABGEN_DATABASE_URL", raising=False)
        monkeypatch.delenv("VOCABGEN_REDIS_URL", raising=False)
        if kind == "postgresql":
            migrated, queue = request.getfixturevalue("servers")
            url = made.enter_context(postgres_database(migrated))
            monkeypatch.setenv("VOCABGEN_DATABASE_URL", url)
            monkeypatch.setenv("VOCABGEN_REDIS_URL", queue)
            made.callback(database.engine().dispose)
            with Redis.from_url(queue) as redis:
                redis.flushdb()

    with ExitStack() as made:
        switch()
        yield switch


@pytest.fixture(scope="session")
def servers(needs):
    """The name of a migrated database to copy, and a Redis database for this process alone."""
    for name in ("VOCABGEN_TEST_POSTGRES", "VOCABGEN_TEST_REDIS"):
        needs(os.environ.get(name), f"A server for {name} (see scripts/servers.py)")
    number = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
    with postgres_database("template0") as url:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("VOCABGEN_DATABASE_URL", url)
            database.engine().dispose()
        yield make_url(url).database, f"{os.environ['VOCABGEN_TEST_REDIS']}/{number}"


@contextmanager
def postgres_database(template):
    url, name = make_url(os.environ["VOCABGEN_TEST_POSTGRES"]), f"test_{secrets.token_hex(6)}"
    with create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as server:
        server.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield url.set(database=name).render_as_string(hide_password=False)
        server.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def needs():
    """Pass on what was found of a program. If nothing was, skip, but never in CI."""

    def check(found, name):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed.")
        return found

    return check


@pytest.fixture(scope="session")
def node_module(needs):
    """The folder of a package that `npm install --prefix tests` brings."""

    def find(name):
        folder = Path(__file__).with_name("node_modules") / name
        return needs(folder.exists() and folder, f"{name} (npm install --prefix tests)")

    return find
