"""Profiles and word levels, in a teacher's terms."""

from typing import Literal

from vocabgen.items import MAX_LEVEL, Model
from vocabgen.wordlists.graded import CEFR_LEVELS

Name = Literal["easier", "medium", "harder"]


class Difficulty(Model):
    """A choice on the form, and the profiles that it stands for."""

    name: Name
    description: str
    with_text: str
    from_library: str


class Scales(Model):
    """The difficulties, and each word level's rough CEFR band."""

    difficulties: list[Difficulty]
    cefr: dict[int, str]


# A pasted text is as hard as it is, so only the library is asked for a reading level.
DIFFICULTIES = (
    Difficulty(
        name="easier",
        description="The wrong options are common words, far from the answer in meaning.",
        with_text="XLL",
        from_library="LLL",
    ),
    Difficulty(
        name="medium",
        description="The wrong options are tempting, and about as common as the answer.",
        with_text="XXX",
        from_library="XXX",
    ),
    Difficulty(
        name="harder",
        description="The wrong options are rarer words, near the answer in meaning.",
        with_text="XHH",
        from_library="HHH",
    ),
)


def profile_for(name: Name, *, has_text: bool) -> str:
    """The profile to ask for."""
    chosen = next(each for each in DIFFICULTIES if each.name == name)
    return chosen.with_text if has_text else chosen.from_library


def cefr_band(level: float) -> str:
    """A level's rough band: the inverse of how a graded list's CEFR labels are read."""
    return max((band for band, first in CEFR_LEVELS.items() if first <= level + 0.5), default="A1")


def scales() -> Scales:
    """All that a form needs to label its choices."""
    bands = {level: cefr_band(level) for level in range(1, MAX_LEVEL + 1)}
    return Scales(difficulties=list(DIFFICULTIES), cefr=bands)
