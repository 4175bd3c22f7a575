"""Put a new calibration on the scale of an old one."""

from typing import get_args

import numpy as np

from vocabgen.analysis.linking import Method, link
from vocabgen.analysis.logistic import ItemParameters
from vocabgen.analysis.responses import NotEstimable
from vocabgen.pilots.item_analysis.case import Design
from vocabgen.pilots.item_analysis.records import Section, Sheet
from vocabgen.pilots.item_analysis.scales import equating
from vocabgen.reports.tables import number
from vocabgen.wording import counted


def link_calibrations(old: Design, new: Design, method: Method) -> Section:
    """Each calibration gives `b` by item, and perhaps `a` and `c`. Items are matched by name."""
    common = [item for item in new if item in old]
    shared = _parameters(old, common), _parameters(new, common)
    chosen = link(*shared, method)
    moved = chosen.apply(_parameters(new, list(new)))
    links = []
    notes: list[str | None] = []
    for each in get_args(Method):
        try:
            found = link(*shared, each)
            links.append((found.slope, found.shift))
            notes.append(None)
        except NotEstimable as error:
            links.append((np.nan, np.nan))
            notes.append(error.message)
    slopes, shifts = zip(*links, strict=True)
    tables = {
        "methods": Sheet.of(
            "The link by each method",
            method=("Method", get_args(Method)),
            slope=("Slope", slopes),
            shift=("Shift", shifts),
            note=("Note", notes),
        ),
        "parameters": Sheet.of(
            "The new items on the old scale",
            "A shared item whose b is far from its old b may have changed, and links badly.",
            item=("Item", new),
            a=("a", moved.discrimination),
            b=("b", moved.difficulty),
            c=("c", moved.guessing),
            old_b=("Old b", [old[item]["b"] if item in old else None for item in new]),
        ),
    }
    sentences = [
        f"Through {counted(len(common), 'shared item')}, an ability on the new scale is put on the "
        f"old by multiplying by {number(chosen.slope, 3)} and adding {number(chosen.shift, 3)}."
    ]
    try:
        tables["equating"] = equating(moved, _parameters(old, list(old)), "the old form")
    except NotEstimable as error:
        sentences.append(error.message)
    return Section(
        title="Linking",
        sentences=sentences,
        values={"method": method, "slope": chosen.slope, "shift": chosen.shift},
        tables=tables,
    )


def _parameters(calibration: Design, items: list[str]) -> ItemParameters:
    defaults = {"a": 1.0, "b": np.nan, "c": 0.0}
    columns = ([calibration[item].get(n, d) for item in items] for n, d in defaults.items())
    return ItemParameters(*map(np.array, columns))
