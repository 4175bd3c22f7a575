"""Put newly made items in the bank, for review."""

from collections.abc import Sequence

from pydantic import Field

from vocabgen.items import ItemSet, Model
from vocabgen.services import bank, quizzes
from vocabgen.store.names import require_name
from vocabgen.wording import counted


class Saved(Model):
    """What the bank made of some items."""

    ids: list[str]
    new: int = Field(description="How many were added. The bank keeps its own copy of the others.")
    seed: int
    quiz: int | None = Field(description="The quiz's id, if one was asked for.")

    def account(self) -> str:
        """The numbers, in a sentence or two."""
        saved = f"Saved {counted(self.new, 'draft')} in the bank."
        held = len(self.ids) - self.new
        return f"{saved} It already held {held:,}." if held else saved


def save(made: ItemSet, seed: int, tags: Sequence[str], quiz: str | None = None) -> Saved:
    """Save items as drafts and, given a title, make a quiz of them."""
    if quiz is not None:
        require_name(quiz, "quiz")
    ids = [item.id for item in made.items]
    added = bank.add(made.items, "draft", tags)
    quiz_id = None if quiz is None else quizzes.create(quiz, ids).id
    return Saved(ids=ids, new=len(added.new), seed=seed, quiz=quiz_id)
