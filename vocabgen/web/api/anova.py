"""Analyse the variance in a table of items."""

from flask import Blueprint
from pydantic import Field

from vocabgen.analysis.anova import Anova
from vocabgen.downloads import Download
from vocabgen.records import Model
from vocabgen.services import anova
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Upload

blueprint = Blueprint("anova", __name__, url_prefix="/anova")


class ItemTableUpload(Model):
    """A table of items."""

    file: Upload = Field(description="CSV or Excel, with the columns item, profile and p.")


@Operation(Anova, takes=ItemTableUpload, via="multipart").at(blueprint, "POST", "")
def analyse_variance(upload: ItemTableUpload) -> Anova:
    """Test whether share correct differs between profiles, and by RPD, SIM and DWD."""
    return anova.analyse(*upload.file)


@Operation(Download, takes=ItemTableUpload, via="multipart").at(blueprint, "POST", "/report")
def report_variance(upload: ItemTableUpload) -> Download:
    """The same analysis as one HTML file, with charts."""
    return anova.report(*upload.file)
