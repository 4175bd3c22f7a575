"""The two designs: which target goes in which form in which profile, and who takes each form."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from vocabgen.analysis import power
from vocabgen.analysis.anova import PROFILES
from vocabgen.analysis.power import Power, Scenario
from vocabgen.errors import InputError, LimitError
from vocabgen.records import Model

MAX_STUDENTS = 5000
MAX_ITEMS = 2000

Kind = Literal["paper", "counterbalanced"]
# Either way a student answers 40 items, which the paper found to suit half an hour.
SIZES = {"paper": {"targets": 120, "forms": 3}, "counterbalanced": {"targets": 40, "forms": 8}}


class Design(Model):
    """A pilot's sizes. `paper` gives each target one profile; `counterbalanced` all eight."""

    kind: Kind = "paper"
    targets: int = Field(120, ge=16, le=MAX_ITEMS, description="40 if counterbalanced.")
    forms: int = Field(3, ge=1, le=96, description="8, or a multiple of it, if counterbalanced.")
    anchors: int = Field(0, ge=0, le=96, description="Further targets: one item, in every form.")

    @model_validator(mode="before")
    @classmethod
    def _usual_sizes(cls, fields: Any) -> Any:
        if not isinstance(fields, Mapping):
            return fields
        return {**SIZES.get(str(fields.get("kind")), {}), **fields}

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        if self.kind == "counterbalanced" and self.forms % 8:
            raise ValueError("a counterbalanced design needs 8 forms, or a multiple of 8")
        if self.items - self.anchors < 8 * self.forms:
            raise ValueError("each form needs all eight profiles: add targets, or use fewer forms")
        if self.items > MAX_ITEMS:
            raise ValueError(f"that makes {self.items:,} items, and the limit is {MAX_ITEMS:,}")
        return self

    @property
    def items(self) -> int:
        return self.targets * (1 if self.kind == "paper" else 8) + self.anchors

    @property
    def form_length(self) -> int:
        """The number of items in the longest form."""
        return math.ceil((self.items - self.anchors) / self.forms) + self.anchors

    def power(self, students: int, scenario: Scenario) -> Power:
        """The chance of finding the scenario's effects, with students dealt evenly to the forms."""
        require_students(students, self.forms)
        sizes = np.bincount(np.arange(students) % self.forms).astype(float)
        answers = np.resize(sizes, self.items - self.anchors)
        if self.kind == "counterbalanced":
            return power.within_targets(answers, scenario)
        return power.between_targets(np.r_[answers, [students] * self.anchors], scenario)


class Slot(NamedTuple):
    """An item to make: a target, by its place in the list given, in a profile."""

    target: int
    profile: str
    anchor: bool = False


def require_students(students: int, forms: int) -> None:
    if students < forms:
        raise InputError(
            "too-few-students", f"Each form needs a student: give at least {forms} students."
        )
    if students > MAX_STUDENTS:
        raise LimitError("too-large", f"A pilot takes at most {MAX_STUDENTS:,} students.")


def lay_out(design: Design, parts_of_speech: Sequence[str], seed: int) -> list[list[Slot]]:
    """Each form's items in random order, given the part of speech of every target and anchor.

    Profiles are drawn at random within a part of speech, so give only targets that can make all
    eight: otherwise what a word can make is confounded with its profile.
    """
    wanted = design.targets + design.anchors
    if len(parts_of_speech) != wanted:
        raise InputError(
            "wrong-count", f"This design takes {wanted} targets, not {len(parts_of_speech)}."
        )
    random = np.random.default_rng(seed)
    drawn = random.permutation(wanted).tolist()
    profiles = random.permutation(PROFILES).tolist()
    anchors = [Slot(t, profiles[n % 8], True) for n, t in enumerate(drawn[: design.anchors])]
    forms = [list(anchors) for _ in range(design.forms)]
    # Dealing round in this order spreads each part of speech evenly.
    targets = sorted(drawn[design.anchors :], key=parts_of_speech.__getitem__)
    for turn, target in enumerate(targets):
        if design.kind == "paper":
            # The extra step keeps forms and profiles from coming round in lockstep.
            form = (turn + turn // math.lcm(8, design.forms)) % design.forms
            forms[form].append(Slot(target, profiles[turn % 8]))
        else:
            # Each set of eight forms is a Latin square on its own targets.
            row, square = divmod(turn, design.forms // 8)
            for form in range(8):
                forms[8 * square + form].append(Slot(target, profiles[(row + form) % 8]))
    return [[form[place] for place in random.permutation(len(form))] for form in forms]


def deal(outside_scores: Sequence[float | None], groups: int, seed: int) -> list[int]:
    """Each student's group, from 0. Groups match in size, and in the scores' mean and spread."""
    random = np.random.default_rng(seed)
    order = random.permutation(len(outside_scores)).tolist()
    known = {n: score for n in order if (score := outside_scores[n]) is not None}
    ranked = sorted(known, key=known.__getitem__)
    mean = sum(known.values()) / max(len(known), 1)
    # Those left over from whole rounds come from the middle, where they move no mean.
    extra, middle = len(ranked) % groups, len(ranked) // groups // 2 * groups
    left_over = ranked[middle : middle + extra]
    del ranked[middle : middle + extra]
    rounds = [ranked[start : start + groups] for start in range(0, len(ranked), groups)]
    # The widest rounds go first, so that the narrow ones can even out what they leave.
    rounds.sort(key=lambda members: known[members[0]] - known[members[-1]])
    dealt = [0] * len(order)
    surplus, turns = [0.0] * groups, random.permutation(groups).tolist()
    for group, student in zip(turns, left_over, strict=False):
        dealt[student], surplus[group] = group, known[student] - mean
    for members in rounds:
        strongest_first = sorted(turns, key=lambda group: -surplus[group])
        for group, student in zip(strongest_first, members, strict=True):
            dealt[student] = group
            surplus[group] += known[student] - mean
    for turn, student in enumerate((n for n in order if n not in known), extra):
        dealt[student] = turns[turn % groups]
    return dealt
