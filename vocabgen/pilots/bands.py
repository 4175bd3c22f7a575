"""Divide students by proficiency."""

from itertools import pairwise
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from vocabgen.analysis.responses import Floats, Mask
from vocabgen.items import Word
from vocabgen.records import Model

# Those of Susanti et al. (2017), on TOEIC's scale.
PAPER_LIMITS = [495.0, 690.0]


class StudySettings(Model):
    """How students are divided by proficiency."""

    outside: Literal["roster", "figural"] = Field(
        "roster", description="The score that came with the students, or the figural block's."
    )
    outside_name: Word = Field("", description="Such as TOEIC.")
    band_limits: Annotated[list[float], Field(max_length=9)] | None = Field(
        None,
        description="The highest outside score of each band but the last. By default 495 and 690, "
        "or for the figural block the scores that cut the students into thirds.",
    )

    @model_validator(mode="after")
    def _rising(self) -> Self:
        if any(lower >= upper for lower, upper in pairwise(self.band_limits or ())):
            raise ValueError("the bands' limits must rise, as in 495, 690")
        return self

    def completed(self, scores: Floats) -> Self:
        """With the name and limits that suit these scores, where none were given."""
        figural, limits = self.outside == "figural", self.band_limits
        if limits is None:
            limits = _thirds(scores[~np.isnan(scores)]) if figural else PAPER_LIMITS
        name = self.outside_name or ("Figural score" if figural else "Outside score")
        return self.model_copy(update={"outside_name": name, "band_limits": limits})


def _thirds(scores: Floats) -> list[float]:
    if not len(scores):
        return []
    cuts = np.unique(np.quantile(scores, [1 / 3, 2 / 3], method="inverted_cdf"))
    return [float(cut) for cut in cuts if cut < scores.max()]


def bands(outside: Floats, limits: list[float]) -> list[tuple[str, Mask]]:
    """Each band's name and members. A student with no score is in none."""
    if not limits or np.isnan(outside).all():
        return []
    if (np.nan_to_num(np.r_[outside, limits]) % 1).any():
        middle = [f"Over {lower:g}, up to {upper:g}" for lower, upper in pairwise(limits)]
        names = [f"Up to {limits[0]:g}", *middle, f"Over {limits[-1]:g}"]
    else:
        middle = [f"{lower + 1:g} to {upper:g}" for lower, upper in pairwise(limits)]
        names = [f"Up to {limits[0]:g}", *middle, f"{limits[-1] + 1:g} and over"]
    edges = pairwise([-np.inf, *limits, np.inf])
    return [
        (name, (outside > lower) & (outside <= upper))
        for name, (lower, upper) in zip(names, edges, strict=True)
    ]
