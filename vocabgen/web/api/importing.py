"""Result files from paper and from other platforms."""

from flask import Blueprint
from pydantic import Field, field_validator

from vocabgen.services import importing
from vocabgen.services.importing import Import, Wanted
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Upload

blueprint = Blueprint("importing", __name__, url_prefix="/results")


class ResultFile(Wanted):
    """A result file, and what it answers. Put commas between several quizzes or classes."""

    file: Upload
    dry_run: bool = Field(False, description="Only say what would be saved.")

    @field_validator("quizzes", "classes", mode="before")
    @classmethod
    def _listed(cls, value: object) -> object:
        if isinstance(value, str):
            return [part.strip() for part in value.split(",") if part.strip()]
        return value


@Operation(Import, takes=ResultFile, via="multipart").at(blueprint, "POST", "/imports")
def import_results(sent: ResultFile) -> Import:
    """Match a result file to saved quizzes, and keep it as a closed sitting."""
    return (importing.preview if sent.dry_run else importing.save)(*sent.file, sent)
