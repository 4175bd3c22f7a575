"""What to analyse, beyond the default. This module is quick to import."""

import re
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, ValidationError, field_validator

from vocabgen.errors import InputError
from vocabgen.items import Model, explain

ModelName = Literal["rasch", "1pl", "2pl", "3pl"]


class Extra(NamedTuple):
    """An analysis beyond the default, and roughly how many answers to each item it needs."""

    title: str
    students: int


EXTRAS = {
    "glb": Extra("Greatest lower bound to reliability", 200),
    "components": Extra("Tetrachoric correlations and their components", 100),
    "trace-lines": Extra("Trace lines", 50),
    "andersen": Extra("Andersen and Wald tests", 100),
    "dif": Extra("Differences between groups (DIF)", 100),
    "interaction": Extra("Interaction model and item-total regressions", 100),
    "lltm": Extra("What makes items hard (LLTM)", 10),
    "1pl": Extra("One-parameter model", 30),
    "2pl": Extra("Two-parameter model", 200),
    "3pl": Extra("Three-parameter model", 500),
    "nominal": Extra("Nominal model", 300),
    "abilities": Extra("Abilities", 20),
    "item-fit": Extra("Item fit", 200),
    "curves": Extra("Response and information curves", 100),
    "nonparametric": Extra("Rank scores and non-parametric curves", 100),
    "conversion": Extra("Score conversion", 100),
    "copying": Extra("Unusually similar answers", 10),
    "effort": Extra("Response time effort", 10),
}


class Correction(Model):
    """A change to how an item is scored. With neither `keys` nor `drop`, it undoes any other."""

    item: str = Field(description="The item's name, or else its number from 1.")
    keys: list[str] = Field([], description="Every option that earns the point.")
    drop: bool = Field(False, description="Leave the item out.")

    @classmethod
    def accepting(cls, item: str, keys: str) -> Self:
        """From keys as they are typed, with commas between."""
        if not (found := [key.strip() for key in keys.split(",") if key.strip()]):
            raise InputError("no-key", "Give the item's right answers, such as B, or B, D.")
        return cls(item=item, keys=found)


class Wanted(Model):
    """The analyses to add to the default ones, and their settings."""

    extras: list[str] = Field(
        [], description=f"`all`, or any of {', '.join(EXTRAS)}, with commas between."
    )
    model: ModelName | None = Field(
        None,
        description="Behind abilities, item-fit, curves and conversion. By default the 2PL, "
        "if it has the students and converges, and else Rasch.",
    )
    group: str | None = Field(None, description="For DIF: `class`, `form` or a column's heading.")
    pairs: list[tuple[int, int]] = Field(
        [], max_length=100, description="Students to compare, by number: `3-17,4-9`."
    )
    uncorrected: bool = Field(False, description="Screen each pair at 5%, however many there are.")
    adaptive: bool = Field(False, description="Students' items depended on their earlier answers.")
    names: bool = Field(False, description="List the students' names. No report file holds them.")
    seed: int = Field(0, ge=0, lt=2**63, description="For plausible values and tied ranks.")

    @field_validator("extras", mode="before")
    @classmethod
    def _known(cls, value: object) -> list[str]:
        listed = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        names = listed.lower().replace(",", " ").split()
        for name in names:
            if name != "all" and name not in EXTRAS:
                raise ValueError(
                    f"there is no analysis `{name[:40]}`; give all, or any of {', '.join(EXTRAS)}"
                )
        return names

    @field_validator("pairs", mode="before")
    @classmethod
    def _pairs(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        found = [re.fullmatch(r"(\d{1,9})-(\d{1,9})", p) for p in value.replace(",", " ").split()]
        if not all(found):
            raise ValueError("give students' numbers in pairs, such as 3-17,4-9")
        return [match.groups() for match in found if match]

    @classmethod
    def parse(cls, **fields: Any) -> Self:
        """From those fields that were filled in, or an InputError that names the first fault."""
        try:
            return cls.model_validate({name: value for name, value in fields.items() if value})
        except ValidationError as error:
            raise explain(error.errors()[0], cls) from None
