"""Open an adaptive test. Its items are kept with the sitting, and add nothing to the bank."""

import random
from collections.abc import Sequence

from vocabgen.errors import InputError
from vocabgen.generation import difficulty
from vocabgen.generation.difficulty import Predictor
from vocabgen.items import Item
from vocabgen.pilots.adaptive import KIND, MAX_POOL, Design, Settings
from vocabgen.pilots.plans import recorded_item
from vocabgen.pilots.results import Column
from vocabgen.services import predicting, refitting, stocking
from vocabgen.services.sittings import DEFAULT_RULES, new_sitting
from vocabgen.store import bank, bank_search, classes, sittings
from vocabgen.store.bank_search import Filter
from vocabgen.store.database import reading, writing
from vocabgen.store.names import require_name
from vocabgen.store.sittings import Rules, Sitting

DEFAULT_DESIGN = Design()
DEFAULT_TITLE = "Vocabulary level test"


def create(
    design: Design = DEFAULT_DESIGN,
    class_ids: Sequence[str] = (),
    rules: Rules = DEFAULT_RULES,
    title: str = "",
) -> Sitting:
    """Open an adaptive sitting. No later refit changes its word levels or an item's difficulty."""
    title = title.strip() or DEFAULT_TITLE
    require_name(title, "sitting")
    with reading() as connection:
        class_ids = [classes.get(connection, which).id for which in class_ids]
    refitting.keep_up()
    predictor = predicting.current()
    # Pilots in which hard words were no harder must not turn the word levels upside down.
    per_level = max(predictor.per_level, difficulty.start().per_level / 4)
    settings = Settings(**dict(design), per_level=round(per_level, 4))
    pool = _approved(design, predictor) if design.source == "bank" else _generated(settings)
    own = {"kind": KIND, "settings": settings.model_dump(), "shuffle_items": False}
    # Every student draws on the whole pool, so the one form lists nothing.
    sitting = new_sitting(title, {"A": []}, class_ids, rules.model_copy(update=own))
    with writing() as connection:
        class_ids = [classes.get(connection, id).id for id in class_ids]
        bank.freeze(connection, [column.name for column in pool if column.version])
        sittings.create(connection, sitting, list(map(recorded_item, pool)), class_ids, {})
    return sitting


def approved_count() -> int:
    """How many of the bank's items an adaptive test could use."""
    with reading() as connection:
        return bank_search.count(connection, Filter(kind="vocabulary", status="approved"))


def _approved(design: Design, predictor: Predictor) -> list[Column]:
    wanted = Filter(kind="vocabulary", status="approved", tag=design.tag)
    with reading() as connection:
        ids = bank_search.matching(connection, wanted)
        found = bank.current(connection, random.sample(ids, min(len(ids), MAX_POOL)))
    items = [item for item, _ in found.values() if isinstance(item, Item)]
    if (words := len({item.lemma.casefold() for item in items})) < design.shortest:
        raise InputError(
            "too-few-items",
            f"The bank's approved items{' with that tag' * bool(design.tag)} cover {words} "
            f"word{'s' * (words != 1)}, and the test needs at least {design.shortest}. "
            "Approve more, or have the questions generated.",
        )
    known = zip(items, refitting.best_known(items, predictor), strict=True)
    return [stocking.column_of(item, found[item.id].version, own) for item, own in known]


def _generated(settings: Settings) -> list[Column]:
    stock = stocking.opening_stock(settings)
    if len(stock) < settings.longest:
        raise InputError(
            "too-few-items",
            f"The library gave only {len(stock)} items. Add texts to it, or shorten the test.",
        )
    return stock
