"""Make figural analogies."""

from flask import Blueprint
from pydantic import Field

from vocabgen.downloads import Download
from vocabgen.services import drafts, figural
from vocabgen.services.figural import FiguralRequest, FiguralSet, PictureFormat
from vocabgen.web.api.operations import Operation

blueprint = Blueprint("figural", __name__, url_prefix="/figural")


class FiguralPictures(FiguralRequest):
    """Figural analogies, to be drawn."""

    format: PictureFormat = "svg"


class FiguralDrafts(FiguralRequest):
    """Figural analogies, to be saved."""

    tags: list[str] = Field([], max_length=100)
    quiz: str | None = Field(None, description="Also make a quiz with this title.")


@Operation(FiguralSet, takes=FiguralRequest).at(blueprint, "POST", "")
def make_figural(request: FiguralRequest) -> FiguralSet:
    """Make figural analogies, without saving them."""
    return figural.make(request)


@Operation(Download, takes=FiguralPictures).at(blueprint, "POST", "/pictures")
def draw_figural(request: FiguralPictures) -> Download:
    """Make figural analogies as a ZIP file of pictures, with their key."""
    return figural.archive(figural.make(request), request.format)


@Operation(drafts.Saved, takes=FiguralDrafts).at(blueprint, "POST", "/drafts")
def save_figural(request: FiguralDrafts) -> drafts.Saved:
    """Make figural analogies and save them in the bank as drafts."""
    made = figural.make(request)
    return drafts.save(made, made.seed, request.tags, request.quiz)
