"""The JSON of a request, whether it is an HTTP body or a line of `--requests`."""

from typing import Any

from pydantic_core import from_json

from vocabgen.errors import InputError, LimitError

# Pydantic records every fault that it finds, at a kilobyte each.
MAX_ENTRIES = 100_000


def read_request(what: str, text: str) -> dict[str, Any]:
    """The fields, not yet validated."""
    try:
        # Unlike the standard parser, this one refuses deep nesting and lone surrogates.
        fields = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise InputError("bad-json", f"{what} is not valid JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise InputError("bad-request", "A request must be a JSON object.")
    waiting: list[dict[str, Any] | list[Any]] = [fields]
    while waiting:
        if len(part := waiting.pop()) > MAX_ENTRIES:
            raise LimitError(
                "too-large", f"{what} has a list or object of over {MAX_ENTRIES:,} entries."
            )
        entries = part.values() if isinstance(part, dict) else part
        waiting += [entry for entry in entries if isinstance(entry, dict | list)]
    return fields
