"""The teacher's form, read into a Request, with each mistake tied to its field."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from werkzeug.datastructures import MultiDict

from vocabgen.errors import InputError
from vocabgen.items import MAX_LEVEL, MAX_TARGETS, MAX_TEXT, Profile, Request, explain
from vocabgen.wordlists import split_words

DEFAULTS = {
    "count": "10",
    "level_from": "3",
    "level_to": "6",
    **dict.fromkeys(Profile._fields, "X"),
    "spread": "one",
    "context": "passage",
    "method": "default",
}

# The request model's own messages speak of JSON fields, which a teacher never sees.
ADVICE = {
    "text": f"This text is too long. Paste at most {MAX_TEXT:,} characters.",
    "count": f"Give a number of questions from 1 to {MAX_TARGETS:,}.",
    "level": f"Choose two levels from 1 to {MAX_LEVEL}, the lower one first.",
    "seed": "The seed must be a whole number of up to 18 digits. Leave it empty for a new quiz.",
}


class FormError(InputError):
    """A mistake in one field of the form."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__("bad-form", message)
        self.field = field


def read_form(form: MultiDict[str, str]) -> Request:
    """The request that a filled form makes."""
    values = DEFAULTS | {name: value for name, value in form.items() if value.strip()}
    letters = "".join(values[factor] for factor in Profile._fields)
    fields = {
        **_targets(values),
        **_passages(values, form.getlist("collections")),
        "profile": letters if values["spread"] == "one" else values["spread"],
        "seed": _whole_number(values, "seed"),
        **{name: values.get(name) for name in ("context", "method", "word_list")},
    }
    try:
        return Request.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        field = str(fault["loc"][0]) if fault["loc"] else ""
        raise FormError(field, ADVICE.get(field) or explain(fault, Request).message) from None


def _targets(values: dict[str, str]) -> dict[str, Any]:
    # Count and level always hold something, so they give way to words instead of clashing.
    if "words" not in values:
        return {
            "count": _whole_number(values, "count"),
            "level": f"{values['level_from']}-{values['level_to']}",
        }
    try:
        return {"words": split_words(values["words"])}
    except InputError as error:
        raise FormError("words", error.message) from None


def _passages(values: dict[str, str], collections: Sequence[str]) -> dict[str, Any]:
    if "text" not in values:
        source = "wikipedia" if "wikipedia" in values else None
        return {"source": source, "collections": collections or None}
    if "wikipedia" in values:
        raise FormError(
            "wikipedia", "Your text supplies the passages. Untick Wikipedia, or clear the text."
        )
    if collections:
        raise FormError(
            "collections",
            "Your text supplies the passages. Untick the collections, or clear the text.",
        )
    # Browsers send line breaks as CRLF.
    return {"text": values["text"].replace("\r\n", "\n")}


def _whole_number(values: dict[str, str], field: str) -> int | None:
    try:
        return int(values[field]) if field in values else None
    except ValueError:
        raise FormError(field, ADVICE[field]) from None
