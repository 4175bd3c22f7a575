"""Draw a figure: a broken circle, five lines between six corners, a trapezium and a dot."""

from functools import cache
from itertools import groupby
from math import cos, radians, sin

from vocabgen.figural.request import Form
from vocabgen.figural.rules import LINES, STEP, Figure, Pose
from vocabgen.pictures import Arc, Dot, Picture, Point, Stroke

SIZE = 128
MIDDLE = SIZE / 2
RADIUS = 40
OPENING = 80
DOT_RADIUS = 4

# Points are measured from the centre, y up, with the opening and the trapezium at the top.
# The four corners between the circle's ends. No form has a symmetry, whichever lines it loses.
INNER_CORNERS: dict[Form, list[Point]] = {
    "A": [(-2, 13), (-27, -5), (-5, -28), (23, -15)],
    "B": [(-24, -16), (4, -28), (-4, 7), (27, -4)],
    "C": [(-28, 0), (3, 12), (-13, -26), (24, -15)],
    "D": [(-14, -25), (15, -25), (28, 0), (-2, 9)],
}
TRAPEZIA: dict[Form, list[Point]] = {
    "A": [(-16, 47), (16, 47), (8, 60), (-8, 60)],
    "B": [(-7, 47), (7, 47), (16, 59), (-16, 59)],
    "C": [(-14, 47), (14, 47), (1, 60), (-14, 60)],
    "D": [(-24, 47), (24, 47), (15, 57), (-15, 57)],
}


def draw(figure: Figure, form: Form, trapezium_form: Form, alt: str) -> Picture:
    """A figure on a square of its own. Equal parts are always drawn alike, in one order."""
    return Picture(
        alt=alt,
        width=SIZE,
        height=SIZE,
        strokes=[
            *_lines(form, figure.pose, figure.missing),
            _trapezium(trapezium_form, figure.trapezium),
        ],
        arcs=[_circle(figure.pose.turn)],
        dots=[Dot(centre=_corners(form, figure.pose)[figure.dot], radius=DOT_RADIUS)],
    )


def _place(point: Point, pose: Pose) -> Point:
    x, y = -point[0] if pose.flipped else point[0], point[1]
    angle = radians(pose.turn * STEP)
    x, y = x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
    # Eighths of a pixel are exact in binary, so they stay short when a figure is moved.
    return MIDDLE + round(x * 8) / 8, MIDDLE - round(y * 8) / 8


@cache
def _corners(form: Form, pose: Pose) -> list[Point]:
    x, y = RADIUS * sin(radians(OPENING / 2)), RADIUS * cos(radians(OPENING / 2))
    return [_place(point, pose) for point in [(-x, y), *INNER_CORNERS[form], (x, y)]]


@cache
def _lines(form: Form, pose: Pose, missing: frozenset[int]) -> list[Stroke]:
    corners = _corners(form, pose)
    runs = [list(run) for gone, run in groupby(LINES, missing.__contains__) if not gone]
    return [Stroke(points=corners[run[0] - 1 : run[-1] + 1]) for run in runs]


@cache
def _circle(turn: int) -> Arc:
    start = (270 + OPENING / 2 - turn * STEP) % 360
    return Arc(centre=(MIDDLE, MIDDLE), radius=RADIUS, start=start, sweep=360 - OPENING)


@cache
def _trapezium(form: Form, position: int) -> Stroke:
    points = [_place(point, Pose(position, False)) for point in TRAPEZIA[form]]
    return Stroke(points=[*points, points[0]])
