"""Each export, of a tagged part of the bank. One item in a hundred has pictures."""

import io
import random
import re
from functools import partial
from zipfile import ZipFile

from benchmarks.export_items import pictured
from benchmarks.features import stock
from benchmarks.features.trials import Feature, Scene, Trial, require
from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS, Format
from vocabgen.services import bank, exporting


def _unpacked(content: bytes) -> bytes:
    if not content.startswith(b"PK"):
        return content
    archive = ZipFile(io.BytesIO(content))
    return b"".join(_unpacked(archive.read(name)) for name in archive.namelist())


def export(format: Format, scene: Scene, size: int) -> Trial:
    tag, drawn = f"size-{size}", size // 100
    if tag not in bank.counts().tags:
        items = stock.items(scene.data, size - drawn)
        items += [pictured(f"{tag}-{number}", 4 * number) for number in range(drawn)]
        bank.add(random.sample(items, size), tags=[tag])
    selection = {"filter": {"tag": tag}}

    def check(result: bytes) -> None:
        found = len(set(re.findall(rb"option\d+x", _unpacked(result))))
        require(found == size - drawn, f"it holds {found} of {size - drawn} vocabulary items")

    return Trial(
        check,
        lambda: exporting.selection(bank.Selection(**selection), format, Options()).content,
        ["export", "--tag", tag, "--format", format.name],
        partial(scene.api, "POST", "/export", json={"format": format.name, "selection": selection}),
    )


FEATURES = [
    Feature(f"export-{name}", partial(export, format), (10, 100), "items")
    for name, format in FORMATS.items()
]
