"""Marks: of one sitting, and of a class across weeks. Simulated sittings count for no class."""

import time
from collections import Counter
from collections.abc import Sequence
from datetime import date
from operator import not_
from typing import Literal

from pydantic import Field

from vocabgen.downloads import Download
from vocabgen.exports.controls import remove_controls
from vocabgen.exports.registry import FORMATS
from vocabgen.exports.table import Cell
from vocabgen.items import Item, Model
from vocabgen.pilots.adaptive import KIND
from vocabgen.pilots.plans import Plan, columns_of, plan_of
from vocabgen.pilots.results import Column
from vocabgen.reports.sheets import CSV, sheet
from vocabgen.services.abilities import Ability, ability_of
from vocabgen.services.invigilating import STATUS_NAMES, progress
from vocabgen.store import attempts, classes, sittings
from vocabgen.store.attempts import Attempt
from vocabgen.store.classes import RosterStudent
from vocabgen.store.database import reading

MOST_MISSED = 20

Ending = Literal["xlsx", "csv"]

_ABILITY = {
    "Ability (logits)": "logits",
    "Standard error": "error",
    "Rough word level": "level",
    "Lowest likely level": "lowest_level",
    "Highest likely level": "highest_level",
    "Rough CEFR": "cefr",
}


class Mark(Model):
    """A student's mark in one sitting."""

    score: float
    out_of: int
    ability: Ability | None = Field(None, exclude_if=not_, description="An adaptive test's result.")

    @property
    def percent(self) -> float:
        """The score out of 100."""
        return 100 * self.score / self.out_of


class Occasion(Model):
    """A sitting that a class took."""

    id: str
    title: str
    day: date
    adaptive: bool = Field(description="Its marks are abilities, and count in no mean per cent.")
    mean_percent: float | None


class StudentMarks(Model):
    """A student's row of the mark book."""

    student: RosterStudent
    marks: list[Mark | None] = Field(description="One for each sitting; null if not finished.")
    mean_percent: float | None


class Missed(Model):
    """A target word, or the stem of another kind of item, and how often it was got wrong."""

    word: str
    wrong: int
    answered: int
    sittings: int


class MarkBook(Model):
    """A class's marks, oldest sitting first."""

    id: str
    name: str
    sittings: list[Occasion]
    students: list[StudentMarks]
    most_missed: list[Missed]


def mark_book(which: str) -> MarkBook:
    """The marks of a class, given by id or name, and the words that it gets wrong most."""
    with reading() as connection:
        group = classes.get(connection, which)
        roster = classes.roster(connection, [group.id])
        taken = {s.id: s for s in sittings.listing(connection, group.id)[::-1] if not s.simulated}
        made = attempts.of_sittings(connection, list(taken), class_id=group.id)
        plans = {id: plan_of(connection, id) for id, s in taken.items() if s.rules.kind == KIND}
        columns = columns_of(connection, [id for id in taken if id not in plans])
    columns |= {id: plan.columns for id, plan in plans.items()}
    now = time.time()
    ended = [a for a in made if a.out_of and a.status(taken[a.sitting_id].state, now) != "working"]
    marks = {(a.student_id, a.sitting_id): _mark(a, plans.get(a.sitting_id)) for a in ended}
    rows = [[marks.get((student.id, id)) for id in taken] for student in roster]
    return MarkBook(
        id=group.id,
        name=group.name,
        sittings=[
            Occasion(
                id=sitting.id,
                title=sitting.title,
                day=sitting.day,
                adaptive=sitting.id in plans,
                mean_percent=_mean([row[place] for row in rows]),
            )
            for place, sitting in enumerate(taken.values())
        ],
        students=[
            StudentMarks(student=student, marks=row, mean_percent=_mean(row))
            for student, row in zip(roster, rows, strict=True)
        ],
        most_missed=_most_missed(ended, columns),
    )


def _mark(attempt: Attempt, adaptive: Plan | None) -> Mark | None:
    if adaptive and not attempt.answered:
        return None
    ability = ability_of(adaptive, attempt.steps) if adaptive else None
    return Mark(score=attempt.score, out_of=attempt.out_of, ability=ability)


