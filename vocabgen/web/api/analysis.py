"""Item analysis of a file or of a sitting, and linking. The services load SciPy, so each is
imported when it is first used.
"""

from typing import Literal

from flask import Blueprint
from pydantic import Field, Json

from vocabgen.downloads import Download
from vocabgen.pilots.item_analysis.records import ItemAnalysis, Section
from vocabgen.pilots.item_analysis.request import Correction, Wanted
from vocabgen.records import Model
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Upload

blueprint = Blueprint("analysis", __name__)


class ResponsesUpload(Wanted):
    """Students' answers, and what to do with them."""

    responses: Upload = Field(description="A row a student and a column an item.")
    key: Upload | None = Field(None, description="A table of item,key.")
    design: Upload | None = Field(None, description="Each item's features, for the LLTM.")
    groups: Upload | None = Field(None, description="A row a student, with the `group` column.")
    blank: Literal["wrong", "missing"] | None = Field(None, description="What a blank means.")
    corrections: Json[list[Correction]] = Field(default_factory=list, description="A JSON list.")


class Corrections(Model):
    """Changes to a sitting's scoring. Other items keep any corrections that they have."""

    corrections: list[Correction]


class Calibrations(Model):
    """Two tables of item,a,b,c, or two analyses as JSON."""

    old: Upload
    new: Upload
    method: Literal["stocking_lord", "haebara", "haebara_one_way", "mean_mean", "mean_sigma"] = (
        "stocking_lord"
    )


@Operation(ItemAnalysis, takes=ResponsesUpload, via="multipart").at(blueprint, "POST", "/analyze")
def analyse_responses(upload: ResponsesUpload) -> ItemAnalysis:
    """Find which items to keep. Nothing is stored."""
    from vocabgen.services import item_analysis

    files = item_analysis.Files(upload.responses, upload.key, upload.design, upload.groups)
    return item_analysis.analyse_file(files, upload.blank, upload, upload.corrections)


@Operation(Download, takes=ResponsesUpload, via="multipart").at(
    blueprint, "POST", "/analyze/report"
)
def report_responses(upload: ResponsesUpload) -> Download:
    """The same analysis as one HTML file, which names no student."""
    from vocabgen.services import item_analysis

    return item_analysis.report(analyse_responses(upload))


@Operation(ItemAnalysis, takes=Wanted, via="query").at(
    blueprint, "GET", "/sittings/<sitting_id>/analysis"
)
def analyse_sitting(wanted: Wanted, sitting_id: str) -> ItemAnalysis:
    """Analyse a sitting's items, and bring their statistics in the bank up to date."""
    from vocabgen.services import sitting_analysis

    return sitting_analysis.analyse(sitting_id, wanted)


@Operation(Download, takes=Wanted, via="query").at(
    blueprint, "GET", "/sittings/<sitting_id>/analysis/report"
)
def report_sitting(wanted: Wanted, sitting_id: str) -> Download:
    """The same analysis as one HTML file, which names no student."""
    from vocabgen.services import item_analysis, sitting_analysis

    return item_analysis.report(sitting_analysis.analyse(sitting_id, wanted))


@Operation(ItemAnalysis, takes=Corrections).at(blueprint, "POST", "/sittings/<sitting_id>/scoring")
def correct_scoring(given: Corrections, sitting_id: str) -> ItemAnalysis:
    """Change keys or drop items of a sitting that is not open, and analyse it again."""
    from vocabgen.services import sitting_analysis

    sitting_analysis.correct(sitting_id, given.corrections)
    return sitting_analysis.analyse(sitting_id)


@Operation(Section, takes=Calibrations, via="multipart").at(blueprint, "POST", "/link")
def link_calibrations(given: Calibrations) -> Section:
    """Put new item parameters on the scale of old ones."""
    from vocabgen.services import item_analysis

    return item_analysis.link(given.old, given.new, given.method)
