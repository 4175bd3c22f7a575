"""ZipGrade's full format, from the website or the phone: letters, with key versions mixed."""

import re
from dataclasses import replace

import numpy as np

from vocabgen.errors import InputError
from vocabgen.pilots.importing.cells import Cells
from vocabgen.pilots.importing.grid import Grid
from vocabgen.pilots.importing.sheet import Sheet, Slot, entries_of, full_marks

_WHO = {
    "given": "first ?name",
    "family": "last ?name",
    "class": "quiz ?class",
    "form": "key ?version",
}
_MOST_VERSIONS = 26


def read(grid: Grid) -> Sheet | None:
    places = {heading.lower().replace(" ", ""): n for n, heading in enumerate(grid.header)}
    numbers = [found[1] for name in places if (found := re.fullmatch(r"stu(\d{1,4})", name))]
    if not numbers or not places.keys() & {f"prikey{numbers[0]}", f"key{numbers[0]}"}:
        return None

    def column(*names: str) -> Cells | None:
        return next((grid.columns[places[name]] for name in names if name in places), None)

    marked = [grid.columns[places[f"stu{n}"]].answered() for n in numbers]
    grid.drop(~np.any(marked, axis=0), "no answers")
    roles = {role: cells for role, words in _WHO.items() if (cells := grid.column(words))}
    found_ids = filter(None, map(column, ("customid", "externalid", "studentid", "zipgradeid")))
    # A sheet with no id filled in is given 0.
    ids = [cells.changed(lambda text: text if text.strip("0.") else "") for cells in found_ids]
    if ids:
        roles["id"] = max(ids, key=lambda cells: int(cells.answered().sum()))
    versions = roles.get("form", grid.columns[0].changed(lambda _: "")).changed(str.upper)
    quizzes = grid.column("quiz ?name")
    if len(versions.texts) > _MOST_VERSIONS or (quizzes and len(quizzes.counts()) > 1):
        raise InputError("bad-results", f"{grid.name} holds several quizzes. Export one at a time.")
    slots = []
    for code, version in sorted(enumerate(versions.texts), key=lambda pair: pair[1]):
        takers = versions.codes == code
        for n in numbers:
            keys, points = column(f"prikey{n}", f"key{n}"), column(f"points{n}")
            counts = keys.take(takers).counts() if keys else {}
            if counts:
                answers, key = grid.columns[places[f"stu{n}"]], max(counts, key=counts.__getitem__)
                marks = full_marks(points.numbers()) if points else None
                slot = Slot(f"Q{n}", answers, position=int(n), key=key, marks=marks)
                if len(versions.texts) > 1:
                    slot = slot.of_form(version or "?", takers)
                slots.append(replace(slot, form=version or None))
    entries = entries_of(grid.rows, roles | {"form": versions})
    return Sheet("ZipGrade", entries, slots, "letters", grid.left_out, blanks_omitted=True)
