"""What an item analysis finds. A value that cannot be computed is None, with a reason nearby."""

from collections.abc import Iterable, Mapping
from math import isfinite
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field

from vocabgen.pilots.item_analysis.request import Correction
from vocabgen.records import Model

Value = bool | int | float | str | None


def figure(value: Any) -> float | None:
    return float(value) if value is not None and isfinite(value) else None


def figures(values: Iterable[Any]) -> list[float | None]:
    return [figure(value) for value in values]


class ClassicalItem(Model):
    """An item's share right, and its correlations with the total and with the rest."""

    item: str
    facility: float | None = None
    rit: float | None = None
    rir: float | None = None
    alpha_if_dropped: float | None = None
    reason: str | None = None


class ClassicalPart(Model):
    """Classical test theory."""

    alpha: float | None = None
    score_mean: float | None = None
    score_sd: float | None = None
    items: list[ClassicalItem]
    reason: str | None = None


class RaschPart(Model):
    """The Rasch model. Lists are in column order."""

    method: Literal["conditional", "marginal"]
    difficulty: list[float | None] = Field(description="Sums to zero within each linked set.")
    se: list[float | None]
    infit: list[float | None]
    outfit: list[float | None]
    linked_set: list[int | None] = Field(description="Difficulties compare only within a set.")
    item_reasons: list[str | None]
    loglik: float | None = None
    reason: str | None = None


class TwoPlPart(Model):
    """The 2PL by marginal ML. Unless it `converged`, `loglik` is only where the search stopped."""

    loglik: float | None = None
    converged: bool = False
    reason: str | None = None


class Flag(Model):
    """Something to know about an item."""

    item: str
    code: str
    message: str
    option: str | None = Field(None, description="The likely key, or the option at fault.")


class OptionRow(Model):
    """Who chose one option."""

    option: str
    key: bool
    count: int
    share: float
    mean_score: float | None = Field(description="Null if nobody chose it, or if adaptive.")
    rest_correlation: float | None
    by_ability: list[float] = Field(description="Its share in equal groups, the weakest first.")


class JudgedItem(Model):
    """An item and its verdict."""

    item: str
    label: str = Field(description="Its number and target, where the name is only an id.")
    question: str | None = Field(description="Its passage and stem, if the results have them.")
    answers: int = Field(description="How many students have a score on it.")
    verdict: str
    explanation: str
    by_ability: list[float] = Field(description="Share right in equal groups, the weakest first.")
    options: list[OptionRow]
    omitted: int | None


class Sheet(Model):
    """A table. `headings` gives each field of a row in words."""

    caption: str
    headings: dict[str, str]
    rows: list[dict[str, Value]]
    note: str = ""

    @classmethod
    def of(cls, caption: str, note: str = "", /, **columns: tuple[str, Iterable[Any]]) -> Self:
        """From each field's heading and values."""
        cells = zip(*(map(_plain, values) for _, values in columns.values()), strict=True)
        return cls(
            caption=caption,
            headings={name: heading for name, (heading, _) in columns.items()},
            rows=[dict(zip(columns, row, strict=True)) for row in cells],
            note=note,
        )


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return figure(value) if isinstance(value, float) else value


def noted(reasons: Mapping[int, object], count: int) -> tuple[str, list[str | None]]:
    """The column that says why a row has gaps."""
    return "Note", [str(reasons[row]) if row in reasons else None for row in range(count)]


class Line(Model):
    """A curve, perhaps with a band. It has a gap wherever it is null."""

    name: str
    y: list[float | None]
    lower: list[float | None] = Field([])
    upper: list[float | None] = Field([])
    style: Literal["bold", "thin", "dots"] = "bold"


class Plot(Model):
    """The numbers behind a chart."""

    title: str
    x_label: str
    y_label: str
    x: list[float]
    lines: list[Line]
    shares: bool = Field(True, description="The values run from 0 to 1.")
    curtains: tuple[float, float] | None = Field(None, description="5% lie beyond each.")


class Section(Model):
    """One further analysis. With a `reason`, it could not be done."""

    title: str = ""
    reason: str | None = None
    sentences: list[str] = Field([])
    values: dict[str, Value] = Field({})
    tables: dict[str, Sheet] = Field({})
    plots: list[Plot] = Field([])


class ItemAnalysis(Model):
    """Which items to keep. Students are known by their number, from 1, in the results."""

    title: str
    simulated: bool
    adaptive: bool
    students: int
    answers_per_item: int = Field(description="The median, which decides what a report shows.")
    summary: list[str]
    notes: list[str] = Field(description="What was left out, and cautions.")
    classical: ClassicalPart
    rasch: RaschPart
    twopl: TwoPlPart
    flags: list[Flag]
    items: list[JudgedItem]
    corrections: list[Correction]
    sections: dict[str, Section]
    names: list[str] | None = Field(None, description="Each student's, if they were asked for.")
