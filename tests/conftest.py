"""Tests use the real models from the cache folder, but never the user's own data."""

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
