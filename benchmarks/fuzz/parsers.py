"""Fuzz the readers of users' files with atheris (`pip install atheris`).

python benchmarks/fuzz/parsers.py [--seconds 20] [--keep FOLDER] [NAME ...]

A reader may return, or raise an InputError. Anything else is a fault, and so is a warning or an
input that takes seconds. Each kind of fault is printed once, and its input is kept.
"""

import argparse
import gzip
import io
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

import samples

SLOW_SECONDS = 5
MEMORY = 3 * 2**30

# Changing bytes at random seldom leaves a table, JSON or XML whole, so whole values change too.
_VALUE = re.compile(rb'"[^"\n]*"|[^\s,;:=<>"{}\[\]]+')
_ODD = [
    odd.encode()
    for odd in (
        *("", " ", "0", "-1", "1.5", "1e308", "1e999", "-1e-320", "nan", "NA", "²", "٣", "İ", "ß"),
        *("9" * 10, "9" * 20, "9" * 5000, "null", "true", "[]", "{}", "[[1]]", "\0", "\u2028", "%"),
        *("\\u0000", "\\ud800", "A,B", "1/0", "{x}", "*a", "total", "name", "score", "form", "key"),
    )
]


class Target(NamedTuple):
    read: Callable[[bytes], object]
    seeds: list[str | bytes]


def in_zip(whole: bytes, read: Callable[[bytes], object], *names: str) -> Target:
    """An input's first byte chooses the member that the rest replaces."""
    members = samples.unzipped(whole)

    def repacked(data: bytes) -> object:
        return data and read(samples.zipped(members | {names[data[0] % len(names)]: data[1:]}))

    return Target(repacked, [bytes([n]) + members[name] for n, name in enumerate(names)])


def words() -> Target:
    from vocabgen.wordlists import read_words

    return Target(
        lambda data: read_words("a.csv" if len(data) % 2 else "a.txt", data),
        [samples.WORDS, samples.TYPED],
    )


def graded() -> Target:
    from vocabgen.wordlists.graded import read_graded

    return Target(lambda data: read_graded("a.csv", data), [samples.GRADED, "1 the\n2001 go v\n"])


def roster() -> Target:
    from vocabgen.pilots.rosters import read_roster

    return Target(lambda data: read_roster("a.csv", data), [samples.ROSTER, "1. Ito, Ken\n2. Al\n"])


def responses() -> Target:
    from vocabgen.services.item_analysis import Files, analyse_file

    key = "key.csv", samples.KEY.encode()
    return Target(
        lambda data: analyse_file(Files(("a.csv", data), key if b",A" in data else None)),
        [samples.responses(), samples.long_responses(), samples.scores()],
    )


def key() -> Target:
    from vocabgen.pilots.importing import read_responses

    answers = samples.responses().encode()
    return Target(
        lambda data: read_responses("a.csv", answers, ("key.csv", data)),
        [samples.KEY, "Q1,Q2,Q3,Q4,Q5\nA,C,B,D,A\n"],
    )


def results() -> Target:
    sys.path.insert(0, str(Path(__file__).parents[2]))
    from tests.pilots.importing import platforms
    from vocabgen.services import importing

    quiz = platforms.quiz_of([platforms.item(word) for word in platforms.WORDS])
    asked = {layout: exported(quiz) for layout, exported in platforms.LAYOUTS.items()}
    own, lettered = (importing.Wanted(quizzes=[quiz.id], version=each) for each in ("own", "A"))
    return Target(
        lambda data: importing.preview("a.csv", data, lettered if b"PriKey" in data else own),
        [platforms.as_csv(layout(each, platforms.sit(each))) for layout, each in asked.items()],
    )


def parameters() -> Target:
    from vocabgen.pilots.item_analysis.files import read_design
    from vocabgen.services.item_analysis import link

    def read(data: bytes) -> object:
        if data.startswith(b"item,a"):
            return link(("a.csv", data), ("b.csv", samples.CALIBRATION.encode()))
        return read_design("a.csv", data, ["Q1", "Q2"])

    return Target(read, [samples.DESIGN, samples.CALIBRATION])


