"""A study for publication, in one zip file from which its analysis can be run again."""

import csv
import io
import math
import platform
from collections.abc import Iterator
from importlib.metadata import version
from importlib.resources import files
from typing import Any, NamedTuple
from zipfile import ZipFile

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from vocabgen.analysis.responses import NOT_SHOWN, OMITTED
from vocabgen.downloads import Download
from vocabgen.errors import LimitError
from vocabgen.exports import archives
from vocabgen.exports.attribution import credit
from vocabgen.items import AnyItem, Item
from vocabgen.passages.licensing import is_open
from vocabgen.passages.readers.archive import unpack
from vocabgen.pilots.bands import StudySettings
from vocabgen.pilots.results import Column, Results, Student
from vocabgen.pilots.sample import items_of, select
from vocabgen.pilots.study import Background, Study, analyse
from vocabgen.records import Model
from vocabgen.reports import frame, study
from vocabgen.reports.sheets import sheet
from vocabgen.versions import refuse_later
from vocabgen.wording import counted

FORMAT_VERSION = 1
MAX_CELLS = 25_000_000
# Libraries differ in their last digits between versions and machines.
TOLERANCE = 1e-6

_ITEMS = TypeAdapter(list[AnyItem])


class Manifest(Model):
    """All that a rerun needs beside the responses and items."""

    format_version: int = Field(FORMAT_VERSION, le=FORMAT_VERSION)
    title: str
    simulated: bool
    forms: list[str | None]
    exclusions: list[str]
    settings: StudySettings
    background: Background
    item_versions: list[int | None]
    versions: dict[str, str]


class Rerun(NamedTuple):
    """The analysis made afresh, and each place where a number is not the archive's."""

    study: Study
    differences: list[str]
    versions: dict[str, str]


class Packed(NamedTuple):
    """An archive, with the analysis and the report's files that it holds."""

    archive: Download
    study: Study
    files: list[Download]


def pack(results: Results, settings: StudySettings, background: Background) -> Packed:
    """The pseudonymised responses, the items, their analysis and its report."""
    sample = select(results)
    analysis = analyse(sample, settings, background)
    # A later word list may grade a key otherwise.
    levels = {row.item: row.key_level for row in analysis.items}
    forms = list(dict.fromkeys(student.form for student in sample.students))
    manifest = Manifest(
        title=sample.title,
        simulated=sample.simulated,
        forms=forms,
        exclusions=list(sample.exclusions),
        settings=settings,
        background=background.model_copy(update={"key_levels": levels}),
        item_versions=[column.version for column in sample.columns],
        versions={name: version(name) for name in ("vocabgen", "numpy", "scipy")}
        | {"python": platform.python_version()},
    )
    analysis = analysis.model_copy(update={"background": manifest.background})
    items, report = items_of(sample), study.files(analysis)
    members = {
        "README.txt": _readme(manifest, items).encode(),
        "manifest.json": manifest.model_dump_json(indent=1).encode(),
        "students.csv": sheet(
            ("student", "form", "outside_score"),
            ((s.label, forms.index(s.form) + 1, s.outside_score) for s in sample.students),
        ),
        "responses.csv": sheet(
            ("student", "number", "score", "choice", "seconds"), _responses(sample)
        ),
        "items.json": _ITEMS.dump_json([c.item for c in sample.columns if c.item], indent=1),
        "licences.csv": sheet(
            ("number", "item", "licence", "open", "credit"),
            (
                (n, i.id, i.passage.licence, is_open(i.passage.licence), credit(i.passage))
                for n, i in enumerate(items, 1)
            ),
        ),
        **{file.name: file.content for file in report},
    }
    name = "simulated-study.zip" if sample.simulated else "study.zip"
    return Packed(Download(name, "application/zip", archives.pack(members)), analysis, report)


def _readme(manifest: Manifest, items: list[Item]) -> str:
    closed = sum(not is_open(item.passage.licence) for item in items)
    warning = f"No open licence is known for {counted(closed, 'passage')}: see licences.csv."
    opening = [manifest.title, frame.SIMULATED * manifest.simulated, warning * bool(closed)]
    codebook = files("vocabgen.reports") / "templates" / "codebook.txt"
    exclusions = "\n".join(["EXCLUSIONS", *(manifest.exclusions or ["None."])])
    parts = [*filter(None, opening), codebook.read_text(encoding="utf-8").strip(), exclusions]
    return "\n\n".join(parts) + "\n"


