"""Refit the predicted difficulty from the user's own sittings. Simulated ones never count."""

import hashlib
import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pydantic import Field
from sqlalchemy import Connection

from vocabgen.analysis.responses import NotEstimable
from vocabgen.errors import InputError
from vocabgen.generation import difficulty
from vocabgen.generation.difficulty import SPANS, Predictor
from vocabgen.items import Item, Model
from vocabgen.pilots.plans import columns_of
from vocabgen.pilots.results import Difficulty
from vocabgen.services import predicting
from vocabgen.store import attempts, scoring, settings, sittings
from vocabgen.store.database import reading, writing
from vocabgen.store.sittings import Sitting

# With fewer, a sitting is most likely the teacher trying it out.
FEWEST_STUDENTS = 5
# Past this many answers a refit takes too long to be done unasked.
MOST_UNASKED = 100_000

_PILOTED, _BASIS = "difficulty_of_items", "difficulty_basis"

log = logging.getLogger(__name__)


class Basis(Model):
    """What the last refit learnt from."""

    answers: int = 0
    items: int = 0
    automatic: bool = Field(True, description="Refits unasked. False from a reset to a refit.")


class Effect(Model):
    """The logits that one unit of a feature adds."""

    feature: str
    start: float
    start_sd: float
    now: float
    sd: float


class DifficultyModel(Basis):
    """How difficulty is predicted. 0 logits is a typical item on a level 4 word."""

    sittings: int
    effects: list[Effect]
    item_sd: float = Field(description="The SD of what the features do not explain, in logits.")
    per_level: float = Field(description="Logits between typical items of neighbouring levels.")


class _Sheet(NamedTuple):
    """One student's answers to vocabulary items."""

    sitting_id: str
    form: str | None
    answers: list[tuple[str, float]]


def describe() -> DifficultyModel:
    """The model now, beside its start."""
    first, now = difficulty.start(), predicting.current()
    effects = [
        Effect(
            feature=name,
            start=round(first.weights[place], 3),
            start_sd=round(first.covariance[place][place] ** 0.5, 3),
            now=round(now.weights[place], 3),
            sd=round(now.covariance[place][place] ** 0.5, 3),
        )
        for place, name in enumerate(SPANS)
    ]
    return DifficultyModel(
        **settings.get(_BASIS, {}),
        sittings=now.sittings,
        effects=effects,
        item_sd=round(now.item_sd, 3),
        per_level=round(now.per_level, 3),
    )


def refit() -> DifficultyModel:
    """Fit the model afresh from its start and every real sitting."""
    fitted = _fit()
    if not fitted[0]:
        raise InputError(
            "no-pilots",
            f"No real sitting has {FEWEST_STUDENTS} students who have finished vocabulary items. "
            "Give a quiz or import results first; simulated students do not count.",
        )
    with writing() as connection:
        _keep(connection, *fitted)
    return describe()


def keep_up() -> None:
    """Refit after a change to the results, unless that would be slow or undo a reset."""
    with reading() as connection:
        if not _automatic(connection) or attempts.real_answers(connection) > MOST_UNASKED:
            return
    try:
        fitted = _fit()
    except NotEstimable as error:
        log.warning("Predicted difficulty was not refitted. %s", error.message)
        return
    with writing() as connection:
        if _automatic(connection) and (fitted[0] or settings.read(connection, predicting.SETTING)):
            _keep(connection, *fitted)


def reset() -> DifficultyModel:
    """Go back to the start, and stay there until `refit` is called."""
    with writing() as connection:
        _keep(connection, None, {}, Basis(automatic=False))
    return describe()


def best_known(items: Sequence[Item], predictor: Predictor) -> list[Difficulty]:
    """Each item's difficulty: from its own pilots if it has had any, and else the prediction."""
    piloted = settings.get(_PILOTED, {})
    return [
        Difficulty(own[0], own[1], piloted=True)
        if (own := piloted.get(_content(item)))
        else predicted_only(item, predictor)
        for item in items
    ]


