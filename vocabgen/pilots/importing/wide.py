"""A table of the user's own with a row a student and a column an item, and perhaps a KEY row."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from vocabgen.errors import InputError
from vocabgen.pilots.importing.cells import Cells
from vocabgen.pilots.importing.coding import coding_of, is_score
from vocabgen.pilots.importing.grid import Grid
from vocabgen.pilots.importing.headings import KEY, SUMMARY, position, role
from vocabgen.pilots.importing.sheet import Sheet, Slot, entries_of, typed
from vocabgen.pilots.importing.wording import left_out, quoted


def read(grid: Grid, is_item: Callable[[str, Cells], bool]) -> Sheet:
    """`is_item` vouches for a heading such as `class`, which may be a word that was tested."""
    keys = _take_key_row(grid)
    named = {n: role(h) for n, h in enumerate(grid.header) if not is_item(h, grid.columns[n])}
    # A KEY row may repeat its label, or give a total.
    others = [n for n, r in named.items() if r and not _keyed(keys[n], r)]
    places = [n for n in range(len(grid.header)) if n not in others]
    label = places[0] if places and places[0] in named and _labels(grid, places[0]) else None
    _drop_summaries(grid, others, places[:1])
    slots = [
        Slot(grid.header[n], grid.columns[n].changed(typed), grid.header[n], key=typed(keys[n]))
        for n in places
        if n != label and (grid.header[n] or grid.columns[n].counts())
    ]
    _require_headings(grid, slots)
    _require_no_lookalike(grid, others, slots)
    roles = grid.roles(others)
    if label is not None:
        roles.setdefault("student", grid.columns[label])
    coding = coding_of(slot.answers for slot in slots)
    sheet = Sheet("wide table", entries_of(grid.rows, roles), slots, coding, grid.left_out)
    unread = [
        quoted(grid.header[n])
        for n in others
        if named[n] in ("total", "other") or roles.get(named[n] or "") is not grid.columns[n]
    ]
    if unread:
        sheet.notes.append(left_out("Column", unread, "not an item, going by the heading"))
    if coding == "scores":
        sheet.drop_slots(_totals(slots), "the sum of the other columns")
    sheet.slots = numbered(sheet.slots)
    return sheet


def numbered(slots: list[Slot]) -> list[Slot]:
    """Each slot in the place that its heading gives or, if none gives one, where it stands."""
    stated = [position(slot.name) for slot in slots]
    places = stated if any(stated) else range(1, len(slots) + 1)
    return [
        replace(slot, position=place, text="" if number else slot.text)
        for slot, place, number in zip(slots, places, stated, strict=True)
    ]


def _keyed(key: str, its_role: str) -> bool:
    return len(key) == 1 and key.isalpha() and its_role != "form"


def _take_key_row(grid: Grid) -> list[str]:
    """The key under each heading, or empty texts."""
    labels = [n for n, heading in enumerate(grid.header) if n == 0 or role(heading)]
    # "Right" may be a word that students chose, so a label stands alone in its column.
    found = np.zeros(len(grid.rows), dtype=bool)
    for cells in (grid.columns[n] for n in labels):
        if len(cells.texts) > min(len(grid.rows) / 2, 30) or "KEY" in cells.texts:
            found |= cells.where(KEY.fullmatch)
    rows = {
        tuple(
            "" if n in labels and KEY.fullmatch(c[row]) else c[row]
            for n, c in enumerate(grid.columns)
        )
        for row in np.flatnonzero(found).tolist()
    }
    if len(rows) > 1:
        raise InputError(
            "bad-key", f"{grid.name} has several KEY rows. Keep one, or save each form on its own."
        )
    grid.drop(found, None)
    return list(rows.pop()) if rows else [""] * len(grid.header)


def _drop_summaries(grid: Grid, others: list[int], first: list[int]) -> None:
    for place in (*others[:3], *first):
        cells = grid.columns[place]
        rest = cells.changed(lambda text: "" if SUMMARY.fullmatch(text) else typed(text))
        # A word such as "average" may be an option, in a column of words that repeat.
        worded = coding_of([rest]) == "text" and len(rest.counts()) <= len(grid.rows) / 2
        if place in others or not worded:
            grid.drop(cells.where(SUMMARY.fullmatch), "a summary, not a student")
    if len(grid.header) > 2 and len(grid.rows):
        alone = ~np.any([cells.answered() for cells in grid.columns[1:]], axis=0)
        prose = grid.columns[0].where(lambda text: " " in text or not any(map(str.isalnum, text)))
        grid.drop(alone & prose, "no answers")


def _labels(grid: Grid, place: int) -> bool:
    """Whether the first column names the students, under no heading or one that we do not know."""
    if not grid.header[place]:
        return True
    cells = grid.columns[place]
    rest = coding_of(column.changed(typed) for column in grid.columns[place + 1 : place + 6])
    distinct = len(cells.counts()) == len(grid.rows) > 2
    unlike = rest != "text" and coding_of([cells.changed(typed)]) != rest
    return distinct and (unlike or len(grid.rows) > 10)


def _require_headings(grid: Grid, slots: list[Slot]) -> None:
    names = Counter(slot.name for slot in slots)
    if "" in names:
        raise InputError(
            "unclear-column", f"A column of {grid.name} has no heading. Name it, or remove it."
        )
    if repeated := [name for name, count in names.items() if count > 1]:
        raise InputError(
            "unclear-column",
            f"Two columns of {grid.name} are headed {quoted(repeated[0])}. Rename or remove one.",
        )


def _require_no_lookalike(grid: Grid, others: list[int], slots: list[Slot]) -> None:
    """Where items are headed by words, `name` or `class` may be one of them."""
    worded = 2 * sum(any(map(str.isdigit, slot.name)) for slot in slots) < len(slots)
    for n in others:
        given = grid.columns[n].changed(typed).counts()
        coded = all(len(text) == 1 for text in given) and sum(given.values()) > 2 * len(given) > 0
        about_a_group = role(grid.header[n]) in ("form", "class", "total", "other", "outside")
        if coded and worded and (not about_a_group or all(map(is_score, given))):
            raise InputError(
                "unclear-column",
                f"It is not clear whether the column {quoted(grid.header[n])} is an item. If it "
                "is, put a number after its heading; if not, remove it.",
            )


def _totals(slots: list[Slot]) -> list[Slot]:
    def scores(cells: Cells) -> bool:
        return all(map(is_score, cells.counts()))

    odd = [slot for slot in slots if not scores(slot.answers)]
    if not odd:
        return []
    total = sum(s.answers.where(lambda a: a == "1").astype(int) for s in slots if scores(s.answers))
    return [slot for slot in odd if np.array_equal(slot.answers.numbers(), total)]
