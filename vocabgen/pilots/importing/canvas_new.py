"""The Student Analysis of Canvas's New Quizzes: five columns a question."""

import re

from vocabgen.pilots.importing.canvas_classic import identities
from vocabgen.pilots.importing.grid import Grid
from vocabgen.pilots.importing.sheet import Sheet, Slot, entries_of, full_marks


def read(grid: Grid) -> Sheet | None:
    """How a skipped question shows is not documented, so blanks are checked as in any table."""
    names = [re.sub(r"[^a-z]", "", heading.lower()) for heading in grid.header]
    starts = [
        n
        for n in range(len(names) - 3)
        if (names[n], names[n + 1], names[n + 3]) == ("itemid", "itemtype", "earnedpoints")
    ]
    if not starts:
        return None
    slots = []
    for place, n in enumerate(starts, 1):
        ids, _, answers, points = grid.columns[n : n + 4]
        shown = answers.only(ids.answered() | answers.answered())
        marks = full_marks(points.numbers())
        slots.append(Slot(f"Q{place}", shown, grid.header[n + 2], place, marks=marks))
    attempts = grid.column("attempt")
    entries = entries_of(grid.rows, identities(grid, starts[0]))
    order = attempts.numbers() if attempts else None
    return Sheet("Canvas New Quizzes", entries, slots, "text", grid.left_out, order)
