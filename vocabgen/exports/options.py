"""What the user may choose about an export."""

from typing import Literal

from pydantic import Field, field_validator

from vocabgen.exports.controls import one_line
from vocabgen.records import Model

DEFAULT_TITLE = "Quiz"


class Options(Model):
    """A format takes no notice of a setting that is not meant for it."""

    title: str = Field(
        DEFAULT_TITLE, max_length=200, description="The name of the quiz, category or deck."
    )
    part: Literal["both", "worksheet", "key"] = Field(
        "both", description="What `text`, `html` and `docx` hold."
    )
    h5p_version: str = Field(
        "1.20",
        pattern=r"^[0-9]{1,2}\.[0-9]{1,3}$",
        description="The version of H5P's Question Set library that your site has.",
    )

    @field_validator("title")
    @classmethod
    def _plain_title(cls, value: str) -> str:
        return one_line(value) or DEFAULT_TITLE

    def titled(self, title: str) -> "Options":
        """These options, with this title unless the user gave one."""
        if "title" in self.model_fields_set:
            return self
        return Options(**{**self.model_dump(), "title": title})
