"""What a student's browser is sent of an attempt. Before release, nothing in it tells the key."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import NamedTuple

from vocabgen.items import AnyItem, Passage
from vocabgen.pictures import Picture
from vocabgen.pilots.answering import current_place
from vocabgen.pilots.kinds import kind_of
from vocabgen.pilots.plans import Plan
from vocabgen.store.attempts import Attempt, Step
from vocabgen.store.scoring import Scoring


class Face(NamedTuple):
    """The side of an item that a student sees. It has no field in which a key could hide."""

    passage: Passage | None
    stem: str
    picture: Picture | None
    options: list[str]
    option_pictures: list[Picture | None]


class Posed(NamedTuple):
    """An item on a student's page, and the option that they have chosen, as it is shown."""

    place: int
    face: Face
    chosen: int | None
    seconds: float


class Marked(NamedTuple):
    """An item after release, with its options in the order that the student saw."""

    item: AnyItem
    chosen: int | None
    keys: list[int]
    dropped: bool
    feedback: str | None


def paper(plan: Plan, attempt: Attempt) -> list[Posed]:
    """The items that the student may answer now."""
    only = None if kind_of(plan.rules).going_back else current_place(attempt)
    return [
        Posed(place, _face(_as_shown(plan, step)), _chosen(step), step.seconds or 0)
        for place, step in enumerate(attempt.steps)
        if only in (None, place)
    ]


def marked_paper(plan: Plan, attempt: Attempt, corrected: Mapping[int, Scoring]) -> list[Marked]:
    """Every item of the attempt, with its keys and feedback."""
    return [_marked(plan, step, corrected.get(step.column)) for step in attempt.steps]


def _marked(plan: Plan, step: Step, corrected: Scoring | None) -> Marked:
    item = _as_shown(plan, step)
    if corrected is None:
        return Marked(item, _chosen(step), [item.answer], False, item.feedback)
    # The feedback argues for a key that the teacher has found fault with.
    keys = [] if corrected.dropped else [step.order.index(key) for key in corrected.keys]
    return Marked(item, _chosen(step), keys, corrected.dropped, None)


def _as_shown(plan: Plan, step: Step) -> AnyItem:
    return plan.item(step.column).reordered(step.order)


def _chosen(step: Step) -> int | None:
    return None if step.choice is None else step.order.index(step.choice)


def _face(item: AnyItem) -> Face:
    drawn = [
        picture and _unlabelled(picture, f"Picture {letter}")
        for letter, picture in zip(ascii_uppercase, item.option_pictures, strict=False)
    ]
    # The text behind a picture often names the rule that made it.
    options = ["" if drawn and drawn[place] else text for place, text in enumerate(item.options)]
    picture = item.picture and _unlabelled(item.picture, "The question's picture")
    return Face(item.passage, item.stem, picture, options, drawn)


def _unlabelled(picture: Picture, alt: str) -> Picture:
    """The same drawing, without its description or the order in which its maker drew it."""
    strokes = sorted(picture.strokes, key=lambda stroke: stroke.points)
    dots = sorted(picture.dots, key=lambda dot: (dot.centre, dot.radius))
    return picture.model_copy(update={"alt": alt, "strokes": strokes, "dots": dots})
