"""Go past each limit of docs/limits.md, under a cap on memory and time. Needs Linux.

python benchmarks/limits.py [PART OF A CASE'S NAME ...]

Prints each refusal with its CPU seconds and peak memory, and exits 1 if one was not clear.
"""

import gzip
import json
import multiprocessing
import os
import re
import resource
import secrets
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import requests
from fuzz import samples

MEMORY, SECONDS = 2 * 10**9, 30
MB = 10**6
VOCABGEN = [sys.executable, "-m", "vocabgen"]


def changed(whole: bytes, member: str, old: bytes, new: bytes) -> bytes:
    members = samples.unzipped(whole)
    assert old in members[member]
    return samples.zipped(members | {member: members[member].replace(old, new, 1)})


def docx(body: bytes) -> bytes:
    return changed(samples.document(), "word/document.xml", b"<w:body>", b"<w:body>" + body)


def xlsx(rows: bytes) -> bytes:
    sheet, end = "xl/worksheets/sheet1.xml", b"</sheetData>"
    return changed(samples.workbook(samples.KEY), sheet, end, rows + end)


def with_picture(whole: bytes, size: int) -> bytes:
    return samples.zipped(samples.unzipped(whole) | {"picture.bmp": bytes(size)})


def understated() -> bytes:
    """A book whose chapter of 2 GB is listed as 1,000 bytes."""
    members = samples.unzipped(samples.book()) | {"a/one.xhtml": bytes(2000 * MB)}
    return samples.zipped(members).replace((2000 * MB).to_bytes(4, "little"), b"\xe8\x03\0\0")


def packed_page() -> bytes:
    stream = zlib.compress(b" " * (1000 * MB), 1)
    return (
        b"%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        b"2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
        b"3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>> endobj\n"
        b"4 0 obj <</Length %d/Filter/FlateDecode>> stream\n%b\nendstream endobj\n"
        b"trailer <</Root 1 0 R>>\n%%%%EOF"
    ) % (len(stream), stream)


def backup(rest: bytes) -> bytes:
    from vocabgen.store.tables import REVISION

    header = json.dumps({"format": "vocabgen-backup", "revision": REVISION})
    return gzip.compress(f"{header}\n".encode() + rest, 1)


def settings_rows(count: int, size: int) -> bytes:
    rows = (b'["%d", "%b"]\n' % (n, b"0" * size) for n in range(count))
    return b'{"table": "settings", "columns": ["name", "value"]}\n' + b"".join(rows)


def lines(header: str, row: str, count: int) -> str:
    return header + "".join(row.format(n=n, w=_word(n)) + "\n" for n in range(count))


def _word(number: int) -> str:
    return "".join(chr(97 + int(digit)) for digit in f"{number:06}")


def aliases() -> str:
    return "a0: &a0 [x, x]\n" + "".join(
        f"a{n}: &a{n} [{f'*a{n - 1}, ' * 99}x]\n" for n in range(1, 7)
    )


Maker = Callable[[], str | bytes] | None
TEXT, LIST = "generate --text", "generate --words"
PARAGRAPH = b"<w:p><w:r><w:t>Water was scarce.</w:t></w:r></w:p>"
WIDE_CELL = b'<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="999999999"/></w:tcPr><w:p/></w:tc>'

