"""Tests use the real models from the cache folder, but never the user's own data."""

import os
from pathlib import Path

import pytest

from vocabgen import assets


@pytest.fixture(scope="session", autouse=True)
def temporary_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("VOCABGEN_HOME", str(home))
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
