"""From a slot's answers to the options chosen."""

from collections.abc import Mapping, Sequence

import numpy as np

from vocabgen.analysis.responses import NOT_SHOWN, OMITTED, Choices, Floats
from vocabgen.errors import InputError
from vocabgen.pilots.importing.blanks import BLANK
from vocabgen.pilots.importing.cells import UNSEEN
from vocabgen.pilots.importing.sheet import Sheet, Slot
from vocabgen.pilots.importing.wording import listed, quoted
from vocabgen.wording import counted

# The option that each answer stands for; None if it is none of them.
Reading = Mapping[str, int | None]
SCORES: Reading = {"0": 0, "1": 1}


def require_scores(sheet: Sheet) -> None:
    """Refuse a column among scores that holds anything else."""
    for slot in sheet.slots:
        if others := slot.answers.counts().keys() - SCORES.keys():
            row = int(slot.answers.where(others.__contains__).argmax())
            raise InputError(
                "unclear-column",
                f"The column {quoted(slot.name)} has {quoted(slot.answers[row])} in row "
                f"{sheet.entries[row].row}, where a score is 0 or 1. Mend the cell; or, if this is "
                "no item, head it `id`, `class`, `total` or `outside score`, or remove it.",
            )


def chosen(sheet: Sheet, slot: Slot, reading: Reading) -> Choices:
    """An answer that is no option may be a slip in typing it up, so it is not scored."""
    known = {text: place for text, place in reading.items() if place is not None}
    known |= {"": OMITTED if sheet.blanks_omitted else BLANK, UNSEEN: NOT_SHOWN}
    places = [known.get(text, NOT_SHOWN) for text in slot.answers.texts]
    return np.array(places, dtype=np.int16)[slot.answers.codes]


def unknown_answers(sheet: Sheet, read: Sequence[tuple[Slot, Reading]]) -> list[str]:
    """A statement of the answers that are none of their item's options, if there are any."""
    total, places = 0, []
    for slot, reading in read:
        unknown = {t: n for t, n in slot.answers.counts().items() if reading.get(t) is None}
        if unknown:
            total += sum(unknown.values())
            row = int(slot.answers.where(unknown.__contains__).argmax())
            where = f"row {sheet.entries[row].row} under {quoted(slot.name)}"
            places.append(f"{quoted(slot.answers[row])} in {where}")
    if not total:
        return []
    return [
        f"Not scored, being none of the options: {counted(total, 'answer')}, "
        f"such as {listed(places[:3])}."
    ]


def seconds_of(slots: Sequence[Slot]) -> Floats | None:
    """Students by slots, if the file has times."""
    times = [slot.seconds for slot in slots if slot.seconds is not None]
    if not times or np.isnan(seconds := np.column_stack(times)).all():
        return None
    return np.where(seconds >= 0, seconds, np.nan)
