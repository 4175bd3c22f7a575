"""Searching the bank, bringing items into it, and backing it up."""

import gzip
import io
import json
from functools import partial

from benchmarks.features import stock
from benchmarks.features.trials import Feature, Scene, Trial, require
from vocabgen.items import ItemSet
from vocabgen.passages.library import Library
from vocabgen.services import backups, bank, bank_files

UNIT = 100
FILTERS = {
    "last-page": {"page": 1_000_000},
    "word": {"word": "co"},
    "fields": {"status": "approved", "level": "3-5", "pos": "v", "profile": "HXX"},
    "tag": {"tag": "unit-7"},
    "common-text": {"text": "the"},
    "rare-text": {"text": "water years"},
}


def fill(scene: Scene, size: int) -> None:
    """Bring the bank up to a size, in tagged units that are approved or not by turns."""
    there = bank.counts().total
    new = stock.items(scene.data, size - there)
    for start in range(0, len(new), UNIT):
        unit = (there + start) // UNIT
        bank.add(new[start : start + UNIT], "approved" if unit % 2 else "draft", [f"unit-{unit}"])


def searching(fields: dict[str, object], scene: Scene, size: int) -> Trial:
    fill(scene, size)
    flags = (f"--{name}={value}" for name, value in fields.items())
    return Trial(
        lambda result: require(json.loads(result)["entries"], "nothing was found"),
        lambda: bank.search(bank.Search.model_validate(fields)),
        ["bank", "list", *flags, "--format=json"],
        partial(scene.api, "GET", "/bank/items", params=fields),
    )


def _only_a_bank(scene: Scene, size: int) -> None:
    fill(scene, size)
    # A server installs the news, which would hide how the cost grows with the bank.
    Library(builtin=False).remove(collection="abc")


def _backup() -> bytes:
    backups.back_up(file := io.BytesIO())
    return file.getvalue()


def backing_up(scene: Scene, size: int) -> Trial:
    _only_a_bank(scene, size)
    out = scene.folder / "new.vocabgen.gz"
    out.unlink(missing_ok=True)

    def check(result: bytes) -> None:
        require(
            gzip.decompress(result).count(b"closest in meaning to") >= size, "items are missing"
        )

    return Trial(
        check, _backup, ["backup", out], partial(scene.api, "GET", "/backup"), out.read_bytes
    )


def restoring(scene: Scene, size: int) -> Trial:
    _only_a_bank(scene, size)
    file = scene.write("old.vocabgen.gz", content := _backup())
    bank.delete(bank.Selection(filter={"tag": "unit-0"}))
    return Trial(
        lambda _: require(bank.counts().total == size, "the deleted items did not come back"),
        lambda: backups.restore(file.name, io.BytesIO(content)),
        ["restore", file],
        partial(scene.api, "POST", "/restore", files={"file": (file.name, content)}),
    )


def taking_in(scene: Scene, size: int) -> Trial:
    content = ItemSet(items=stock.items(scene.data, size)).model_dump_json().encode()
    return Trial(
        lambda result: require(len(json.loads(result)["new"]) == size, "items are missing"),
        lambda: bank_files.take_in(bank_files.read("items.json", content)),
        ["bank", "import", scene.write("items.json", content), "--format=json"],
        partial(scene.api, "POST", "/bank/import", files={"file": ("items.json", content)}),
    )


SEARCHES = [
    Feature(f"search-{name}", partial(searching, fields), (1_000, 10_000), "items")
    for name, fields in FILTERS.items()
]
BACKUPS = [
    Feature("backup", backing_up, (UNIT, 1_000), "items"),
    Feature("restore", restoring, (UNIT, 1_000), "items"),
]
