"""Files that a later release wrote, which may hold what this one would misread."""

from pydantic import ValidationError

from vocabgen.errors import InputError


def too_new(name: str) -> InputError:
    """The error for such a file."""
    return InputError("too-new", f"A newer release of vocabgen wrote {name}. Upgrade first.")


def refuse_later(name: str, error: ValidationError) -> None:
    """If a record's `format_version` is past its bound, that explains every other fault in it."""
    for fault in error.errors(include_url=False):
        if (fault["loc"], fault["type"]) == (("format_version",), "less_than_equal"):
            raise too_new(name) from None
