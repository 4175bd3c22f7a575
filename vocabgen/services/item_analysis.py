"""Item analysis of a file of responses, its report, and linking."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from vocabgen.downloads import Download
from vocabgen.pilots.importing import Blank, read_responses
from vocabgen.pilots.item_analysis import core, files
from vocabgen.pilots.item_analysis.case import Beside
from vocabgen.pilots.item_analysis.records import ItemAnalysis, Section
from vocabgen.pilots.item_analysis.request import Correction, Wanted
from vocabgen.pilots.results import Results

if TYPE_CHECKING:
    from vocabgen.analysis.linking import Method

# A file's name and content.
File = tuple[str, bytes]


class Files(NamedTuple):
    """The responses, and what may go with them."""

    responses: File
    key: File | None = None
    design: File | None = None
    groups: File | None = None


def analyse_file(
    given: Files,
    blank: Blank | None = None,
    wanted: Wanted = core.DEFAULT,
    corrections: Sequence[Correction] = (),
) -> ItemAnalysis:
    """Analyse any file that `read_responses` takes. Nothing is stored."""
    name, data = given.responses
    if wanted.group and wanted.group.casefold() not in ("class", "form") and not given.groups:
        regrouped = files.with_groups_as_classes(name, data, wanted.group)
        results = read_responses(f"{PurePosixPath(name).stem}.csv", regrouped, given.key, blank)
        wanted = wanted.model_copy(update={"group": "class"})
    else:
        results = read_responses(name, data, given.key, blank)
    beside = read_beside(results, wanted, given.design, given.groups)
    return core.analyse(results, wanted, corrections, beside)


def read_beside(
    results: Results, wanted: Wanted, design: File | None, groups: File | None
) -> Beside:
    beside = Beside()
    if design:
        items = [column.name for column in results.columns]
        beside = replace(beside, design=files.read_design(*design, items))
    if groups:
        found = files.read_groups(*groups, wanted.group, len(results.students))
        beside = replace(beside, groups=found)
    return beside


def report(analysis: ItemAnalysis) -> Download:
    """One HTML file, with no student's name in it."""
    from vocabgen.reports import frame, item_analysis

    return Download(
        f"{analysis.title} item analysis.html", frame.HTML, item_analysis.html(analysis)
    )


def link(old: File, new: File, method: "Method" = "stocking_lord") -> Section:
    """Put the new calibration on the old one's scale."""
    from vocabgen.pilots.item_analysis.linking import link_calibrations

    return link_calibrations(files.read_calibration(*old), files.read_calibration(*new), method)
