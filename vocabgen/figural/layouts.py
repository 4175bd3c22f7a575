"""Arrange the figures: the problem alone, and a sheet that holds a whole item."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from vocabgen.figural.drawing import MIDDLE, SIZE
from vocabgen.figural.options import FIGURES
from vocabgen.figural.request import Layout
from vocabgen.items import Question
from vocabgen.pictures import Label, Picture, Point, Stroke

PADDING = 8
CELL = SIZE + 2 * PADDING
# The room between the figures of a row, for a colon.
COLON = 32


class Arrangement(NamedTuple):
    """A sheet's size, and the top left corners of its problem and of its grid of options."""

    width: int
    height: int
    problem: Point
    options: Point
    columns: int


ARRANGEMENTS: dict[Layout, Arrangement] = {
    "A": Arrangement(937, 356, (15, 15), (345, 16), 4),
    "B": Arrangement(640, 508, (16, 16), (32, 168), 4),
    "C": Arrangement(1184, 532, (447, 15), (16, 336), 8),
}


def problem(figures: Sequence[Picture], layout: Layout, alt: str) -> Picture:
    """A, B, C and a question mark: in a row in layout B, and else in a square."""
    frame, places = _problem_frame(layout == "B", alt)
    return frame.with_insets((each, *at) for each, at in zip(figures, places, strict=True))


def sheet(item: Question, layout: Layout) -> Picture:
    """A whole item in one picture, with its options numbered from 1."""
    frame, places = _sheet_frame(layout, item.stem, tuple(item.options[FIGURES:]))
    pictures = [item.picture, *item.option_pictures[:FIGURES]]
    return frame.with_insets((each, *at) for each, at in zip(pictures, places, strict=True) if each)


@cache
def _problem_frame(in_a_row: bool, alt: str) -> tuple[Picture, list[Point]]:
    places: list[Point]
    strokes: list[Stroke]
    if in_a_row:
        width, height, strokes = 4 * SIZE + 3 * COLON, SIZE, []
        places = [(n * (SIZE + COLON), 0) for n in range(4)]
        signs = [
            Label(text=sign, at=(left - COLON / 2, MIDDLE + 8), size=30)
            for sign, (left, _) in zip((":", "::", ":"), places[1:], strict=True)
        ]
    else:
        width = height = 2 * CELL + 2
        (strokes, places), signs = _grid(1, 1, 2, 4), []
    left, top = places.pop()
    signs.append(Label(text="?", at=(left + MIDDLE, top + MIDDLE + 20), size=56))
    return Picture(alt=alt, width=width, height=height, strokes=strokes, labels=signs), places


@cache
def _sheet_frame(layout: Layout, alt: str, worded: tuple[str, ...]) -> tuple[Picture, list[Point]]:
    width, height, problem_at, (left, top), columns = ARRANGEMENTS[layout]
    strokes, places = _grid(left, top, columns, FIGURES)
    labels = [
        Label(text=str(number), at=(x + 4, y + 11), size=16)
        for number, (x, y) in enumerate(places, 1)
    ]
    # The worded options share the line under the figures, the longer one first.
    middle, line = left + columns * CELL / 2, top + FIGURES // columns * CELL + 32
    for number, (text, shift) in enumerate(zip(worded, (-112, 168), strict=True), FIGURES + 1):
        labels.append(Label(text=f"{number}. {text}", at=(middle + shift, line), size=16))
    frame = Picture(alt=alt, width=width, height=height, strokes=strokes, labels=labels)
    return frame, [problem_at, *places]


def _grid(left: float, top: float, columns: int, cells: int) -> tuple[list[Stroke], list[Point]]:
    """The lines of a grid, and where the figure goes in each of its cells."""
    xs = [left + n * CELL for n in range(columns + 1)]
    ys = [top + n * CELL for n in range(cells // columns + 1)]
    lines = [[(x, top), (x, ys[-1])] for x in xs] + [[(left, y), (xs[-1], y)] for y in ys]
    places = [(x + PADDING, y + PADDING) for y in ys[:-1] for x in xs[:-1]]
    return [Stroke(points=line) for line in lines], places
