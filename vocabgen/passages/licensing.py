"""Decide whether a licence lets anyone reuse and adapt a text."""

import re

_RESTRICTED = re.compile(
    r"\b(?:nc|nd|non ?commercial|no ?deriv\w*|all rights reserved|no open|not|proprietary|only)\b"
)
_OPEN = re.compile(
    r"\b(?:cc ?by|cc ?0|cc zero|public ?domain|creative commons (?:attribution|zero)"
    r"|creativecommons org licenses by|gfdl|gnu free documentation|open government licen[cs]e|ogl"
    r"|mit|apache|bsd|unlicense|free art licen[cs]e|odc by)\b"
)
_PUBLISHER = re.compile(r"©|\bcopyright\b")


def is_open(licence: str | None) -> bool:
    """True for CC BY, BY-SA, CC0, the public domain and the like. When in doubt, False."""
    words = " ".join(re.findall(r"[\w©]+", (licence or "").lower()))
    match = _OPEN.search(words)
    if match is None or _RESTRICTED.search(words):
        return False
    # "Copyright MIT Press" names an owner, not a licence.
    return not (match[0] in ("mit", "apache") and _PUBLISHER.search(words) and "licen" not in words)
