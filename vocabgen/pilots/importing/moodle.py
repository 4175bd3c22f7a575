"""Moodle's Responses and Grades reports. Headings are translated, so their shape is what counts."""

import math
import re
from collections import defaultdict
from datetime import datetime

import numpy as np

from vocabgen.errors import InputError
from vocabgen.pilots.importing.cells import UNSEEN, Cells, number
from vocabgen.pilots.importing.grid import LIMITS, MAX_ITEMS, Grid, too_large
from vocabgen.pilots.importing.headings import role
from vocabgen.pilots.importing.sheet import Sheet, Slot, as_scores, entries_of, full_marks

_GRADE = re.compile(r"\D+/ ?\d[\d.,]*")
_MARK = re.compile(r"\D{1,12}(\d{1,4}) ?/ ?(\d[\d.,]*)")
_NUMBERED = re.compile(r"(\D+?) ?(\d{1,4})")
# Before the grade stand the state, the start, the end and the time taken.
_STATE, _STARTED = 4, 3


def read(grid: Grid) -> Sheet | None:
    grade = next((n for n, h in enumerate(grid.header) if _GRADE.fullmatch(h)), 0)
    after = list(enumerate(grid.header))[grade + 1 :]
    marked = [(n, found) for n, heading in after if (found := _MARK.fullmatch(heading))]
    worded = [(n, found) for n, heading in after if (found := _NUMBERED.fullmatch(heading))]
    state = grade - _STATE
    if state < 1 or not (marked or worded) or grid.columns[state].where(str.isdigit).any():
        return None
    stateless = ~grid.columns[state].answered()
    grid.drop(stateless & grid.columns[grade].answered(), "an average, not a student")
    grid.drop(~grid.columns[state].answered(), "an earlier try within one attempt")
    grid.drop(grid.columns[state].where(lambda text: text == "-"), "the student made no attempt")
    grid.drop(grid.columns[grade].where(lambda text: text in ("", "-")), "not finished")
    roles = grid.roles(range(state))
    if state > 1 and role(grid.header[0]) != "given" and role(grid.header[1]) in ("given", None):
        roles |= {"family": grid.columns[0], "given": grid.columns[1]}
    if address := next(
        (c for c in grid.columns[:state] if c.where(lambda t: "@" in t).any()), None
    ):
        roles["email"] = address
    slots = _marks(grid, marked) if marked else _responses(grid, worded)
    started = grid.columns[grade - _STARTED].numbers(_moment)
    return Sheet(
        "Moodle grades" if marked else "Moodle responses",
        entries_of(grid.rows, roles),
        slots,
        "scores" if marked else "text",
        grid.left_out,
        order=None if np.isnan(started).any() else started,
        blanks_omitted=True,
    )


def _moment(text: str) -> float:
    for pattern in ("%d %B %Y %I:%M %p", "%d %B %Y %H:%M", "%Y-%m-%d %H:%M:%S"):
        try:
            return (
                datetime.strptime(text.replace(",", ""), pattern) - datetime.min
            ).total_seconds()
        except ValueError:
            continue
    return math.nan


def _marks(grid: Grid, columns: list[tuple[int, re.Match[str]]]) -> list[Slot]:
    """Marks are rescaled to the quiz's total, and the heading says to what."""
    return [
        Slot(
            f"Q{found[1]}",
            as_scores(full_marks(grid.columns[n].numbers(), number(found[2]))),
            position=int(found[1]),
        )
        for n, found in columns
        if number(found[2]) > 0
    ]


def _responses(grid: Grid, columns: list[tuple[int, re.Match[str]]]) -> list[Slot]:
    groups: dict[int, dict[str, Cells]] = defaultdict(dict)
    for n, found in columns:
        groups[int(found[2])][found[1].lower()] = grid.columns[n]
    slots: list[Slot] = []
    for place, group in groups.items():
        questions, answers, keys = _parts(grid, group)
        answers = answers.changed(lambda text: "" if text == "-" else text)
        # With random questions, one column holds several items.
        kinds = (questions or keys or answers.changed(lambda _: "")).changed(_whatever_the_order)
        if len(slots) + len(kinds.texts) > min(MAX_ITEMS, LIMITS.cells / max(1, len(grid.rows))):
            raise too_large(grid.name)
        for kind in range(len(kinds.texts)):
            takers = kinds.codes == kind
            row, alone = int(takers.argmax()), len(kinds.texts) == 1
            slots.append(
                Slot(
                    f"Q{place}" if alone else f"Q{place}.{kind + 1}",
                    answers.only(takers),
                    questions[row] if questions else "",
                    place if alone else None,
                    key=keys[row] if keys else "",
                )
            )
    return _joined(slots)


def _parts(grid: Grid, group: dict[str, Cells]) -> tuple[Cells | None, Cells, Cells | None]:
    """The question, the response and the right answer; the first and last are optional."""
    columns = list(group.values())
    if "response" in group:
        return group.get("question"), group["response"], group.get("right answer")
    if len(columns) == 3:
        return columns[0], columns[1], columns[2]
    if len(columns) == 1:
        return None, columns[0], None
    raise InputError(
        "unclear-column",
        f"It is not clear which columns of {grid.name} hold the responses. Download it again "
        "with the question text, the response and the right answer all ticked.",
    )


def _whatever_the_order(question: str) -> str:
    """Each student's copy of a question lists the options in an order of its own."""
    return " ".join(sorted(re.findall(r"[^\s;:]+", question)))


def _joined(slots: list[Slot]) -> list[Slot]:
    """One slot for a random question that came up in several places."""
    kept: dict[object, Slot] = {}
    for slot in slots:
        same = (_whatever_the_order(slot.text), slot.key) if slot.text else slot.name
        first = kept.setdefault(same, slot)
        if first is not slot:
            earlier, later = (s.answers.where(lambda t: t != UNSEEN) for s in (first, slot))
            if (earlier & later).any():
                kept[slot.name] = slot
            else:
                both = np.where(
                    later, slot.answers.codes + len(first.answers.texts), first.answers.codes
                )
                answers = Cells(first.answers.texts + slot.answers.texts, both).changed(str)
                kept[same] = Slot(first.name, answers, first.text, key=first.key)
    return list(kept.values())