def predicted_only(item: Item, predictor: Predictor) -> Difficulty:
    """An item's difficulty, by its features alone."""
    prediction = predictor.predict(item, _key_level(item))
    return Difficulty(prediction.logits, prediction.sd, piloted=False)


def _automatic(connection: Connection) -> bool:
    return Basis(**settings.read(connection, _BASIS, {})).automatic


def _keep(
    connection: Connection,
    predictor: Predictor | None,
    piloted: dict[str, list[float]],
    basis: Basis,
) -> None:
    settings.write(connection, predicting.SETTING, predictor and predictor.model_dump())
    settings.write(connection, _PILOTED, piloted)
    settings.write(connection, _BASIS, basis.model_dump())


def _key_level(item: Item) -> float:
    # The item may have been made with a graded list of the user's, which only it remembers.
    known = item.predicted_difficulty
    return known.key_level if known else difficulty.key_level(item)


def _content(item: Item) -> str:
    """The same for all versions and copies of an item that look alike to a student."""
    seen = (item.passage.text, item.passage.start, item.stem, item.key, sorted(item.distractors))
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def _fit() -> tuple[Predictor | None, dict[str, list[float]], Basis]:
    items: dict[str, Item] = {}
    with reading() as connection:
        counts = attempts.counts(connection)
        real = [s for s in sittings.listing(connection) if not s.simulated]
        sheets = [
            sheet
            for sitting in real
            if counts[sitting.id] >= FEWEST_STUDENTS
            for sheet in _sheets(connection, sitting, items)
        ]
    if not sheets:
        return None, {}, Basis()
    from vocabgen.analysis.calibration import Answers, Prior, calibrate

    places: dict[str, int] = defaultdict(lambda: len(places))
    # Forms may have been assigned by ability, so each has a mean of its own.
    groups: dict[tuple[str, str | None], int] = defaultdict(lambda: len(groups))
    answers = Answers(
        np.repeat(np.arange(len(sheets)), [len(sheet.answers) for sheet in sheets]),
        np.array([places[name] for sheet in sheets for name, _ in sheet.answers]),
        np.array([score for sheet in sheets for _, score in sheet.answers]),
        np.array([groups[sheet.sitting_id, sheet.form] for sheet in sheets]),
    )
    first = difficulty.start()
    features = np.array([first.distances(items[name], _key_level(items[name])) for name in places])
    prior = Prior(np.array(first.weights), np.array(first.covariance), first.item_sd)
    found = calibrate(answers, features, prior)
    learnt = {
        "weights": found.weights.tolist(),
        "covariance": found.covariance.tolist(),
        "item_sd": found.item_sd,
        "sittings": len({sheet.sitting_id for sheet in sheets}),
    }
    piloted = dict(zip(places, np.c_[found.difficulty, found.se].round(2).tolist(), strict=True))
    basis = Basis(answers=len(answers.right), items=len(places))
    return first.model_copy(update=learnt), piloted, basis


def _sheets(connection: Connection, sitting: Sitting, items: dict[str, Item]) -> Iterator[_Sheet]:
    """A sitting's usable answers. Their items are entered in `items`."""
    made = attempts.of_sittings(connection, [sitting.id])
    # An item that was dropped or given another key is not the one that its features describe.
    corrected, names = scoring.of(connection, sitting.id), {}
    for place, column in enumerate(columns_of(connection, [sitting.id])[sitting.id]):
        if isinstance(column.item, Item) and place not in corrected:
            names[place] = _content(column.item)
            items.setdefault(names[place], column.item)
    now = time.time()
    ended = (
        a for a in made if a.consent is not False and a.status(sitting.state, now) != "working"
    )
    # A blank says more of the clock than of the item.
    sheets = [
        _Sheet(sitting.id, attempt.form, answers)
        for attempt in ended
        if (
            answers := [
                (names[step.column], float(step.score >= 1))
                for step in attempt.steps
                if step.score is not None and step.column in names
            ]
        )
    ]
    yield from sheets if len(sheets) >= FEWEST_STUDENTS else ()
