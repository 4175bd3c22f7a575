"""The pilot pages' forms, read into records, with mistakes put in the words of their labels."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from werkzeug.datastructures import MultiDict

from vocabgen.errors import InputError
from vocabgen.items import explain
from vocabgen.pilots.bands import StudySettings
from vocabgen.pilots.brief import Brief
from vocabgen.services.pilots.reporting import Rehearsal
from vocabgen.store.sittings import Rules
from vocabgen.wordlists import split_words

LABELS = {
    "title": "Title",
    "targets": "Target words",
    "forms": "Forms",
    "anchors": "Anchor items",
    "figural": "Figural analogies",
    "level": "Word levels",
    "words": "Your own words",
    "collections": "Passages from",
    "seed": "Seed",
    "students": "Students",
    "mean": "Mean share correct",
    "rpd": "Effect of RPD",
    "sim": "Effect of SIM",
    "dwd": "Effect of DWD",
    "target_sd": "SD between words",
    "item_sd": "SD between a word's items",
    "student_sd": "SD between students",
    "minutes": "Time limit in minutes",
    "consent": "Consent page",
    "outside_name": "Name of the score",
    "band_limits": "Band limits",
}

Record = TypeVar("Record", bound=BaseModel)
Form = MultiDict[str, str]


def read_brief(form: Form) -> Brief:
    """The design that the form asks for."""
    fields = _filled(form, Brief)
    fields["collections"] = form.getlist("collections")
    if "words" in fields:
        fields["words"] = split_words(form["words"])
    if re.fullmatch(r"\d{1,30}", fields.get("seed", "")):
        fields["seed"] = int(fields["seed"])
    if not fields["collections"]:
        raise InputError("bad-form", f"{LABELS['collections']}: tick at least one collection.")
    return _valid(Brief, fields)


def read_assumptions(form: Form) -> Rehearsal:
    """The students and effects of the design form, whose seed is the design's."""
    return _valid(Rehearsal, _filled(form, Rehearsal) | {"seed": 0})


def read_rehearsal(form: Form) -> Rehearsal:
    """The made-up students that the form asks for."""
    return _valid(Rehearsal, _filled(form, Rehearsal))


def read_rules(form: Form) -> Rules:
    """A sitting's time limit, consent page and way in."""
    consent = form.get("consent", "").replace("\r\n", "\n")
    return _valid(Rules, _filled(form, Rules) | {"consent": consent})


def read_bands(form: Form) -> StudySettings:
    """The outside score and its bands."""
    fields = _filled(form, StudySettings)
    if "band_limits" in fields:
        fields["band_limits"] = re.findall(r"[^\s,;]+", fields["band_limits"])
    return _valid(StudySettings, fields)


def _filled(form: Form, model: type[BaseModel]) -> dict[str, Any]:
    return {name: typed for name in model.model_fields if (typed := form.get(name, "").strip())}


def _valid(model: type[Record], fields: Mapping[str, object]) -> Record:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        label = LABELS.get(str(fault["loc"][0])) if fault["loc"] else "These do not go together"
        cause = explain(fault, model).message.partition(": ")[2]
        raise InputError("bad-form", f"{label or 'The form'}: {cause}") from None
