"""The teacher's form, read into a request, with each mistake tied to its field."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from werkzeug.datastructures import MultiDict

from vocabgen.errors import InputError
from vocabgen.items import (
    MAX_LEVEL,
    MAX_TARGETS,
    MAX_TEXT,
    Bounds,
    Origin,
    Profile,
    Request,
    explain,
)
from vocabgen.services.difficulty import DIFFICULTIES, profile_for
from vocabgen.services.making import Order
from vocabgen.wordlists import split_words

DEFAULTS = {
    "count": "10",
    "level_from": "3",
    "level_to": "6",
    "difficulty": "medium",
    **dict.fromkeys(Profile._fields, "X"),
    "spread": "one",
    "context": "passage",
    "method": "default",
    **{name: f"{value:g}" for name, value in Bounds()},
}

# The request model's own messages speak of JSON fields, which a teacher never sees.
ADVICE = {
    "text": f"This text is too long. Paste at most {MAX_TEXT:,} characters.",
    "at": "The chosen words no longer match the text. Choose them again.",
    "count": f"Give a number of questions from 1 to {MAX_TARGETS:,}.",
    "level": f"Choose two levels from 1 to {MAX_LEVEL}, the lower one first.",
    "seed": "The seed must be a whole number of up to 15 digits. Leave it empty for a new quiz.",
    "bounds": "Give a number for each limit, with each low one below its high one.",
    "wiki": "Give the wiki's address, such as https://simple.wikipedia.org.",
}
# The page holds the seed as a JavaScript number, which is exact only so far.
_SEEDS = 10**15


class FormError(InputError):
    """A mistake in one field of the form."""

    def __init__(self, field: str, message: str | None = None) -> None:
        super().__init__("bad-form", message or ADVICE[field])
        self.field = field


def read_form(form: MultiDict[str, str]) -> Order:
    """What a filled form asks for."""
    values = DEFAULTS | {name: value for name, value in form.items() if value.strip()}
    text = text_of(form) if "text" in values else None
    fields = {
        **_targets(values, form.getlist("at") if text else []),
        **({"text": text} if text else _library(values, form.getlist("collections"))),
        "profile": _profile(values),
        "seed": _seed(values),
        "bounds": {name: values[name].replace(",", ".") for name in Bounds.model_fields},
        **{name: values.get(name) for name in ("context", "method", "word_list")},
    }
    try:
        return Order(request=Request.model_validate(fields), origin=_origin(values))
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][0]) if fault["loc"] else ""
        raise FormError(field, ADVICE.get(field) or explain(fault, Request).message) from None


def text_of(form: MultiDict[str, str]) -> str:
    """The text, as the offsets of its words count it. A browser may send line breaks as CRLF."""
    text = form.get("text", "").replace("\r\n", "\n")
    if len(text) > MAX_TEXT:
        raise FormError("text")
    return text


def _targets(values: dict[str, str], clicked: Sequence[str]) -> dict[str, Any]:
    # Count and level always hold something, so they give way to words instead of clashing.
    if "words" not in values and not clicked:
        return {
            "count": _whole_number(values["count"], "count"),
            "level": f"{values['level_from']}-{values['level_to']}",
        }
    try:
        words = split_words(values["words"]) if "words" in values else None
    except InputError as error:
        raise FormError("words", error.message) from None
    return {"words": words, "at": [_whole_number(at, "at") for at in clicked] or None}


def _library(values: dict[str, str], collections: Sequence[str]) -> dict[str, Any]:
    online = values.get("online")
    if online == "wiki" and "wiki" not in values:
        raise FormError("wiki")
    return {
        "source": values["wiki"].strip() if online == "wiki" else online,
        "collections": collections or None,
        "reuse_passages": "reuse_passages" in values,
    }


def _profile(values: dict[str, str]) -> str:
    if values["spread"] != "one":
        return values["spread"]
    for each in DIFFICULTIES:
        if each.name == values["difficulty"]:
            return profile_for(each.name, has_text="text" in values)
    return "".join(values[factor] for factor in Profile._fields)


def _origin(values: dict[str, str]) -> Origin:
    stated = {name: values.get(name) for name in ("title", "source", "licence")}
    return Origin(**stated, model_written="model_written" in values)


def _seed(values: dict[str, str]) -> int | None:
    seed = _whole_number(values["seed"], "seed") if "seed" in values else None
    if seed and seed >= _SEEDS:
        raise FormError("seed")
    return seed


def _whole_number(typed: str, field: str) -> int:
    try:
        return int(typed)
    except ValueError:
        raise FormError(field) from None
