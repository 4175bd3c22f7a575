"""Licences that files and sites give as links."""

import re

_CREATIVE_COMMONS = re.compile(
    r"creativecommons\.org/(?:licenses/(by[a-z-]*)|publicdomain/(zero|mark))(?:/(\d\.\d))?", re.I
)


def licence_name(statement: str | None) -> str | None:
    """The usual short name for a Creative Commons link; any other statement as it stands."""
    match = _CREATIVE_COMMONS.search(statement or "")
    if match is None:
        return " ".join((statement or "").split()) or None
    terms, dedication, version = match.groups("")
    if dedication.lower() == "mark":
        return "Public domain"
    return f"{f'CC {terms.upper()}' if terms else 'CC0'} {version}".strip()
