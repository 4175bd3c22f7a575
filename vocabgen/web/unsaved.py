"""What the pages for figural analogies and templates share: numbers in, and items out."""

from collections.abc import Callable

from flask import request
from flask.typing import ResponseReturnValue

from vocabgen.errors import InputError
from vocabgen.exports.losses import summarise
from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS
from vocabgen.services import drafts
from vocabgen.services.figural import FiguralSet
from vocabgen.services.templates import Family
from vocabgen.web.downloads import send

SHOWN = 30


def number(name: str, label: str, lowest: int, highest: int) -> int | None:
    """The whole number in a field of the form; None if the field is empty."""
    if not (typed := request.form.get(name, "").strip()):
        return None
    try:
        if lowest <= int(typed) <= highest:
            return int(typed)
    except ValueError:
        pass
    raise InputError("bad-form", f"{label} must be a whole number from {lowest:,} to {highest:,}.")


def seed() -> int | None:
    """The seed that was typed, or that the page of results carries."""
    return number("seed", "The seed", 0, 2**63 - 1)


def act(made: FiguralSet | Family, title: str, page: Callable[..., str]) -> ResponseReturnValue:
    """Show, save or download the items, as the button that was pressed asks."""
    form = request.form
    if form.get("action") == "save":
        tags = [tag for tag in form.get("tags", "").split(",") if tag.strip()]
        quiz = form.get("quiz", "").strip() or None
        return page(made=made, saved=drafts.save(made, made.seed, tags, quiz))
    if form.get("action") not in ("download", "download-anyway"):
        return page(made=made)
    if form["format"] not in FORMATS:
        raise InputError("bad-format", "Choose a format from the list.")
    export = FORMATS[form["format"]].render(made, Options(title=title))
    if export.losses and form["action"] == "download":
        return page(made=made, losses=summarise(export.losses))
    return send(export.download())
