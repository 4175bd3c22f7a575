"""Refuse what is too large, before it is parsed."""

from vocabgen.errors import LimitError

# Parsers keep about a kilobyte for each tag, so these bound memory where bytes do not.
MAX_TAGS = 500_000


def require_size(what: str, size: int, limit: int) -> None:
    """Both are in bytes."""
    if size > limit:
        raise LimitError("too-large", f"{what} is over the limit of {limit / 1e6:g} MB.")


def require_few_tags(what: str, tags: int) -> None:
    """For HTML, XML and Markdown."""
    if tags > MAX_TAGS:
        raise LimitError("too-large", f"{what} is over the limit of {MAX_TAGS:,} tags. Split it.")