def anova() -> Target:
    from vocabgen.services.anova import analyse

    return Target(lambda data: analyse("a.csv", data), [samples.ANOVA])


def template() -> Target:
    from vocabgen.passages.readers.decoding import decode
    from vocabgen.services.templates import TemplateRequest, examples, make

    sums = '{"stem": "{a} + 2", "key": "{b}", "distractors": ["{a}", "0"], "fields": {"a": [1, 2]}'
    return Target(
        lambda data: make(TemplateRequest(template=decode(data), count=3, seed=1)),
        [*examples().values(), sums + ', "computed": {"b": "round(a / 1 + 2 ** 1, 1)"}}'],
    )


def bank() -> Target:
    from vocabgen.exports.options import Options
    from vocabgen.exports.registry import FORMATS
    from vocabgen.services.bank_files import read, take_in

    def import_and_export(data: bytes) -> None:
        take_in(file := read("a.json", data), replace=True)
        list(FORMATS.values())[len(data) % len(FORMATS)].render(file, Options())

    return Target(import_and_export, [samples.stock()["bank"]])


def backup() -> Target:
    from vocabgen.services.backups import restore

    return Target(
        lambda data: restore("a.gz", io.BytesIO(gzip.compress(data, 1))),
        [gzip.decompress(samples.stock()["backup"])],
    )


def study() -> Target:
    from vocabgen.reports.archive import rerun

    tables = ["manifest.json", "students.csv", "responses.csv", "items.json"]
    return in_zip(samples.study(), lambda data: rerun("a.zip", data), *tables)


def thesaurus() -> Target:
    from vocabgen.lexicon.entries import blocks, parse

    return Target(
        lambda data: list(map(parse, blocks(data.decode(errors="replace")))), [samples.THESAURUS]
    )


def cleaning() -> Target:
    from vocabgen.passages.document import Document
    from vocabgen.passages.language import require_english
    from vocabgen.passages.readability import score

    def read(data: bytes) -> None:
        document = Document.from_text(data.decode(errors="replace"))
        score(document.sentences)
        require_english(document.text)

    broken = "“The fi rst of fi cer,”[2] said Dr.\r\nAl-\nlen.The U.S. cafe\u0301 re\xadopened…\n\n"
    return Target(read, [samples.TEXT, broken + samples.TEXT])


def text_file(name: str, seed: Callable[[], str | bytes]) -> Callable[[], Target]:
    def target() -> Target:
        from vocabgen.passages.readers import read

        return Target(lambda data: read(name, data), [seed()])

    return target


def epub() -> Target:
    from vocabgen.passages.readers import read

    return in_zip(
        samples.book(), lambda data: read("a.epub", data), *samples.unzipped(samples.book())
    )


def docx() -> Target:
    from vocabgen.passages.readers import read
    from vocabgen.wordlists import read_words

    return in_zip(
        samples.document(),
        lambda data: (read("a.docx", data), read_words("a.docx", data)),
        *("word/document.xml", "docProps/core.xml", "_rels/.rels", "[Content_Types].xml"),
    )


def xlsx() -> Target:
    from vocabgen.wordlists.graded import read_graded

    return in_zip(
        samples.workbook(samples.GRADED),
        lambda data: read_graded("a.xlsx", data),
        *("xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml", "[Content_Types].xml"),
    )


