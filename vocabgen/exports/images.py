"""Pictures as PNG files."""

import hashlib
import io
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from vocabgen.exports.losses import Loss
from vocabgen.exports.questions import choices, pictures_of
from vocabgen.items import Question
from vocabgen.pictures import Label, Picture

# `Picture.png` draws at twice the picture's size.
SCALE = 2
_ACROSS, _GAP, _LARGEST = 4, 24, 400


class Gallery:
    """The pictures of one export, each drawn once and named after its content."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self.files: dict[str, bytes] = {}

    def name(self, picture: Picture) -> str:
        """The name of the picture's file in `files`."""
        name = f"{hashlib.sha256(picture.svg().encode()).hexdigest()[:20]}.png"
        if name not in self.files:
            self.files[name] = picture.png()
        return name

    def address(self, picture: Picture) -> str:
        """What an `img` calls that file."""
        return self._prefix + self.name(picture)

    def inside(self, folder: str) -> dict[str, bytes]:
        """The files, as entries of an archive."""
        return {f"{folder}/{name}": content for name, content in self.files.items()}


class Plate(NamedTuple):
    """All of an item's pictures in one PNG, for platforms whose options are only text."""

    png: bytes
    width: int
    height: int
    alt: str


def plate(item: Question) -> Plate | None:
    """The stem's picture, above the options' with their captions."""
    if not pictures_of(item):
        return None
    drawn = [(choice.caption, choice.picture) for choice in choices(item) if choice.picture]
    tiles = [_captioned(caption, picture) for caption, picture in drawn]
    rows = [[_tile(item.picture, _LARGEST * _ACROSS)]] if item.picture else []
    rows += [tiles[start : start + _ACROSS] for start in range(0, len(tiles), _ACROSS)]
    image, file = _arranged(rows, _GAP), io.BytesIO()
    image.save(file, "PNG")
    alts = [item.picture.alt] if item.picture else []
    alts += [name if name == each.alt else f"{name}: {each.alt}" for name, each in drawn]
    return Plate(file.getvalue(), *image.size, "; ".join(alts))


def _tile(picture: Picture, largest: int) -> Image.Image:
    image = Image.open(io.BytesIO(picture.png()))
    image.thumbnail((largest, largest))
    return image


def _captioned(caption: str, picture: Picture) -> Image.Image:
    framed = ImageOps.expand(_tile(picture, _LARGEST), 1, "grey")
    return _arranged([[framed], [_caption(caption)]], 0)


@lru_cache
def _caption(text: str) -> Image.Image:
    label = Label(text=text, at=(60, 17), size=14)
    return _tile(Picture(alt="", width=120, height=24, labels=[label]), _LARGEST)


def _arranged(rows: list[list[Image.Image]], gap: int) -> Image.Image:
    """Rows of images, each row centred."""
    widths = [sum(tile.width + gap for tile in row) for row in rows]
    heights = [max(tile.height for tile in row) + gap for row in rows]
    image, y = Image.new("L", (max(widths) + gap, sum(heights) + gap), "white"), gap
    for row, width, height in zip(rows, widths, heights, strict=True):
        x = gap + (max(widths) - width) // 2
        for tile in row:
            image.paste(tile, (x, y))
            x += tile.width + gap
        y += height
    return image


def plate_options(item: Question, losses: list[Loss]) -> list[str]:
    """The options, with those that are pictures named as on the plate."""
    captions = [choice.caption for choice in choices(item)]
    if captions != item.options:
        message = 'Options that are pictures are named by letter, such as "Picture A".'
        losses.append(Loss.of(item, "relabelled", message))
    return captions
