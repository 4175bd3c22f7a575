"""What every format is read into: students, and the answers under each question of the file."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from vocabgen.analysis.responses import Floats, Ints, Mask
from vocabgen.errors import InputError
from vocabgen.pilots.codes import MAX_NAME, tidy
from vocabgen.pilots.importing.cells import UNSEEN, Cells, number, whole
from vocabgen.pilots.importing.wording import left_out, quoted
from vocabgen.pilots.results import Student
from vocabgen.pilots.roster_columns import NO_SCORE

# What the answers are: 0 and 1, the options' letters, their numbers from 1, or their words.
Coding = Literal["scores", "letters", "numbers", "text"]


@dataclass(frozen=True)
class Slot:
    """A question as the file knows it."""

    name: str
    answers: Cells
    # The question's own words, where the file has them.
    text: str = ""
    # Its place in the quiz, from 1.
    position: int | None = None
    # The form whose students alone answered it.
    form: str | None = None
    key: str = ""
    # 1 for the platform's full marks, 0 for less, NaN for none.
    marks: Floats | None = None
    seconds: Floats | None = None

    @property
    def heading(self) -> str:
        """Its name in the file, without the form that `of_form` put before it."""
        return self.name.removeprefix(f"{self.form}: ")

    @property
    def keys(self) -> list[str]:
        """The file's key, or else the answers to which it gave full marks."""
        if self.key or self.marks is None:
            return [self.key] if self.key else []
        return list(self.answers.take(self.marks == 1).counts())

    def take(self, rows: Ints) -> "Slot":
        return replace(
            self,
            answers=self.answers.take(rows),
            marks=None if self.marks is None else self.marks[rows],
            seconds=None if self.seconds is None else self.seconds[rows],
        )

    def of_form(self, form: str, takers: Mask) -> "Slot":
        """The question as one form had it: the same place holds another item in the others."""
        marks = None if self.marks is None else np.where(takers, self.marks, np.nan)
        answers = self.answers.only(takers)
        return replace(self, name=f"{form}: {self.name}", form=form, answers=answers, marks=marks)


@dataclass(frozen=True)
class Entry:
    """A row of the file. `code` is the student's id and `email` their address, if given."""

    row: int
    student: Student
    code: str = ""
    email: str = ""
    named: bool = False


@dataclass
class Sheet:
    """A result file, read but not yet scored."""

    format: str
    entries: list[Entry]
    slots: list[Slot]
    coding: Coding
    left_out: dict[str, list[int]]
    # Ranks one student's attempts. Without it, the file's order does.
    order: Floats | None = None
    # The format marks an item that was not shown, so a blank is an omitted one.
    blanks_omitted: bool = False
    notes: list[str] = field(default_factory=list)

    def drop(self, rows: Mask, reason: str) -> None:
        if rows.any():
            gone = [self.entries[row].row for row in np.flatnonzero(rows)]
            self.left_out.setdefault(reason, []).extend(gone)
            kept = np.flatnonzero(~rows)
            self.entries = [self.entries[row] for row in kept.tolist()]
            self.slots = [slot.take(kept) for slot in self.slots]
            self.order = None if self.order is None else self.order[kept]

    def drop_slots(self, unwanted: list[Slot], reason: str) -> None:
        if unwanted:
            self.notes.append(left_out("Column", [quoted(s.name) for s in unwanted], reason))
            gone = set(map(id, unwanted))
            self.slots = [slot for slot in self.slots if id(slot) not in gone]

    def statements(self) -> list[str]:
        """All that was left out or assumed. Rows are numbered, and nobody is named."""
        rows = [left_out("Row", sorted(rows), why) for why, rows in self.left_out.items()]
        return [*rows, *self.notes]


def entries_of(rows: Ints, roles: dict[str, Cells]) -> list[Entry]:
    """Who each row is, from the columns that `headings.role` names."""

    def texts(*names: str) -> list[str]:
        cells = next((roles[name] for name in names if name in roles), None)
        return [""] * len(rows) if cells is None else cells.changed(_label).tolist()

    numbers = rows.tolist()
    if {"given", "family"} <= roles.keys():
        parts = zip(texts("given"), texts("family"), strict=True)
    else:
        parts = zip(texts("given", "family"), texts("name", "student"), strict=True)
    names = [" ".join(part).strip() for part in parts]
    outside = [_outside(*each) for each in zip(texts("outside"), numbers, strict=True)]
    columns = (texts("id"), texts("email"), texts("counter"), texts("form"), texts("class"))
    return [
        Entry(
            row,
            Student(name or code or email or count or f"Row {row}", form or None, group or None, x),
            code,
            email,
            bool(name),
        )
        for row, name, x, code, email, count, form, group in zip(
            numbers, names, outside, *columns, strict=True
        )
    ]


def _label(cell: str) -> str:
    text = whole(cell if cell.isascii() and cell.isalnum() else tidy(cell))[:MAX_NAME]
    return "" if text in ("-", "NA") or text.lower() == "anonymous" else text


def _outside(cell: str, row: int) -> float | None:
    if not cell or NO_SCORE.fullmatch(cell):
        return None
    if math.isnan(score := number(cell.rstrip("% "))):
        raise InputError(
            "bad-score",
            f"The outside score {quoted(cell)} in row {row} is not a number. "
            "Mend it, or leave it empty.",
        )
    return score


def full_marks(earned: Floats, possible: float = math.nan) -> Floats:
    """1 for full marks and 0 for less. Unless `possible` is known, the commonest mark is full."""
    if math.isnan(possible):
        # Not the highest, which may be a bonus or a column's total.
        marks, counts = np.unique(earned[earned > 0], return_counts=True)
        possible = float(marks[counts.argmax()]) if len(marks) else 1
    return np.where(np.isnan(earned), np.nan, earned >= 0.995 * possible)


def as_scores(marks: Floats, blank: str = "") -> Cells:
    """Marks as the answers of a file that has nothing else."""
    codes = np.nan_to_num(marks, nan=2).astype(np.int32)
    return Cells(["0", "1", blank], codes)


def typed(cell: str) -> str:
    """An answer in a table of the user's own, where NA is an item not shown."""
    if re.fullmatch(r"NA|#?N/A|n/a|NaN|nan|<NA>|NULL", cell):
        return UNSEEN
    return "" if re.fullmatch(r"[-–—.]", cell) else whole(cell)
