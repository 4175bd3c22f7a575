"""Make the virtual environment that scripts/run and scripts/test use, and start Python in it.

This runs before anything is installed, perhaps on an old Python, so it keeps to the standard
library and to syntax that lets that Python reach the advice below.
"""

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
VERSIONS = ("3.13", "3.12", "3.11")
ADVICE = """vocabgen needs Python 3.11, 3.12 or 3.13, and none was found. Install one and try again:
  Windows   winget install Python.Python.3.13
  macOS     brew install python@3.13
  Linux     your distribution's python3.13 and python3.13-venv, or `uv python install 3.13`
Installers are also at https://www.python.org/downloads/"""


def launch(arguments: "list[str]", extra: str = "") -> None:
    """Install what is missing, with an optional extra, then become `python ARGUMENTS`."""
    try:
        if not _ready(extra):
            with closing(_lock()):
                if not _ready(extra):
                    _install(extra)
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot install vocabgen in {VENV}: {error}")
    # -P keeps a file in the user's folder from being imported in place of a library.
    command = [str(PYTHON), "-P", *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)

    # Windows cannot replace a process. Ctrl-C reaches the child too, which decides what to do.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _stamp(extra: str) -> Path:
    return VENV / f"installed-{extra or 'base'}"


def _digest() -> str:
    # The install points at this folder, so moving it calls for another.
    return hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()


def _ready(extra: str) -> bool:
    stamp = _stamp(extra)
    return PYTHON.exists() and stamp.exists() and stamp.read_text() == _digest()


def _lock() -> sqlite3.Connection:
    """SQLite has the standard library's one portable lock, and it dies with its holder."""
    VENV.mkdir(exist_ok=True)
    lock = sqlite3.connect(str(VENV / "install.lock"), timeout=0.5)
    waiting = False
    while True:
        try:
            lock.execute("BEGIN EXCLUSIVE")
            return lock
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
        if not waiting:
            print("Waiting for another install to finish", file=sys.stderr)
            waiting = True


def _install(extra: str) -> None:
    digest = _digest()
    made, started = VENV / "made", VENV / "installing"
    if not (PYTHON.exists() and made.exists()):
        _make_venv()
        made.touch()
    print(f"Installing vocabgen's libraries in {VENV}", file=sys.stderr)
    install = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    install += ["--editable", f".[{extra}]" if extra else "."]
    # pip would take a package that it was killed in the middle of copying for a whole one.
    repairing = started.exists()
    started.touch()
    status = _call([*install, "--ignore-installed"] if repairing else install)
    if status == 0 or (status == 1 and not repairing):
        started.unlink()
    if status:
        sys.exit("Installing failed, for the reason above. Check the connection and try again.")
    for name in ("", extra):
        _stamp(name).write_text(digest)


def _make_venv() -> None:
    # An environment that the user made is used as it is.
    if PYTHON.exists() and _works([str(PYTHON)], "import pip"):
        return
    candidates = [[sys.executable]]
    candidates += [["py", f"-{v}"] if WINDOWS else [f"python{v}"] for v in VERSIONS]
    python = next(filter(_works, candidates), None)
    if python is None:
        sys.exit(ADVICE)
    # The last environment's links may point at a Python that has since been removed.
    for stale in [*PYTHON.parent.glob("python*"), *VENV.glob("installed-*")]:
        stale.unlink()
    if _call([*python, "-m", "venv", str(VENV)]):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")


def _works(python: "list[str]", then: str = "") -> bool:
    """Whether this is a supported Python, and can run a statement."""
    code = f"import sys; assert '%d.%d' % sys.version_info[:2] in {VERSIONS}; {then}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return bool(shutil.which(python[0])) and not subprocess.call([*python, "-c", code], **quiet)


def _call(command: "list[str]") -> int:
    # Standard input and output belong to the command that the user asked for.
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
