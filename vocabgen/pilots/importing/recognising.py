"""Tell a result file's format from its header, and keep one row for each student."""

from collections.abc import Callable

import numpy as np

from vocabgen.errors import InputError
from vocabgen.pilots.codes import name_key
from vocabgen.pilots.importing import (
    canvas_classic,
    canvas_new,
    google_forms,
    long,
    microsoft_forms,
    moodle,
    wide,
    zipgrade,
)
from vocabgen.pilots.importing.cells import Cells
from vocabgen.pilots.importing.coding import tidied
from vocabgen.pilots.importing.grid import MAX_ITEMS, Grid, table_of, too_large
from vocabgen.pilots.importing.sheet import Entry, Sheet

_FORMATS = (zipgrade, canvas_new, canvas_classic, google_forms, microsoft_forms, moodle, long)


def read_sheet(name: str, data: bytes, is_item: Callable[[str, Cells], bool]) -> Sheet:
    """What no other format claims is a wide table; see `wide.read` for `is_item`."""
    table, notes = table_of(name, data)
    grid = Grid(name, table)
    del table
    sheet: Sheet = next(filter(None, (f.read(grid) for f in _FORMATS)), None) or wide.read(
        grid, is_item
    )
    if len(sheet.slots) > MAX_ITEMS:
        raise too_large(name)
    if sheet.entries and not sheet.slots:
        raise InputError("no-items", f"{name} has no column of answers or scores.")
    sheet.notes[:0] = notes
    answered = np.zeros(len(sheet.entries), dtype=bool)
    for slot in sheet.slots:
        answered |= slot.answers.answered()
    sheet.drop(~answered, "no answers")
    _keep_first_attempts(sheet)
    if not sheet.entries:
        raise InputError(
            "no-students", " ".join([f"{name} has no student's answers.", *sheet.statements()])
        )
    return tidied(sheet)


def _keep_first_attempts(sheet: Sheet) -> None:
    """A later attempt is made knowing the items, so it says less about them."""
    count = len(sheet.entries)
    order = range(count) if sheet.order is None else np.argsort(sheet.order, kind="stable").tolist()
    seen, later, by_name = set(), np.zeros(count, dtype=bool), False
    for row in order:
        entry = sheet.entries[row]
        if who := _identity(entry):
            later[row] = (who, entry.student.class_name) in seen
            by_name |= bool(later[row]) and not (entry.code or entry.email)
            seen.add((who, entry.student.class_name))
    kept = "the first in the file" if sheet.order is None else "their first attempt"
    advice = " (if two students share a name, add an initial to one)" * by_name
    sheet.drop(later, f"the student has another row, and {kept} was kept{advice}")


def _identity(entry: Entry) -> tuple[str, ...] | None:
    name = entry.student.label if entry.named else ""
    if entry.email:
        return (entry.email.lower(),)
    if entry.code:
        # Ids may start again in each form, and a wrongly filled id is another student's.
        return entry.code, name.lower() or entry.student.form or ""
    return (name_key(name) or name,) if name else None
