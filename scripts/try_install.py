"""Install the last commit as users do, and run the main job from another folder with an empty home.

python scripts/try_install.py [wheel] [git] [launcher]

Each way gets a new environment, so it needs a connection. The models come from the usual cache,
or from VOCABGEN_CACHE: name an empty folder to try their download too.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from vocabgen import folders

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
TEXT = "The lack of money was the main obstacle to their plans, so they had to abandon them."


def output(*command: object) -> str:
    return subprocess.check_output([str(part) for part in command], encoding="utf-8")


def require(holds: object, what: str) -> None:
    print(f"  {what}: {'yes' if holds else 'NO'}", flush=True)
    if not holds:
        sys.exit(1)


def clone(folder: Path) -> Path:
    output("git", "clone", "--quiet", ROOT, folder / "a clone")
    return folder / "a clone"


def installed(folder: Path, source: object) -> Path:
    output(sys.executable, "-m", "venv", folder / "environment")
    programs = folder / "environment" / PROGRAMS
    output(programs / "python", "-m", "pip", "install", "--quiet", source)
    return programs / "vocabgen"


def from_wheel(folder: Path) -> None:
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder]
    output(*build, clone(folder))
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = {name.replace("vocabgen_corpora/", "corpora/") for name in archive.namelist()}
    tracked = output(
        "git", "-C", folder / "a clone", "ls-files", "vocabgen", "corpora"
    ).splitlines()
    size = wheel.stat().st_size / 1e6
    require(held.issuperset(tracked), f"the wheel ({size:.1f} MB) holds all {len(tracked)} files")
    main_job(installed(folder, wheel))


def from_git(folder: Path) -> None:
    main_job(installed(folder, f"git+{ROOT.as_uri()}"))


def by_launcher(folder: Path) -> None:
    """The macOS launcher, with a stand-in for the browser that notes the address it is given."""
    opened, browser = folder / "opened", folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.new" && mv "{opened}.new" "{opened}"\n')
    browser.chmod(0o700)
    os.environ["BROWSER"] = str(browser)
    launcher = clone(folder) / "start-mac.command"

    def link_opened() -> str:
        give_up = time.monotonic() + 60
        while not opened.exists() and time.monotonic() < give_up:
            time.sleep(0.1)
        link = opened.read_text().strip()
        opened.unlink()
        return link

    with serving(launcher) as link:
        require(link_opened() == link, "it opens the link")
        check_pages(link)
        output(launcher, "--port", re.search(r":(\d+)/", link)[1])
        require(link_opened() == link, "started again, it opens the same server")


def main_job(vocabgen: Path) -> None:
    Path("text.txt").write_text(TEXT, "utf-8")
    output(vocabgen, "generate", "obstacle", "--text", "text.txt", "--out", "text.json")
    items = json.loads(Path("text.json").read_bytes())["items"]
    require([item["passage"]["text"] for item in items] == [TEXT], "an item from a text")
    output(vocabgen, "generate", "scarce", "give up", "--seed", 1, "--out", "words.json")
    items = json.loads(Path("words.json").read_bytes())["items"]
    require([item["lemma"] for item in items] == ["scarce", "give up"], "items from words")

    output(vocabgen, "bank", "import", "words.json")
    output(vocabgen, "export", "--all", "--out", "quiz.docx")
    with zipfile.ZipFile("quiz.docx") as document:
        require(b"closest in meaning" in document.read("word/document.xml"), "a Word export")

    rows = [[int((7 * s + 11 * i) % 13 < s % 9 + i) for i in range(6)] for s in range(60)]
    table = [[f"q{i}" for i in range(6)], *rows]
    Path("scores.csv").write_text("\n".join(",".join(map(str, row)) for row in table), "utf-8")
    output(vocabgen, "analyze", "scores.csv", "--out", "report.html")
    require("60 students" in Path("report.html").read_text("utf-8"), "an analysis")

    with serving(vocabgen, "serve") as link:
        check_pages(link)


@contextmanager
def serving(*command: object) -> Iterator[str]:
    """The link that a server prints."""
    arguments = [*map(str, command), "--port", "0"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            said = ""
            while not (link := re.search(r"http://\S+token=\S+", said)):
                said += server.stderr.readline() or sys.exit(f"The server did not start:\n{said}")
            yield link[0]
        finally:
            server.terminate()


def check_pages(link: str) -> None:
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    pages = [browser.open(url).read().decode() for url in (link, urljoin(link, "/docs"))]
    require(all("Sign out" in page for page in pages), "signed-in pages")
    assets = set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))
    require(assets and all(browser.open(urljoin(link, a)).read() for a in assets), "their assets")


WAYS = {"wheel": from_wheel, "git": from_git, "launcher": by_launcher}


def main() -> None:
    if not set(sys.argv[1:]) <= set(WAYS):
        sys.exit(__doc__)
    cache = str(folders.cache().absolute())
    for name in [name for name in os.environ if name.startswith(("VOCABGEN_", "PYTHONPATH"))]:
        del os.environ[name]
    for way in sys.argv[1:] or WAYS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            print(way, flush=True)
            folder = Path(name)
            os.environ.update(VOCABGEN_HOME=str(folder / "home"), VOCABGEN_CACHE=cache)
            (folder / "elsewhere").mkdir()
            with chdir(folder / "elsewhere"):
                WAYS[way](folder)


if __name__ == "__main__":
    main()