def _responses(sample: Results) -> Iterator[tuple[object, ...]]:
    for row, column in np.argwhere(~np.isnan(sample.scores)).tolist():
        choice = None if sample.choices is None else int(sample.choices[row, column])
        seconds = math.nan if sample.seconds is None else float(sample.seconds[row, column])
        yield (
            sample.students[row].label,
            column + 1,
            int(sample.scores[row, column]),
            None if choice is None else max(choice, OMITTED) + 1,
            None if math.isnan(seconds) else seconds,
        )


def rerun(name: str, data: bytes) -> Rerun:
    """Analyse an archive's responses again, and compare every number with those that it holds."""
    with unpack(name, data, "a study archive") as archive:
        try:
            manifest = Manifest.model_validate_json(archive.read("manifest.json"))
        except ValidationError as error:
            refuse_later(name, error)
            raise
        results = _results(archive, manifest)
        published = from_json(archive.read("study.json"))
    fresh = analyse(results, manifest.settings, manifest.background)
    differences = list(_differences(published, fresh.model_dump(mode="json"), "study"))
    return Rerun(fresh, differences, manifest.versions)


def _rows(archive: ZipFile, name: str) -> Iterator[dict[str, str]]:
    try:
        yield from csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig")), restval="")
    except csv.Error as error:
        raise ValueError(name) from error


def _score(cell: str) -> float:
    # A roster takes none as large, and sums of squares would overflow.
    if abs(score := float(cell or "nan")) >= 1e9:
        raise ValueError(cell)
    return score


def _results(archive: ZipFile, manifest: Manifest) -> Results:
    """Any fault is a ValueError or LookupError, which `unpack` puts in plain words."""
    items = _ITEMS.validate_json(archive.read("items.json"))
    forms = {str(number): form for number, form in enumerate(manifest.forms, 1)}
    students = [
        Student(r["student"], forms[r["form"]], None, _score(r["outside_score"]))
        for r in _rows(archive, "students.csv")
    ]
    if len(students) * len(items) > MAX_CELLS:
        raise LimitError("too-large", f"Students times items is over the limit of {MAX_CELLS:,}.")
    rows = {student.label: row for row, student in enumerate(students)}
    columns = {str(column + 1): column for column in range(len(items))}
    options = {str(place + 1): place for place in range(OMITTED, np.iinfo(np.int16).max)}
    scores = np.full((len(students), len(items)), np.nan)
    choices = np.full(scores.shape, NOT_SHOWN, dtype=np.int16)
    for answer in _rows(archive, "responses.csv"):
        cell = rows[answer["student"]], columns[answer["number"]]
        scores[cell] = {"0": 0, "1": 1}[answer["score"]]
        choices[cell] = options[answer["choice"]] if answer["choice"] else NOT_SHOWN
    return Results(
        title=manifest.title,
        students=students,
        columns=[Column(item.id, tuple(item.options), item.answer, item) for item in items],
        scores=scores,
        choices=choices if (choices != NOT_SHOWN).any() else None,
        simulated=manifest.simulated,
        exclusions=tuple(manifest.exclusions),
    )


def _differences(published: Any, fresh: Any, path: str) -> Iterator[str]:
    """Wording may change between versions, and fields may be added; numbers may not move."""
    if isinstance(published, dict) and isinstance(fresh, dict):
        for key, value in published.items():
            yield from _differences(value, fresh.get(key), f"{path}.{key}")
    elif isinstance(published, list) and isinstance(fresh, list) and len(published) == len(fresh):
        for place, pair in enumerate(zip(published, fresh, strict=True)):
            yield from _differences(*pair, f"{path}[{place}]")
    elif isinstance(published, float | int) and isinstance(fresh, float | int):
        if not math.isclose(published, fresh, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            yield f"{path} was {published:.6g}, and is now {fresh:.6g}"
    elif published != fresh and not (isinstance(published, str) and isinstance(fresh, str)):
        yield f"{path} is not what it was"
