"""What a researcher asks of a pilot, and what is kept of it."""

from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from vocabgen.items import MAX_TARGETS, Bounds, Pos, Request, Whole, Word, level_range
from vocabgen.passages.starter import COLLECTION
from vocabgen.pilots.bands import StudySettings
from vocabgen.pilots.layout import Design
from vocabgen.records import Model

# Fewer cannot tell the five rules apart and leave anything over to test them against.
FEWEST_FIGURAL, MOST_FIGURAL = 8, 60


class Brief(Design):
    """A design, and what to make its items from."""

    title: str = Field("Pilot", max_length=150)
    level: str = Field("4", description="The targets' word levels: `4`, or `3-6`.")
    words: list[Word] | None = Field(
        None, max_length=MAX_TARGETS, description="Draw the targets from these, not by level."
    )
    collections: list[Word] = Field(
        [COLLECTION], min_length=1, max_length=100, description="Where passages come from."
    )
    word_list: Word | None = Field(None, description="A stored graded list to take levels from.")
    bounds: Bounds = Bounds()
    figural: int = Field(
        0, ge=0, le=MOST_FIGURAL, description="Figural analogies at the start of every form."
    )
    seed: Annotated[Whole, Field(lt=2**62)] | None = Field(
        None, description="Repeats a design. Drawn if not given."
    )

    @field_validator("level", mode="before")
    @classmethod
    def _level_range(cls, value: object) -> str:
        return level_range(value)

    @model_validator(mode="after")
    def _enough(self) -> Self:
        if 0 < self.figural < FEWEST_FIGURAL:
            raise ValueError(f"a figural block needs at least {FEWEST_FIGURAL} items")
        if self.words is not None and len(self.words) < self.wanted:
            raise ValueError(
                f"this design has {self.wanted} targets and the list has {len(self.words)} words; "
                "give about twice as many words as targets"
            )
        return self

    @property
    def wanted(self) -> int:
        """How many different target words it takes."""
        return self.targets + self.anchors

    @property
    def form_names(self) -> list[str]:
        """Letters, as sittings and imports use, unless there are too many forms."""
        if self.forms <= len(ascii_uppercase):
            return list(ascii_uppercase[: self.forms])
        return [str(number) for number in range(1, self.forms + 1)]

    @property
    def settings(self) -> StudySettings:
        """The report's, until others are chosen."""
        return StudySettings(outside="figural" if self.figural else "roster")

    def request(self, words: list[str]) -> Request:
        """The request that tries some words in all eight profiles."""
        shared = {"collections", "word_list", "bounds", "seed"}
        return Request(words=words, profile="each", **self.model_dump(include=shared))


class Tally(Model):
    """What became of the words that were tried."""

    tried: int = 0
    refusals: dict[str, int] = Field({}, description="By profile, the words that cannot make it.")
    uneven: int = Field(0, description="Made all eight, but with another sense, key or origin.")
    clashing: int = Field(0, description="Would give away another item, whatever the form.")


class Seat(Model):
    """An item as the design planned it."""

    word: str = Field(description="The target's lemma, which no other target has.")
    pos: Pos
    profile: str
    forms: list[str]


class Pilot(Model):
    """A pilot. Its forms are quizzes in the bank."""

    id: str
    brief: Brief
    settings: StudySettings
    state: Literal["making", "ready", "failed"] = "making"
    error: str | None = None
    job: str | None = Field(None, description="The job that is trying words.")
    quizzes: dict[str, int] = Field({}, description="Each form's quiz.")
    seats: dict[str, Seat] = Field({}, description="By item id.")
    tally: Tally = Tally()
    reserve: list[str] = Field([], description="The words from which a target can be replaced.")
    left_out: list[str] = Field([], description="Sittings that the report does not pool.")

    @property
    def prefix(self) -> str:
        """The start of its items' ids. Two pilots with one seed must not share edits or answers."""
        return f"{self.id}-"
