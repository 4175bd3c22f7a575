"""Join the results of a pilot's sittings."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

import numpy as np

from vocabgen.analysis.responses import NOT_SHOWN, Mask
from vocabgen.pilots.results import Column, Results, Student
from vocabgen.wording import counted


def pool(title: str, sittings: Sequence[Results], forms: Mapping[str, Set[str]]) -> Results:
    """One table. `forms` gives each form's item ids, by which a student's form is known."""
    columns, places = _columns(sittings)
    shape = sum(len(each.students) for each in sittings), len(columns)
    scores, seconds = np.full(shape, np.nan), np.full(shape, np.nan)
    choices = np.full(shape, NOT_SHOWN, dtype=np.int16)
    students: list[Student] = []
    exclusions: list[str] = []
    for number, (each, own) in enumerate(zip(sittings, places, strict=True), 1):
        for column, place in enumerate(own):
            shown = np.flatnonzero(~np.isnan(each.scores[:, column]))
            cells = len(students) + shown, place
            scores[cells] = each.scores[shown, column]
            if each.choices is not None:
                choices[cells] = each.choices[shown, column]
            if each.seconds is not None:
                seconds[cells] = each.seconds[shown, column]
        # With no class to tell, "Row 2" or "Yuki" in two sittings need not be one student.
        students += [
            replace(student, class_name=student.class_name or f"sitting {number}")
            for student in each.students
        ]
        where = f"Sitting {number}: " * (len(sittings) > 1)
        exclusions += [f"{where}{statement}" for statement in each.exclusions]
    taken = _forms_taken(~np.isnan(scores), columns, forms)
    if len(sittings) > 1:
        exclusions += _cautions(sittings, columns)
    return Results(
        title,
        [replace(student, form=form) for student, form in zip(students, taken, strict=True)],
        list(_distinct(columns)),
        scores,
        # Where one sitting has only marks, its students would seem to have answered nothing.
        choices if all(each.choices is not None for each in sittings) else None,
        None if np.isnan(seconds).all() else seconds,
        exclusions=tuple(exclusions),
    )


def _columns(sittings: Sequence[Results]) -> tuple[list[Column], list[list[int]]]:
    """Versions of an item are one column if students saw the same, as after new feedback."""
    known: dict[object, int] = {}
    columns: list[Column] = []
    places: list[list[int]] = []
    for each in sittings:
        places.append([])
        for column in each.columns:
            item = column.item
            face = item and (item.passage and item.passage.text, item.stem)
            place = known.setdefault((_id(column), face, column.options, column.answer), len(known))
            columns += [column] * (place == len(columns))
            places[-1].append(place)
    return columns, places


def _id(column: Column) -> str:
    return column.item.id if column.item else column.name


def _distinct(columns: Sequence[Column]) -> Iterator[Column]:
    """A report knows an item by its id, so a later version needs one of its own."""
    seen = set()
    for column in columns:
        if column.item and column.item.id in seen:
            id = f"{column.item.id}-v{column.version}"[-64:]
            yield replace(column, name=id, item=column.item.model_copy(update={"id": id}))
        else:
            yield column
        seen.add(_id(column))


def _forms_taken(
    shown: Mask, columns: Sequence[Column], forms: Mapping[str, Set[str]]
) -> list[str | None]:
    """An import names forms by the order in which they were chosen, so go by the items."""
    holds = np.array([[_id(column) in ids for ids in forms.values()] for column in columns])
    overlaps = shown.astype(float) @ holds.reshape(len(columns), len(forms))
    names = list(forms)
    return [names[row.argmax()] if (row == row.max()).sum() == 1 else None for row in overlaps]


def _cautions(sittings: Sequence[Results], columns: Sequence[Column]) -> list[str]:
    labels = Counter(
        label
        for each in sittings
        for label in {s.label.strip().casefold() for s in each.students if not s.class_name}
    )
    repeated = sum(times > 1 for times in labels.values())
    edited = sum(times > 1 for times in Counter(map(_id, columns)).values())
    names, items = counted(repeated, "name"), counted(edited, "item")
    cautions = {
        f"In several sittings but no class, so taken as different students: {names}.": repeated,
        f"Edited between sittings, so that each version counts apart: {items}.": edited,
    }
    return [caution for caution, count in cautions.items() if count]
