"""scripts/run and the real pip, on a tiny project that needs nothing downloaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import environment

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import os, pathlib, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    with open("builds", "a") as log:
        log.write("x")
    assert not os.path.exists("broken")
    name = "vocabgen-1-py3-none-any.whl"
    with zipfile.ZipFile(pathlib.Path(folder, name), "w") as wheel:
        wheel.writestr("vocabgen/__main__.py", "import sys; print(sys.argv[1:]); sys.exit(7)")
        info = "vocabgen-1.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: vocabgen\\nVersion: 1")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""


def start(project, *arguments):
    return subprocess.Popen(
        [sys.executable, project / "scripts/run", *arguments],
        env=os.environ | {"PIP_NO_INDEX": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run(project, *arguments):
    with start(project, *arguments) as process:
        return *process.communicate(), process.returncode


@pytest.fixture(scope="module")
def first_use(tmp_path_factory):
    project = tmp_path_factory.mktemp("a project")
    shutil.copytree(Path(environment.__file__).parent, project / "scripts")
    (project / "pyproject.toml").write_text(PYPROJECT)
    (project / "backend.py").write_text(BACKEND)
    with start(project, "a b") as one, start(project, "c") as two:
        printed = [process.communicate()[0] for process in (one, two)]
    return project, printed, (project / "builds").read_text()


def test_two_first_uses_install_once_and_keep_stdout_clean(first_use):
    assert first_use[1:] == (["['a b']\n", "['c']\n"], "x")


def test_when_ready_it_serves_silently_and_passes_the_exit_status_on(first_use):
    assert run(first_use[0]) == ("['serve']\n", "", 7)


def test_a_changed_pyproject_is_installed_until_it_works(first_use):
    project = first_use[0]
    (project / ".venv/mine").touch()
    (project / "pyproject.toml").write_text(PYPROJECT + "# changed")
    (project / "broken").touch()
    out, err, status = run(project)
    assert (out, status) == ("", 1)
    assert "Installing failed" in err

    # What a kill in the middle of pip leaves: a package with no list of its files.
    (project / "broken").unlink()
    (project / ".venv/installing").touch()
    next(project.glob(".venv/**/vocabgen-1.dist-info/RECORD")).unlink()
    assert run(project)[::2] == ("['serve']\n", 7)
    assert (project / ".venv/mine").exists()


def test_with_no_supported_python_it_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "VENV", tmp_path)
    monkeypatch.setattr(environment, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(environment, "VERSIONS", ("2.0",))
    with pytest.raises(SystemExit, match="winget install"):
        environment.launch([])
