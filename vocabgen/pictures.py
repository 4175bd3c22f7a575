"""Line drawings as plain data, so that an imported item can hold no script or link."""

from typing import Annotated

from pydantic import Field

from vocabgen.records import Model

Length = Annotated[float, Field(ge=-4_000, le=4_000)]
Point = tuple[Length, Length]


class Stroke(Model):
    """A black line through some points; y runs down."""

    points: list[Point] = Field(min_length=2, max_length=200)


class Dot(Model):
    """A black disc."""

    centre: Point
    radius: float = Field(gt=0, le=100)


class Picture(Model):
    """A drawing on white, and the words that stand for it."""

    alt: str
    width: int = Field(ge=1, le=2_000)
    height: int = Field(ge=1, le=2_000)
    strokes: list[Stroke] = Field([], max_length=500)
    dots: list[Dot] = Field([], max_length=100)

    def svg(self) -> str:
        """The drawing as an SVG document."""
        from html import escape

        path = "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in s.points) for s in self.strokes)
        discs = "".join(
            f'<circle cx="{d.centre[0]:g}" cy="{d.centre[1]:g}" r="{d.radius:g}"/>'
            for d in self.dots
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}" role="img" aria-label="{escape(self.alt)}">'
            '<rect width="100%" height="100%" fill="white"/>'
            f'<path d="{path}" fill="none" stroke="black" stroke-width="2"/>{discs}</svg>'
        )

    def data_url(self) -> str:
        """The SVG, as the source of an `img`."""
        from base64 import b64encode

        return f"data:image/svg+xml;base64,{b64encode(self.svg().encode()).decode()}"

    def png(self) -> bytes:
        """The drawing as a PNG, at twice its size so that it prints well."""
        import io

        from PIL import Image, ImageDraw

        scale = 4
        image = Image.new("L", (self.width * scale, self.height * scale), "white")
        pen = ImageDraw.Draw(image)
        for stroke in self.strokes:
            pen.line([(x * scale, y * scale) for x, y in stroke.points], 0, 2 * scale, "curve")
        for dot in self.dots:
            pen.circle([value * scale for value in dot.centre], dot.radius * scale, 0)
        file = io.BytesIO()
        image.reduce(2).save(file, "PNG")
        return file.getvalue()
