"""Generate an adaptive test's items a few answers ahead of the students who will need them.

No student waits for this, and no lock is held meanwhile: one who finds nothing near their ability
gets the nearest that there is. Whatever is made for one student serves the others too.
"""

import logging
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from vocabgen.errors import VocabgenError
from vocabgen.items import MAX_LEVEL, Item, Request
from vocabgen.pilots import adaptive, exposure
from vocabgen.pilots.adaptive import MAX_POOL, Settings
from vocabgen.pilots.plans import Plan, plan_of, recorded_item
from vocabgen.pilots.results import Column, Difficulty
from vocabgen.services import predicting, refitting
from vocabgen.store import sittings
from vocabgen.store.attempts import Attempt
from vocabgen.store.database import reading, writing

# A student should have this many items waiting within NEAR logits of their ability.
AHEAD, NEAR = 4, 0.4

log = logging.getLogger(__name__)
_maker = ThreadPoolExecutor(1, "stocking")
# By attempt, so that a maker that falls behind skips to each student's latest answers.
_waiting: dict[str, Attempt] = {}


def opening_stock(settings: Settings) -> list[Column]:
    """Items of every level: twice as many as the longest test takes."""
    count = math.ceil(2 * settings.longest / MAX_LEVEL)
    return [column for level in range(1, MAX_LEVEL + 1) for column in _made(level, "XXX", count)]


def keep_ahead(plan: Plan, attempt: Attempt) -> None:
    """Have this student's coming items made, if they are lacking. It returns at once."""
    if plan.adaptive and plan.adaptive[0].source == "generated":
        _waiting[attempt.id] = attempt
        _maker.submit(_serve, attempt.id)


def wait() -> None:
    """Return once all that has been asked for is made."""
    _maker.submit(int).result()


def _serve(attempt_id: str) -> None:
    try:
        if attempt := _waiting.pop(attempt_id, None):
            _top_up(attempt)
    except VocabgenError as error:
        log.warning("No more items were made for an adaptive test. %s", error.message)
    except Exception:
        # Nobody reads the task's result, so a fault would pass unseen.
        log.exception("No more items were made for an adaptive test.")


def _top_up(attempt: Attempt) -> None:
    sitting_id, steps = attempt.sitting_id, attempt.steps
    with reading() as connection:
        plan = plan_of(connection, sitting_id)
        spent = exposure.spent(connection, plan, attempt)
    assert plan.adaptive
    settings, pool = plan.adaptive
    # No item can be made far beyond the first and the last level.
    level = settings.word_level(adaptive.estimate(settings, pool, steps).logits)
    level = min(max(level, 1), MAX_LEVEL + 1)
    near = np.abs(pool.items.difficulty - settings.logits(level)) <= NEAR
    ready = (near & pool.eligible([step.column for step in steps], spent)).sum()
    if ready >= AHEAD or len(plan.columns) >= MAX_POOL or len(steps) >= settings.longest:
        return
    profile = "XLL" if level < 1.5 else "XHH" if level > MAX_LEVEL else "XXX"
    made = _made(min(round(level), MAX_LEVEL), profile, AHEAD)
    with writing() as connection:
        sittings.append(connection, sitting_id, [recorded_item(column) for column in made])


def _made(level: int, profile: str, count: int) -> list[Column]:
    # Importing the generator takes long, and most students' pages never need it.
    from vocabgen.services.generating import generate

    items = generate(Request(level=str(level), count=count, profile=profile, context="short")).items
    predictor = predicting.current()
    return [column_of(item, None, refitting.predicted_only(item, predictor)) for item in items]


def column_of(item: Item, version: int | None, difficulty: Difficulty) -> Column:
    """An item as a pool holds it."""
    return Column(item.id, tuple(item.options), item.answer, item, version, difficulty)
