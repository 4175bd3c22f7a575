"""Make items from a template."""

from flask import Blueprint
from pydantic import Field

from vocabgen.services import drafts, templates
from vocabgen.services.templates import Family, TemplateRequest
from vocabgen.web.api.operations import Operation

blueprint = Blueprint("templates", __name__, url_prefix="/templates")


class TemplateDrafts(TemplateRequest):
    """A template whose items are to be saved."""

    tags: list[str] = Field([], max_length=100)


@Operation(Family, takes=TemplateRequest).at(blueprint, "POST", "")
def fill_template(request: TemplateRequest) -> Family:
    """List or sample a template's items, without saving them."""
    return templates.make(request)


@Operation(drafts.Saved, takes=TemplateDrafts).at(blueprint, "POST", "/drafts")
def save_template_items(request: TemplateDrafts) -> drafts.Saved:
    """List or sample a template's items, and save them in the bank as drafts."""
    made = templates.make(request)
    return drafts.save(made, made.seed, request.tags)


@Operation(dict[str, str]).at(blueprint, "GET", "/examples")
def list_template_examples() -> dict[str, str]:
    """The YAML of the model-written examples, by name."""
    return templates.examples()
