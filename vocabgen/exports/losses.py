"""What a format could not hold."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from vocabgen.items import Question
from vocabgen.records import Model

NAMED = 5


class Loss(Model):
    """Something that the file lacks, or that the teacher must see to."""

    item: str | None = Field(description="The item's id; null if it concerns the whole file.")
    code: str
    message: str

    @classmethod
    def of(cls, item: Question, code: str, message: str) -> Self:
        """A loss to one item."""
        return cls(item=item.id, code=code, message=message)

    @classmethod
    def left_out(cls, item: Question, reason: str) -> Self:
        """The item is not in the file."""
        return cls.of(item, "left-out", f"Left out, because {reason}.")

    @classmethod
    def relabelled(cls, item: Question) -> Self:
        """Its stem or an option was changed, so that results can be matched to it."""
        message = (
            "A repeated or blank question or option got a label, such as (2), to tell it apart."
        )
        return cls.of(item, "relabelled", message)

    @classmethod
    def described(cls, item: Question) -> Self:
        """Its pictures became words."""
        return cls.of(item, "pictures", "This format has no pictures, so they are only described.")

    @classmethod
    def empty(cls) -> Self:
        """No item is in the file."""
        return cls(item=None, code="empty", message="The file holds no questions.")


def summarise(losses: Iterable[Loss]) -> list[str]:
    """One line for each message, with the first few items that it concerns."""
    concerned: dict[str, list[str]] = {}
    for loss in losses:
        concerned.setdefault(loss.message, []).extend(filter(None, [loss.item]))
    return [f"{message}{_listed(ids)}" for message, ids in concerned.items()]


def _listed(ids: list[str]) -> str:
    more = f" and {len(ids) - NAMED:,} more" if len(ids) > NAMED else ""
    return f" (Item{'s' * (len(ids) > 1)} {', '.join(ids[:NAMED])}{more})" if ids else ""
