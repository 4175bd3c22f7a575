"""What QTI 2.1 and 3.0 packages share: they differ in names, not in shape."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from vocabgen.exports.archives import pack
from vocabgen.exports.images import Gallery
from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.questions import for_platform
from vocabgen.exports.templating import fill
from vocabgen.items import ItemSet, Question


class Version(NamedTuple):
    """One version's names. `tag` and `attribute` respell those of QTI 2.1."""

    namespace: str
    manifest_namespace: str
    schema: str
    schema_version: str
    resource_suffix: str
    match_correct: str
    tag: Callable[[str], str]
    attribute: Callable[[str], str]


def identifier(title: str, items: list[Question]) -> str:
    """An XML name that is the same whenever the same quiz is exported."""
    digest = hashlib.sha256("\n".join([title, *(item.id for item in items)]).encode())
    return f"quiz{digest.hexdigest()[:16]}"


def package(version: Version, item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """A zip of the manifest, a test that gives title and order, and a file for each item."""
    items, gallery = for_platform(item_set, losses), Gallery("images/")
    names = {"version": version, "t": version.tag, "a": version.attribute, "gallery": gallery}
    quiz = {"quiz": identifier(options.title, items), "title": options.title, "items": items}
    return pack(
        {
            "imsmanifest.xml": fill("qti-manifest.xml", **names, **quiz),
            "test.xml": fill("qti-test.xml", **names, **quiz),
            **{f"item-{item.id}.xml": fill("qti-item.xml", **names, item=item) for item in items},
            **gallery.inside("images"),
        }
    )
