"""Figural and template items."""

import io
import json
import re
from functools import partial
from zipfile import ZipFile

from benchmarks.features.trials import Feature, Scene, Trial, fresh, require
from vocabgen.exports.registry import FORMATS
from vocabgen.services import figural, templates

TEMPLATE = """
stem: "{name} buys {number} {things} at {price} pence each. How many pence is that?"
key: "{total}"
distractors: ["{added}", "{one_more}", "{one_fewer}"]
feedback: "{number} times {price} is {total}."
fields:
  name: [Maria, Omar, Yuki, Sam, Priya]
  things: [pens, apples, stamps, eggs]
  number: {from: 2, to: 5001}
  price: {from: 5, to: 10004}
computed:
  total: number * price
  added: number + price
  one_more: total + price
  one_fewer: total - price
constraints:
  - number != price
"""


def analogies(scene: Scene, size: int) -> Trial:
    fields, out = {"count": size, "seed": fresh()}, scene.folder / f"figural-{fresh()}"

    def draw() -> bytes:
        made = figural.make(figural.FiguralRequest(**fields))
        return b"".join(content for _, content in figural.pictures(made, "svg"))

    def check(result: bytes) -> None:
        if result.startswith(b"PK"):
            archive = ZipFile(io.BytesIO(result))
            result = b"".join(map(archive.read, archive.namelist()))
        require(result.count(b"</svg>") == size, "pictures are missing")

    return Trial(
        check,
        draw,
        ["figural", "--count", size, "--seed", fields["seed"], "--out", out],
        partial(scene.api, "POST", "/figural/pictures", json=fields),
        lambda: b"".join(path.read_bytes() for path in out.glob("*.svg")),
    )


def family(format: str, scene: Scene, size: int) -> Trial:
    """A sample of a billion permutations."""
    fields = {"template": TEMPLATE, "count": size, "seed": fresh()}
    file = scene.write("prices.yaml", TEMPLATE.encode())

    def check(result: bytes) -> None:
        made = json.loads(result)["items"] if format == "json" else re.findall(b" buys ", result)
        require(len(made) == size, f"{len(made)} items")

    return Trial(
        check,
        lambda: FORMATS[format].render(templates.make(templates.TemplateRequest(**fields))).content,
        ["template", file, "--count", size, "--seed", fields["seed"], "--format", format],
        partial(scene.api, "POST", "/templates", json=fields),
    )


FEATURES = [
    Feature("figural", analogies, (10, 100), "items as SVG", target=2),
    Feature("template-json", partial(family, "json"), (10, 1_000), "items", target=1),
    Feature(
        "template-text", partial(family, "text"), (10, 1_000), "items", ("python", "cli"), target=1
    ),
]
