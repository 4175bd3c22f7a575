"""Make figural analogies, and write them as pictures with a key."""

import csv
import io
import zipfile
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from vocabgen.downloads import Download
from vocabgen.errors import LimitError
from vocabgen.figural.layouts import sheet
from vocabgen.figural.making import make_items
from vocabgen.figural.request import RULES, Layout
from vocabgen.figural.request import FiguralRequest as FiguralRequest
from vocabgen.items import GeneralItem, ItemSet
from vocabgen.seeds import seed_or_drawn

# A PNG takes far longer than an SVG, and a request should not outlast its client.
MAX_ZIPPED_PNGS = 200

PictureFormat = Literal["svg", "png"]
PICTURE_FORMATS: dict[str, PictureFormat] = {"svg": "svg", "png": "png"}


class FiguralSet(ItemSet):
    """Figural analogies. Each one's `features` is its row in an LLTM design."""

    items: list[GeneralItem]
    seed: int
    layout: Layout
    warnings: list[str] = Field([])


def make(request: FiguralRequest) -> FiguralSet:
    """The items. They are not saved."""
    seed = seed_or_drawn(request.seed)
    items, warnings = make_items(request, seed)
    return FiguralSet(items=items, seed=seed, layout=request.layout, warnings=warnings)


def pictures(made: FiguralSet, format: PictureFormat) -> Iterator[tuple[str, bytes]]:
    """The name and content of each item's picture."""
    for number, item in enumerate(made.items, 1):
        picture = sheet(item, made.layout)
        content = picture.png() if format == "png" else picture.svg().encode()
        yield f"{_name(number)}.{format}", content


def key(made: FiguralSet) -> tuple[str, bytes]:
    """The key file's name and content: each picture's right option, from 1, and its rules."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["item", "key", "id", *RULES, "explanation"])
    for number, item in enumerate(made.items, 1):
        rules = [int(item.features[rule]) for rule in RULES]
        writer.writerow([_name(number), item.answer + 1, item.id, *rules, item.feedback])
    return "key.csv", table.getvalue().encode("utf-8-sig")


def archive(made: FiguralSet, format: PictureFormat) -> Download:
    """The pictures and their key, in a ZIP file."""
    if format == "png" and len(made.items) > MAX_ZIPPED_PNGS:
        raise LimitError(
            "too-large",
            f"One download holds {MAX_ZIPPED_PNGS} PNG pictures at most. Make fewer, or take SVG.",
        )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in [*pictures(made, format), key(made)]:
            zipped.writestr(name, content)
    return Download(f"figural-{made.seed}-{format}.zip", "application/zip", file.getvalue())


def _name(number: int) -> str:
    return f"item-{number:04}"
