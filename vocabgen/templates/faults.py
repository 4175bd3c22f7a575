"""Report a mistake with the part of the template that holds it."""

from collections.abc import Iterable
from difflib import get_close_matches

from vocabgen.errors import InputError


def fault(where: str, cause: str) -> InputError:
    """The error for a mistake in one part, such as `computed.total`."""
    return InputError("bad-template", f"In `{where[:80]}`: {cause}.")


def unknown(where: str, kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that means nothing, with what may have been meant."""
    names = list(known)
    if close := get_close_matches(name[:80], names, 1):
        remedy = f"; perhaps you mean `{close[0]}`"
    else:
        remedy = f"; use one of {', '.join(names)}" if names else ""
    return fault(where, f"there is no {kind} `{name[:80]}`{remedy}")
