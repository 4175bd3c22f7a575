"""A worksheet and its answer key, as a Word document.

Written from templates: python-docx searches the whole document for each picture that it adds.
"""

from itertools import count

from vocabgen.exports.archives import pack
from vocabgen.exports.images import Gallery
from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.templating import fill
from vocabgen.exports.worksheet import plan
from vocabgen.items import ItemSet
from vocabgen.pictures import Picture

EMU_PER_PIXEL, EMU_PER_MM = 9_525, 36_000


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """The .docx file, on A4, with a named style for each kind of paragraph."""
    gallery = Gallery()
    document = fill(
        "docx/document.xml",
        entries=plan(item_set, losses),
        options=options,
        gallery=gallery,
        extent=_extent,
        next_id=count(1).__next__,
    )
    return pack(
        {
            "[Content_Types].xml": fill("docx/types.xml"),
            "_rels/.rels": fill("docx/package-links.xml"),
            "word/document.xml": document,
            "word/_rels/document.xml.rels": fill("docx/document-links.xml", gallery=gallery),
            **{
                f"word/{part}.xml": fill(f"docx/{part}.xml")
                for part in ("styles", "settings", "footer")
            },
            **gallery.inside("word/media"),
        }
    )


def _extent(picture: Picture, widest: int, tallest: int) -> tuple[int, int]:
    """The picture's size in Word's units, shrunk to fit a box given in millimetres."""
    scale = min(
        EMU_PER_PIXEL, widest * EMU_PER_MM / picture.width, tallest * EMU_PER_MM / picture.height
    )
    return round(picture.width * scale), round(picture.height * scale)
