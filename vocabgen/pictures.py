"""Line drawings as plain data, so that an imported item can hold no script or link."""

import io
from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from math import cos, radians, sin
from operator import not_
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field

from vocabgen.records import Model

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

PEN_WIDTH = 2

Length = Annotated[float, Field(ge=-4_000, le=4_000)]
Point = tuple[Length, Length]


class Stroke(Model):
    """A black line through some points; y runs down."""

    points: list[Point] = Field(min_length=2, max_length=200)


class Arc(Model):
    """Part of a circle, drawn clockwise. Angles are in degrees, clockwise from three o'clock."""

    centre: Point
    radius: float = Field(gt=0, le=1_000)
    start: float = Field(ge=0, lt=360)
    sweep: float = Field(gt=0, lt=360)

    def point(self, share: float) -> Point:
        """Where the pen is after this share of the way."""
        angle = radians(self.start + share * self.sweep)
        return self.centre[0] + self.radius * cos(angle), self.centre[1] + self.radius * sin(angle)


class Dot(Model):
    """A black disc."""

    centre: Point
    radius: float = Field(gt=0, le=100)


class Label(Model):
    """A line of text, with the middle of its baseline at a point."""

    text: str = Field(max_length=100)
    at: Point
    size: int = Field(ge=6, le=60)


class Picture(Model):
    """A drawing on white, and the words that stand for it."""

    alt: str
    width: int = Field(ge=1, le=2_000)
    height: int = Field(ge=1, le=2_000)
    strokes: list[Stroke] = Field([], max_length=500)
    arcs: list[Arc] = Field([], max_length=100, exclude_if=not_)
    dots: list[Dot] = Field([], max_length=100)
    labels: list[Label] = Field([], max_length=50, exclude_if=not_)

    def with_insets(self, insets: Iterable[tuple["Picture", float, float]]) -> Self:
        """This picture with others drawn on it, each with its top left corner at an x and y."""
        strokes, arcs, dots, labels = [*self.strokes], [*self.arcs], [*self.dots], [*self.labels]
        for inset, left, top in insets:
            for stroke in inset.strokes:
                strokes.append(Stroke(points=[(x + left, y + top) for x, y in stroke.points]))
            for arc in inset.arcs:
                centre = arc.centre[0] + left, arc.centre[1] + top
                arcs.append(Arc(centre=centre, radius=arc.radius, start=arc.start, sweep=arc.sweep))
            for dot in inset.dots:
                centre = dot.centre[0] + left, dot.centre[1] + top
                dots.append(Dot(centre=centre, radius=dot.radius))
            for label in inset.labels:
                at = label.at[0] + left, label.at[1] + top
                labels.append(Label(text=label.text, at=at, size=label.size))
        return self.model_copy(
            update={"strokes": strokes, "arcs": arcs, "dots": dots, "labels": labels}
        )

    def svg(self) -> str:
        """The drawing as an SVG document."""
        lines = ["M" + " ".join(map(_pair, stroke.points)) for stroke in self.strokes]
        arcs = [
            f"M{_pair(arc.point(0))}A{arc.radius:g},{arc.radius:g} 0 {arc.sweep > 180:d} 1 "
            + _pair(arc.point(1))
            for arc in self.arcs
        ]
        discs = "".join(
            f'<circle cx="{d.centre[0]:g}" cy="{d.centre[1]:g}" r="{d.radius:g}"/>'
            for d in self.dots
        )
        words = "".join(
            f'<text x="{label.at[0]:g}" y="{label.at[1]:g}" font-size="{label.size}">'
            f"{escape(_printable(label.text))}</text>"
            for label in self.labels
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}" font-family="sans-serif" '
            f'text-anchor="middle" role="img" aria-label="{escape(_printable(self.alt))}">'
            '<rect width="100%" height="100%" fill="white"/>'
            f'<path d="{"".join(lines + arcs)}" fill="none" stroke="black" '
            f'stroke-width="{PEN_WIDTH}" stroke-linecap="round" stroke-linejoin="round"/>'
            f"{discs}{words}</svg>"
        )

    def data_url(self) -> str:
        """The SVG, as the source of an `img`."""
        return f"data:image/svg+xml;base64,{b64encode(self.svg().encode()).decode()}"

    def png(self) -> bytes:
        """The drawing as a PNG, at twice its size so that it prints well."""
        from PIL import Image, ImageDraw

        # Pillow does not smooth lines, so they are drawn larger and then reduced.
        scale = 4
        image = Image.new("L", (self.width * scale, self.height * scale), "white")
        pen = ImageDraw.Draw(image)
        for stroke in self.strokes:
            points = [(x * scale, y * scale) for x, y in stroke.points]
            pen.line(points, 0, PEN_WIDTH * scale)
            for point in points:
                pen.circle(point, PEN_WIDTH * scale / 2 - 0.5, 0)
        for arc in self.arcs:
            # Pillow thickens an arc inwards from its box.
            (x, y), reach = arc.centre, arc.radius + PEN_WIDTH / 2
            box = [edge * scale for edge in (x - reach, y - reach, x + reach, y + reach)]
            pen.arc(box, arc.start, arc.start + arc.sweep, 0, PEN_WIDTH * scale)
        for dot in self.dots:
            pen.circle([value * scale for value in dot.centre], dot.radius * scale, 0)
        for label in self.labels:
            at = label.at[0] * scale, label.at[1] * scale
            pen.text(at, _printable(label.text), 0, _font(label.size * scale), anchor="ms")
        file = io.BytesIO()
        image.reduce(2).save(file, "PNG")
        return file.getvalue()


# Figures share most of their points, and writing numbers is the slow part of an SVG.
@lru_cache(maxsize=2**14)
def _pair(point: Point) -> str:
    return f"{point[0]:g},{point[1]:g}"


def _printable(text: str) -> str:
    """XML cannot hold a control character, even escaped."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " for char in text)


@lru_cache
def _font(size: int) -> "FreeTypeFont":
    # Pillow's own font has no accented letters.
    from matplotlib import get_data_path
    from PIL import ImageFont

    return ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), size)
