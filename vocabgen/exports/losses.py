"""What a format could not hold."""

from collections.abc import Iterable

from pydantic import Field

from vocabgen.records import Model

NAMED = 5


class Loss(Model):
    """Something that the file lacks, or that the teacher must see to."""

    item: str | None = Field(description="The item's id; null if it concerns the whole file.")
    code: str
    message: str


def summarise(losses: Iterable[Loss]) -> list[str]:
    """One line for each message, with the first few items that it concerns."""
    concerned: dict[str, list[str]] = {}
    for loss in losses:
        concerned.setdefault(loss.message, []).extend(filter(None, [loss.item]))
    return [f"{message}{_listed(ids)}" for message, ids in concerned.items()]


def _listed(ids: list[str]) -> str:
    more = f" and {len(ids) - NAMED:,} more" if len(ids) > NAMED else ""
    return f" (Item{'s' * (len(ids) > 1)} {', '.join(ids[:NAMED])}{more})" if ids else ""
