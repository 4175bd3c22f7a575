"""Make a family of items from a template."""

import json
from importlib.resources import files
from typing import Annotated, Any

from pydantic import Field

from vocabgen.items import Model, Whole
from vocabgen.seeds import seed_or_drawn
from vocabgen.templates.making import MAX_ITEMS, make_family
from vocabgen.templates.making import Family as Family
from vocabgen.templates.template import Template


class TemplateRequest(Model):
    """A template, and how many of its permutations to make."""

    template: str | dict[str, Any] = Field(description="YAML or JSON as text, or a JSON object.")
    count: Annotated[Whole, Field(ge=1, le=MAX_ITEMS)] | None = Field(
        None, description="Draw a sample of this size. Without it, every permutation is listed."
    )
    seed: Annotated[Whole, Field(lt=2**63)] | None = Field(
        None, description="Repeats a sample and its options' order. Drawn if not given."
    )


def make(request: TemplateRequest) -> Family:
    """The items. They are not saved."""
    source = request.template
    text = source if isinstance(source, str) else json.dumps(source, ensure_ascii=False)
    seed = seed_or_drawn(request.seed)
    return make_family(Template(text), request.count, seed)


def examples() -> dict[str, str]:
    """The model-written templates that come with the package, by name."""
    found = sorted(files("vocabgen.templates").joinpath("examples").iterdir(), key=str)
    return {file.name.removesuffix(".yaml"): file.read_text("utf-8") for file in found}
