"""What students answered: from a sitting, a result file or a simulation."""

from dataclasses import dataclass
from typing import NamedTuple

from vocabgen.analysis.responses import Choices, Floats, Scores
from vocabgen.items import AnyItem


@dataclass(frozen=True)
class Student:
    """A row of the results. The label may be a real name, so no shared report shows it."""

    label: str
    # The form that the student took.
    form: str | None = None
    class_name: str | None = None
    outside_score: float | None = None


class Difficulty(NamedTuple):
    """What an adaptive test takes an item's difficulty to be. Unless piloted, it is predicted."""

    logits: float
    sd: float
    piloted: bool


@dataclass(frozen=True)
class Column:
    """An item as the results know it. A bare file gives no more than a name, and perhaps a key."""

    name: str
    options: tuple[str, ...] = ()
    answer: int | None = None
    item: AnyItem | None = None
    version: int | None = None
    difficulty: Difficulty | None = None


@dataclass(frozen=True)
class Results:
    """Students by items. `choices` counts in each column's `options`, whatever order was shown."""

    title: str
    students: list[Student]
    columns: list[Column]
    scores: Scores
    choices: Choices | None = None
    # NaN where no time was recorded.
    seconds: Floats | None = None
    # Made-up students are no evidence about real ones, and every page of a report says so.
    simulated: bool = False
    # Who or what was left out, and why.
    exclusions: tuple[str, ...] = ()