# A name, and then the command, whose last word is the file that is made. `-` never ends.
COMMANDS: dict[str, tuple[str, Maker]] = {
    "text of 1.1 million characters": (f"{TEXT} a.txt", lambda: samples.TEXT * 6000),
    "text file of 101 MB": (f"{TEXT} a.txt", lambda: "a " * (101 * MB // 2)),
    "endless text": (f"{TEXT} -", None),
    "endless text to inspect": ("inspect -", None),
    "Markdown of 90 MB": (f"{TEXT} a.md", lambda: "*a* b\n\n" * (90 * MB // 7)),
    "Markdown of a million paragraphs": (f"{TEXT} a.md", lambda: "*a* b\n\n" * MB),
    "HTML of 10 million tags": (f"{TEXT} a.html", lambda: "<p>a</p>" * 10 * MB),
    "feed of 2 million entries": (
        f"{TEXT} a.rss",
        lambda: samples.FEED.replace("<item>", "<item><title>a</title></item>" * 2 * MB + "<item>"),
    ),
    "HTML nested 100,000 deep": (f"{TEXT} a.html", lambda: "<div>" * 100_000 + samples.TEXT),
    "front matter nested 100,000 deep": (
        f"{TEXT} a.md",
        lambda: f"---\na: {'[' * 100_000}\n---\nText",
    ),
    "JSON Lines nested 100,000 deep": (f"{TEXT} a.jsonl", lambda: "[" * 100_000),
    "Word file of 301 MB unpacked": (
        f"{TEXT} a.docx",
        lambda: with_picture(samples.document(), 301 * MB),
    ),
    "Word file of 5 million paragraphs": (f"{TEXT} a.docx", lambda: docx(PARAGRAPH * 5 * MB)),
    "book of 301 MB unpacked": (f"{TEXT} a.epub", lambda: with_picture(samples.book(), 301 * MB)),
    "book of 10 million tags": (f"{TEXT} a.epub", lambda: samples.book("<p>a</p>" * 10 * MB)),
    "book that understates its size": (f"{TEXT} a.epub", understated),
    "PDF of 2,001 pages": (f"{TEXT} a.pdf", lambda: samples.pdf(2001)),
    "PDF page of 1 GB unpacked": (f"{TEXT} a.pdf", packed_page),
    "10,001 words": (f"{LIST} a.txt", lambda: lines("", "{w}", 10_001)),
    "word list of 11 MB": (f"{LIST} a.txt", lambda: "scarce\n" * 1_600_000),
    "endless word list": (f"{LIST} -", None),
    "Word list of a million paragraphs": (f"{LIST} a.docx", lambda: docx(b"<w:p/>" * MB)),
    "Word table a billion wide": (f"{LIST} a.docx", lambda: docx(WIDE_CELL + b"</w:tr></w:tbl>")),
    "workbook of 51 MB unpacked": (f"{LIST} a.xlsx", lambda: with_picture(xlsx(b""), 51 * MB)),
    "workbook with a row at a trillion": (
        f"{LIST} a.xlsx",
        lambda: xlsx(b'<row r="999999999999"/>'),
    ),
    "workbook of far empty cells": (
        f"{LIST} a.xlsx",
        lambda: xlsx(lines("", '<row><c r="XFD1{n}"/></row>', 100_000).encode()),
    ),
    "graded list of 200,001 rows": ("levels add a a.csv", lambda: lines("", "{w},1", 200_001)),
    "roster of 5,001": ("classes import a a.csv", lambda: lines("name\n", "{w}", 5_001)),
    "endless roster": ("classes import a -", None),
    "anova of 100,001 items": (
        "anova a.csv",
        lambda: lines("item,profile,p\n", "{n},LLL,1", 100_001),
    ),
    "endless anova table": ("anova -", None),
    "endless responses": ("analyze -", None),
    "responses to 5,001 items": (
        "analyze a.csv",
        lambda: lines(
            f"id{lines('', ',Q{n}', 5_001)}".replace("\n", "") + "\n", "S{n}" + ",1" * 5_001, 9
        ),
    ),
    "responses of 2.1 million rows": (
        "analyze a.csv",
        lambda: lines("student,item,score\n", "{n},Q1,1", 2_100_000),
    ),
    "responses of 45 million cells": ("analyze a.csv", lambda: ("0,1," * 500 + "1\n") * 45_000),
    "responses in one row of 99 MB": ("analyze a.csv", lambda: "10," * 33 * MB),
    "results of 21 MB": ("results import --quiz 1 a.csv", lambda: "A,B\n" * 5_300_000),
    "count of 10,001": ("generate --count 10001", None),
    "5,001 figural items": ("figural --save --count 5001", None),
    "pilot of 2,001 targets": ("pilot design --targets 2001", None),
    "endless request": ("generate --requests -", None),
    "request nested 100,000 deep": ("generate --requests a.jsonl", lambda: "[" * 100_000),
    "template of 1.1 MB": ("template a.yaml", lambda: "a: b\n" * 220_000),
    "endless template": ("template -", None),
    "template of a trillion aliases": ("template a.yaml", aliases),
    "YAML nested 100,000 deep": ("template a.yaml", lambda: "[" * 100_000),
    "JSON template nested 100,000 deep": ("template a.json", lambda: '{"a":' * 100_000),
    "endless bank file": ("bank import -", None),
    "bank file nested 100,000 deep": ("bank import a.json", lambda: '{"items":' + "[" * 100_000),
    "bank file of 10 million wrong items": (
        "bank import a.json",
        lambda: json.dumps({"items": [0] * 10 * MB}),
    ),
    "study archive of 101 MB": ("rerun a.zip", lambda: samples.zipped({"a": os.urandom(101 * MB)})),
    "study archive of 301 MB unpacked": (
        "rerun a.zip",
        lambda: samples.zipped({"a": bytes(301 * MB)}),
    ),
    "backup with a row of 1 GB": ("restore a.gz", lambda: backup(settings_rows(1, 1000 * MB))),
    "backup nested 100,000 deep": ("restore a.gz", lambda: backup(b"[" * 100_000)),
}

# A name, and then the route and its body. A body of bytes is uploaded as `file`.
CALLS: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "HTTP body of 34 MB": ("/generate", lambda: json.dumps({"text": "a" * 34 * MB})),
    "HTTP upload of 34 MB": ("/read/file", lambda: bytes(34 * MB)),
    "HTTP text of 1.1 million characters": (
        "/generate",
        lambda: f'{{"text": "{"a" * 1_100_000}"}}',
    ),
    "HTTP body nested 100,000 deep": ("/generate", lambda: "[" * 100_000),
    "HTTP 5 million words": ("/generate", lambda: json.dumps({"words": ["a"] * 5 * MB})),
    "HTTP 10 million wrong names": (
        "/generate",
        lambda: json.dumps({"collections": [0] * 10 * MB}),
    ),
    "HTTP 2 million unknown fields": (
        "/generate",
        lambda: json.dumps(dict.fromkeys(range(2 * MB), 0)),
    ),
    "HTTP 8 million empty texts": ("/library/texts", lambda: json.dumps({"texts": [{}] * 8 * MB})),
    "HTTP backup of 2 GB unpacked": ("/restore", lambda: backup(settings_rows(100, 20 * MB))),
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def cap_both() -> None:
    cap_memory()
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def write(name: str, path: Path) -> bool:
    content = (COMMANDS | CALLS)[name][1]()
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return isinstance(content, bytes)


def make(name: str, path: Path) -> bool:
    """In another process, because a command's peak memory starts from that of its parent."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(write, name, path).result()


Outcome = tuple[str, bool, float, float, str]


def run(name: str, folder: Path) -> Outcome:
    command, maker = COMMANDS[name]
    if maker:
        make(name, folder / command.split()[-1])
    with (
        Path("/dev/zero").open("rb") as endless,
        subprocess.Popen(
            [*VOCABGEN, *command.split()],
            cwd=folder,
            stdin=endless,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            preexec_fn=cap_both,
        ) as process,
    ):
        said = process.stderr.read().decode().strip().splitlines()
        _, status, usage = os.wait4(process.pid, 0)
    # `--requests` answers a bad line with an error, and goes on.
    refused = os.waitstatus_to_exitcode(status) in ((0, 2) if "--requests" in command else (2,))
    seconds = usage.ru_utime + usage.ru_stime
    return name, refused and len(said) == 1, seconds, usage.ru_maxrss / 1000, "".join(said[-1:])


def call(names: list[str], folder: Path) -> Iterator[Outcome]:
    serve = [*VOCABGEN, "serve", "--port", "0"]
    with subprocess.Popen(
        serve, stderr=subprocess.PIPE, text=True, preexec_fn=cap_memory
    ) as server:
        address = next(line for line in server.stderr if "http://" in line).strip().split("/?")[0]
        proc = Path(f"/proc/{server.pid}")

        def spent() -> float:
            ticks = (proc / "stat").read_text().split()[13:15]
            return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

        def post(name: str, route: str, token: str, times: int = 1, **body: object) -> Outcome:
            (proc / "clear_refs").write_text("5")
            before, headers = spent(), {"Authorization": f"Bearer {token}"}
            headers |= {"Content-Type": "application/json"} if "data" in body else {}
            for _ in range(times):
                reply = requests.post(
                    f"{address}/api/v1{route}", headers=headers, timeout=SECONDS, **body
                )
            peak = int(re.search(r"VmHWM:\s*(\d+)", (proc / "status").read_text())[1]) / 1000
            said = f"{reply.status_code} {reply.json().get('error', {}).get('message')}"
            return name, 400 <= reply.status_code < 500, spent() - before, peak, said

        try:
            for name in names:
                is_file, data = make(name, folder / "body"), (folder / "body").read_bytes()
                body = {"files": {"file": ("a", data)}} if is_file else {"data": data}
                yield post(name, CALLS[name][0], os.environ["VOCABGEN_TOKEN"], **body)
            name, _, *rest = post("HTTP 31 wrong tokens", "/generate", "wrong", 31, data="{}")
            yield name, rest[-1].startswith("429"), *rest
        finally:
            server.terminate()


def outcomes(folder: Path) -> Iterator[Outcome]:
    def wanted(names: dict[str, object]) -> list[str]:
        return [name for name in names if any(part in name for part in sys.argv[1:] or [""])]

    yield from (run(name, folder) for name in wanted(COMMANDS))
    if wanted(CALLS):
        yield from call(wanted(CALLS), folder)


def main() -> int:
    clear = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(VOCABGEN_HOME=f"{folder}/home", VOCABGEN_TOKEN=secrets.token_hex())
        os.environ.update(VOCABGEN_DATABASE_URL="", VOCABGEN_REDIS_URL="")
        for name, refused, seconds, megabytes, said in outcomes(Path(folder)):
            clear.append(refused)
            mark = "" if refused else "NOT REFUSED CLEARLY "
            print(f"{name:38}{seconds:5.1f} s {megabytes:5.0f} MB  {mark}{said[:150]}", flush=True)
    print(f"{sum(clear)} of {len(clear)} were refused clearly.")
    return not all(clear)


if __name__ == "__main__":
    sys.exit(main())
