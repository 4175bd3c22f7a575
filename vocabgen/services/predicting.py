"""Give items their predicted difficulty. This module is quick to import."""

from vocabgen import folders
from vocabgen.generation import difficulty
from vocabgen.generation.difficulty import Predictor
from vocabgen.items import Item
from vocabgen.lexicon.levels import Levels

SETTING = "difficulty_predictor"


def current() -> Predictor:
    """The model as the user's pilots have refitted it, or else as it starts."""
    if not folders.has_database():
        return difficulty.start()
    from vocabgen.store import settings

    stored = settings.get(SETTING)
    return Predictor.model_validate(stored) if stored else difficulty.start()


def predicted(item: Item, levels: Levels, predictor: Predictor | None = None) -> Item:
    """The item with its prediction. For many items, read `current()` once and pass it."""
    prediction = (predictor or current()).predict(item, difficulty.key_level(item, levels))
    return item.model_copy(update={"predicted_difficulty": prediction})