TARGETS = {
    **{
        each.__name__: each for each in (words, graded, roster, responses, key, results, parameters)
    },
    **{each.__name__: each for each in (anova, template, bank, backup, study, thesaurus, cleaning)},
    **{each.__name__: each for each in (epub, docx, xlsx)},
    "zip": text_file("a.epub", samples.book),
    "markdown": text_file("a.md", lambda: samples.MARKDOWN),
    "html": text_file("a.html", lambda: samples.PAGE),
    "feed": text_file("a.rss", lambda: samples.FEED),
    "jsonl": text_file("a.jsonl", lambda: samples.JSON_LINES),
    "pdf": text_file("a.pdf", samples.pdf),
}


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    import atheris

    chance, values = random.Random(seed), list(_VALUE.finditer(data))
    if not values or chance.random() < 0.4:
        return atheris.Mutate(data, longest)
    old = chance.choice(values)
    new = chance.choice(_ODD) if chance.random() < 0.7 else chance.choice(values)[0]
    if old[0].startswith(b'"') and chance.random() < 0.7:
        new = b'"%b"' % new.strip(b'"')
    return (data[: old.start()] + new + data[old.end() :])[:longest]


def fuzz(name: str, seconds: int, keep: Path, corpus: Path) -> None:
    """Runs in a process of its own, which it ends."""
    import atheris

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    with atheris.instrument_imports(include=["vocabgen"], enable_loader_override=False):
        from vocabgen.errors import InputError

        read, seeds = TARGETS[name]()
        for number, seed in enumerate(seeds):
            data = seed.encode() if isinstance(seed, str) else seed
            # A seed that is refused would leave most of its reader untried.
            read(data)
            (corpus / str(number)).write_bytes(data)
    seen, tried, end = set(), count(1), time.process_time() + seconds

    def report(kind: str, detail: str, data: bytes) -> None:
        if kind not in seen:
            seen.add(kind)
            (kept := keep / f"{name}-{len(seen)}").write_bytes(data)
            print(f"  {kind}: {detail[:150]!a} ({kept})", flush=True)

    def attempt(data: bytes) -> None:
        start = time.process_time()
        with warnings.catch_warnings(record=True) as caught:
            try:
                read(data)
            except InputError:
                pass
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                last = [frame for frame in frames if "/vocabgen/" in frame.filename][-1]
                place = f"{Path(last.filename).name}:{last.lineno}"
                report(f"{type(error).__name__} at {place}", str(error), data)
        for each in caught:
            report(f"Warning at {Path(each.filename).name}:{each.lineno}", str(each.message), data)
        if (spent := time.process_time() - start) > SLOW_SECONDS:
            report("Slow", f"{spent:.0f} s", data)
        # libFuzzer's own limit goes by the clock, which on a busy machine says little.
        if (number := next(tried)) and start > end:
            print(f"Tried {number}", file=sys.stderr, flush=True)
            os._exit(0)

    longest = 8_000 + max(map(len, seeds))
    flags = [f"-max_len={longest}", "-timeout=120", "-mutate_depth=3"]
    flags += ["-rss_limit_mb=0", f"-artifact_prefix={keep}/{name}-"]
    atheris.Setup([name, str(corpus), *flags], attempt, custom_mutator=mutate)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=20, help="Of CPU, for each reader.")
    parser.add_argument("--keep", type=Path, help="Where to put the inputs that fail.")
    parser.add_argument("--corpus", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    keep = given.keep or Path(tempfile.mkdtemp(prefix="vocabgen-faults-"))
    keep.mkdir(exist_ok=True)
    if given.corpus:
        fuzz(given.names[0], given.seconds, keep, given.corpus)
    total, failed = 0, False
    for name in given.names or TARGETS:
        with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as corpus:
            flags = [f"--seconds={given.seconds}", f"--keep={keep}", f"--corpus={corpus}"]
            run = subprocess.run(
                [sys.executable, __file__, name, *flags],
                env=os.environ | {"VOCABGEN_HOME": home, "VOCABGEN_DATABASE_URL": ""},
                capture_output=True,
                text=True,
                errors="replace",
            )
        done = re.search(r"Tried (\d+)", run.stderr)
        total += int(done[1]) if done else 0
        print(f"{name}:", f"{int(done[1]):,} inputs" if done else run.stderr[-1500:])
        print(run.stdout, end="", flush=True)
        failed |= bool(run.stdout) or not done
    print(f"{total:,} inputs in all")
    return failed


if __name__ == "__main__":
    sys.exit(main())
