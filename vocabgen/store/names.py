"""What a user may call a collection or a graded list."""

from vocabgen.errors import InputError

_LONGEST = 200


def require_name(name: str, kind: str) -> None:
    """Raise an InputError unless a name can be stored, shown and given in a request."""
    if not (name.strip() and name.isprintable() and len(name) <= _LONGEST):
        raise InputError(
            "bad-name", f"The name of a {kind} must be 1 to {_LONGEST} printable characters."
        )