def _mean(marks: Sequence[Mark | None]) -> float | None:
    # Everyone gets about half of an adaptive test right.
    percents = [mark.percent for mark in marks if mark and not mark.ability]
    return round(sum(percents) / len(percents), 1) if percents else None


def _most_missed(ended: Sequence[Attempt], columns: dict[str, list[Column]]) -> list[Missed]:
    words = {id: [_word(column) for column in each] for id, each in columns.items()}
    # A question left blank says more of the clock than of the word.
    answers = [
        (word, attempt.sitting_id, step.score < 1)
        for attempt in ended
        for step in attempt.steps
        if step.score is not None
        and not step.dropped
        and (word := words[attempt.sitting_id][step.column])
    ]
    answered = Counter(word for word, _, _ in answers)
    wrong = Counter(word for word, _, missed in answers if missed)
    weeks = Counter(word for word, _ in {answer[:2] for answer in answers})
    # The extra answers in the divisor keep one wrong of one below nineteen of twenty.
    worst = sorted(wrong, key=lambda word: (-wrong[word] / (answered[word] + 2), word))
    return [
        Missed(word=word, wrong=wrong[word], answered=answered[word], sittings=weeks[word])
        for word in worst[:MOST_MISSED]
    ]


def _word(column: Column) -> str | None:
    if isinstance(column.item, Item):
        return column.item.lemma
    # A bare column such as Q1 is another question each week, and pictures all share one stem.
    return column.item.stem if column.item and not column.item.picture else None


def class_sheet(which: str, ending: Ending = "xlsx") -> Download:
    """A class's mark book as a spreadsheet: per cent, or an adaptive test's ability."""
    book = mark_book(which)
    # After the date a title is never a formula, and the comma makes a CSV quote it.
    titles = [f"{s.day}, {s.title} {'ability' if s.adaptive else '%'}" for s in book.sittings]
    rows: list[list[Cell]] = [
        [
            *(row.student.name, row.student.code, row.student.outside_score),
            *(_figure(mark) if mark else None for mark in row.marks),
            row.mean_percent,
        ]
        for row in book.students
    ]
    header = ["Name", "Code", "Outside score", *titles, "Mean %"]
    return _sheet(book.name, header, rows, ending)


def _figure(mark: Mark) -> float:
    return mark.ability.logits if mark.ability else round(mark.percent, 1)


def sitting_sheet(sitting_id: str, ending: Ending = "xlsx") -> Download:
    """A sitting's marks as a spreadsheet."""
    now = progress(sitting_id)
    rows: list[dict[str, Cell]] = [
        {
            "Name": row.name,
            "Class": row.class_name,
            "Form": row.form,
            "Status": STATUS_NAMES[row.status],
            "Score": row.score,
            "Out of": row.out_of or None,
            "%": round(100 * (row.score or 0) / row.out_of, 1) if row.out_of else None,
            "Answered": row.answered if row.shown else None,
            "Minutes": row.minutes,
            "Consent": {True: "yes", False: "no", None: None}[row.consent],
            "Simulated": "yes",
            **{name: getattr(row.ability, field, None) for name, field in _ABILITY.items()},
        }
        for row in now.students
    ]
    adaptive = now.sitting.rules.kind == KIND
    result = ["Status", *_ABILITY] if adaptive else ["Form", "Status", "Score", "Out of", "%"]
    header = ["Name", "Class", *result, "Answered", "Minutes"]
    header += ["Consent"] * bool(now.sitting.rules.consent) + ["Simulated"] * now.sitting.simulated
    cells = [[row[name] for name in header] for row in rows]
    return _sheet(now.sitting.title, header, cells, ending)


def _sheet(title: str, header: list[str], rows: list[list[Cell]], ending: Ending) -> Download:
    name = f"{title} marks.{ending}"
    if ending == "csv":
        return Download(name, CSV, sheet(header, rows))
    from vocabgen.exports.workbooks import add_sheet, new_workbook, save

    workbook = new_workbook(title)
    cells = [[remove_controls(c) if isinstance(c, str) else c for c in row] for row in rows]
    widths = [28, *(min(29, max(14, len(heading))) for heading in header[1:])]
    add_sheet(workbook, "Marks", [[*header], *cells], widths).freeze_panes = "B2"
    return Download(name, FORMATS["xlsx"].media_type, save(workbook))
