"""The Student Analysis of Canvas's Classic Quizzes: two columns a question."""

import re

from vocabgen.pilots.importing.cells import Cells, number
from vocabgen.pilots.importing.grid import Grid
from vocabgen.pilots.importing.sheet import Sheet, Slot, entries_of, full_marks


def read(grid: Grid) -> Sheet | None:
    """A question that was not shown has both cells empty; a skipped one has points."""
    pairs = [
        (n, found[1], possible)
        for n, heading in enumerate(grid.header[:-1])
        if (found := re.fullmatch(r"\d+: ?(.*)", heading, re.S))
        and (possible := number(grid.header[n + 1])) >= 0
    ]
    if not pairs:
        return None
    slots = []
    for place, (n, text, possible) in enumerate(pairs, 1):
        answers, points = grid.columns[n : n + 2]
        shown = answers.answered() | points.answered()
        marks = full_marks(points.numbers(), possible) if possible else None
        slots.append(Slot(f"Q{place}", answers.only(shown), text, place, marks=marks))
    attempts = grid.column("attempt")
    return Sheet(
        "Canvas Classic Quizzes",
        entries_of(grid.rows, identities(grid, pairs[0][0])),
        slots,
        "text",
        grid.left_out,
        order=attempts.numbers() if attempts else None,
        blanks_omitted=True,
    )


def identities(grid: Grid, end: int) -> dict[str, Cells]:
    """The school's own id is the one that a roster would have, but not everyone has one."""
    roles = grid.roles(range(end))
    if (own := grid.column("sis ?id")) and own.answered().all():
        roles["id"] = own
    if sections := grid.column("section ?names"):
        roles["class"] = sections
    return roles
