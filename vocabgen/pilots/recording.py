"""Attempts as the arrays of `Results`, and the other way round."""

import math
from collections.abc import Sequence

import numpy as np

from vocabgen.analysis.responses import NOT_SHOWN, OMITTED, Choices, Floats, Scores
from vocabgen.errors import InputError
from vocabgen.pilots.results import Results
from vocabgen.store.attempts import Attempt, Step


def arrays_of(
    attempts: Sequence[Attempt], columns: int
) -> tuple[Scores, Choices | None, Floats | None]:
    """Scores, choices and seconds. Choices are None if only scores are known."""
    shape = (len(attempts), columns)
    scores, seconds = np.full(shape, np.nan), np.full(shape, np.nan)
    choices = np.full(shape, NOT_SHOWN, dtype=np.int16)
    chosen = True
    for row, attempt in enumerate(attempts):
        steps = attempt.steps
        shown = [step.column for step in steps]
        scores[row, shown] = [step.score or 0 for step in steps]
        choices[row, shown] = [OMITTED if step.choice is None else step.choice for step in steps]
        seconds[row, shown] = [np.nan if step.seconds is None else step.seconds for step in steps]
        chosen &= all(step.choice is not None or step.score is None for step in steps)
    return scores, choices if chosen else None, None if np.isnan(seconds).all() else seconds


def steps_of(results: Results) -> list[list[Step]]:
    """Each student's steps: one for every item that they were shown."""
    shape = (len(results.students), len(results.columns))
    arrays = (results.scores, results.choices, results.seconds)
    if 0 in shape or any(array is not None and array.shape != shape for array in arrays):
        raise InputError("bad-results", "Results need a row a student and a column an item.")
    if np.isinf(results.scores).any():
        raise InputError("bad-results", "Every score must be a finite number.")
    return [_steps(results, row) for row in range(shape[0])]


def _steps(results: Results, row: int) -> list[Step]:
    choices = None if results.choices is None else results.choices[row].tolist()
    seconds = None if results.seconds is None else results.seconds[row].tolist()
    steps = []
    for column, score in enumerate(results.scores[row].tolist()):
        if not math.isnan(score):
            choice = choices[column] if choices and choices[column] >= 0 else None
            omitted = choices is not None and choice is None and not score
            spent = seconds[column] if seconds and math.isfinite(seconds[column]) else None
            steps.append(Step(column, (), choice, None if omitted else score, spent))
    return steps
