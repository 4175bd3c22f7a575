"""Microsoft Forms. A question's points are found by their heading, not by their place."""

import re
from collections import defaultdict, deque

import numpy as np

from vocabgen.pilots.importing.grid import Grid
from vocabgen.pilots.importing.headings import role
from vocabgen.pilots.importing.sheet import Sheet, Slot, entries_of, full_marks

_COMPANION = re.compile(r"(points|feedback) [-–] (.*)", re.I | re.S)
_FIXED = re.compile(r"(start|completion|last modified|grade posted) time|quiz feedback", re.I)


def read(grid: Grid) -> Sheet | None:
    """`ID` numbers the submissions, and says nothing of who made them."""
    points: dict[str, deque[int]] = defaultdict(deque)
    for n, heading in enumerate(grid.header):
        if (found := _COMPANION.fullmatch(heading)) and found[1].lower() == "points":
            points[found[2].lower()].append(n)
    if not points and None in (grid.find("start time"), grid.find("completion time")):
        return None
    submission, slots, others = grid.find("id"), [], []
    for n, heading in enumerate(grid.header):
        if (
            n == submission
            or not heading
            or _COMPANION.fullmatch(heading)
            or _FIXED.fullmatch(heading)
        ):
            continue
        own = points[heading.lower()]
        earned = grid.columns[own.popleft()].numbers() if own else None
        marks = None if earned is None or np.isnan(earned).all() else full_marks(earned)
        if role(heading) and (marks is None or not np.nansum(marks)):
            others.append(n)
        else:
            slots.append(Slot(heading, grid.columns[n], heading, marks=marks))
    order = None if submission is None else grid.columns[submission].numbers()
    entries = entries_of(grid.rows, grid.roles(others))
    return Sheet("Microsoft Forms", entries, slots, "text", grid.left_out, order)
