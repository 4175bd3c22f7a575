"""A table of the user's own with a row an answer: student, item, and response or score."""

import numpy as np

from vocabgen.analysis.responses import Floats, Ints, Mask
from vocabgen.errors import InputError
from vocabgen.pilots.importing.cells import UNSEEN, Cells, number, whole
from vocabgen.pilots.importing.coding import coding_of, is_score
from vocabgen.pilots.importing.grid import LIMITS, MAX_ITEMS, Grid, too_large
from vocabgen.pilots.importing.headings import SUMMARY, position
from vocabgen.pilots.importing.sheet import Sheet, Slot, entries_of, full_marks, typed
from vocabgen.pilots.importing.wide import numbered
from vocabgen.pilots.importing.wording import quoted

ITEM = r"(item|question) ?(id|name|no|number)?"
_RESPONSE = r"response|resp|answer|choice|chosen|option( chosen)?|selected"
_SCORE = r"(item )?score|(is ?)?correct|right|points|mark"
_KEY = r"key|(correct|right) (answer|option|response)"
_SECONDS = r"seconds|secs?|(response )?time( s| seconds)?|rt|duration"
_WHO = ("id", "email", "student", "name", "given", "family", "counter")


def read(grid: Grid) -> Sheet | None:
    """An item with no row for a student was not shown to them."""
    item, answer = grid.find(ITEM), grid.find(_RESPONSE)
    given = grid.find(_SCORE) if answer is None else answer
    if item is None or given is None:
        return None
    grid.drop(grid.columns[item].where(SUMMARY.fullmatch) & _rare(grid.columns[item]), "a summary")
    grid.drop(~grid.columns[item].answered(), "no item is named")
    who = _students(grid)
    grid.drop(who < 0, "no student is named")
    items = grid.columns[item].changed(whole)
    later = _repeats(grid, _students(grid), items)
    grid.drop(later, "a student's later answer to the same item; the first was kept")
    items, answers = items.take(~later), grid.columns[given].changed(typed)
    _, first, student = np.unique(_students(grid), return_index=True, return_inverse=True)
    # Students keep the file's order.
    student, first = np.argsort(np.argsort(first))[student], np.sort(first)
    shape = (len(items.texts), len(first))
    if shape[0] > MAX_ITEMS or shape[0] * shape[1] > LIMITS.cells:
        raise too_large(grid.name)

    def spread(values: Floats | None) -> list[Floats] | list[None]:
        if values is None:
            return [None] * shape[0]
        table = np.full(shape, np.nan)
        table[items.codes, student] = values
        return list(table)

    texts = Cells.of([*answers.texts, UNSEEN])
    codes = np.full(shape, texts.codes[-1])
    codes[items.codes, student] = answers.codes
    scores, keys, times = grid.column(_SCORE), grid.column(_KEY), grid.column(_SECONDS)
    if answer is not None and scores and not keys and not any(map(is_score, scores.counts())):
        # "Correct" may head the right answers, and not the marks.
        scores, keys = (scores, None) if np.isfinite(scores.numbers()).any() else (None, scores)
    marks = spread(None if answer is None or not scores else scores.numbers(_mark))
    seconds, key_of = spread(times.numbers() if times else None), _keys(items, keys)
    everyone = np.arange(shape[1])
    slots = [
        Slot(
            name,
            Cells(texts.texts, codes[n]).take(everyone),
            name,
            key=key_of.get(n, ""),
            marks=None if (earned := marks[n]) is None else full_marks(earned),
            seconds=seconds[n],
        )
        for n, name in enumerate(items.texts)
    ]
    if all(position(slot.name) for slot in slots):
        slots = sorted(numbered(slots), key=lambda slot: slot.position or 0)
    roles = {name: cells.take(first) for name, cells in _roles(grid).items()}
    coding = "scores" if answer is None else coding_of(slot.answers for slot in slots)
    return Sheet("long table", entries_of(grid.rows[first], roles), slots, coding, grid.left_out)


def _mark(cell: str) -> float:
    return {"true": 1.0, "false": 0.0}.get(cell.lower(), number(cell))


def _rare(items: Cells) -> Mask:
    """An item may be called "total", but then it has as many rows as the others."""
    counts = np.bincount(items.codes)
    rare: Mask = counts[items.codes] == 1
    return rare


def _roles(grid: Grid) -> dict[str, Cells]:
    roles = grid.roles(range(len(grid.header)))
    # Beside a column of students, an id that never repeats numbers the rows.
    for name in ("counter", "id"):
        rivals = roles.keys() & set(_WHO) - {name}
        if name in roles and rivals and len(roles[name].texts) == len(grid.rows):
            del roles[name]
    return roles


def _students(grid: Grid) -> Ints:
    """A number for each row's student, or -1."""
    roles = _roles(grid)
    named = [roles[name].changed(whole) for name in _WHO if name in roles]
    if not named:
        raise InputError(
            "no-students",
            f"{grid.name} has a row an answer, but does not say whose. Add a column `student`.",
        )
    who = np.zeros(len(grid.rows), dtype=np.int64)
    for cells in filter(None, (*named, roles.get("class"))):
        who = np.unique(who * len(cells.texts) + cells.codes, return_inverse=True)[1]
    return np.where(np.any([cells.answered() for cells in named], axis=0), who, -1)


def _repeats(grid: Grid, who: Ints, items: Cells) -> Mask:
    attempts = grid.column("attempt( no| number)?")
    order = np.argsort(attempts.numbers(), kind="stable") if attempts else np.arange(len(who))
    pairs = (who * len(items.texts) + items.codes)[order]
    later = np.ones(len(who), dtype=bool)
    later[order[np.unique(pairs, return_index=True)[1]]] = False
    return later


def _keys(items: Cells, keys: Cells | None) -> dict[int, str]:
    found: dict[int, str] = {}
    if keys is not None:
        keys = keys.changed(typed)
        pairs = np.unique(
            (items.codes.astype(np.int64) * len(keys.texts) + keys.codes)[keys.answered()]
        )
        for item, key in (divmod(pair, len(keys.texts)) for pair in pairs.tolist()):
            if found.setdefault(item, keys.texts[key]).lower() != keys.texts[key].lower():
                raise InputError(
                    "bad-key", f"Item {quoted(items.texts[item])} has two keys. Give it one."
                )
    return found
