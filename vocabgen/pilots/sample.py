"""The students and items that a study analyses, with no name left among them."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vocabgen.analysis.anova import PROFILES
from vocabgen.analysis.responses import Ints
from vocabgen.items import AnyItem, Item
from vocabgen.pilots.results import Results, Student
from vocabgen.wording import counted


def target_numbers(items: Sequence[AnyItem]) -> Ints:
    """A number from 0 for each item's target. An item of another kind has one to itself."""
    numbers: dict[object, int] = {}
    targets = [(item.lemma, item.pos) if isinstance(item, Item) else item.id for item in items]
    return np.array([numbers.setdefault(t, len(numbers)) for t in targets], dtype=np.int64)


def items_of(sample: Results) -> list[Item]:
    """A sample's vocabulary items, in the order of its columns."""
    return [column.item for column in sample.columns if isinstance(column.item, Item)]


def select(results: Results) -> Results:
    """Leave out what a study cannot use, and say so. Selecting a second time changes nothing."""
    columns, block, other_items = _usable_columns(results)
    rows, other_students = _answering_rows(results, columns)
    columns += block
    seen = np.count_nonzero(~np.isnan(results.scores[rows]), axis=0)
    unseen = sum(not seen[column] for column in columns)
    columns = [column for column in columns if seen[column]]
    left_out = [
        *(("item", why, count) for why, count in other_items.items()),
        ("item", "shown to nobody", unseen),
        *(("student", why, count) for why, count in other_students.items()),
    ]

    def position(row: int) -> tuple[str, bytes]:
        # A roster's order would tell who is who.
        answers = np.nan_to_num(results.scores[row, columns], nan=2).astype(np.int8)
        return results.students[row].form or "", answers.tobytes()

    rows.sort(key=position)
    kept = np.ix_(rows, columns)
    return replace(
        results,
        students=[
            replace(results.students[row], label=f"S{number:04}", class_name=None)
            for number, row in enumerate(rows, 1)
        ],
        columns=[results.columns[column] for column in columns],
        scores=results.scores[kept],
        choices=None if results.choices is None else results.choices[kept],
        seconds=None if results.seconds is None else results.seconds[kept],
        exclusions=(
            *_without_names(results.exclusions, results.students),
            *(f"Left out {counted(n, noun)}: {why}." for noun, why, n in left_out if n),
        ),
    )


def parts(sample: Results) -> tuple[Results, Results]:
    """A sample's vocabulary items, and its figural block, which `select` puts last."""

    def part(columns: slice) -> Results:
        return replace(
            sample,
            columns=sample.columns[columns],
            scores=sample.scores[:, columns],
            choices=None if sample.choices is None else sample.choices[:, columns],
            seconds=None if sample.seconds is None else sample.seconds[:, columns],
        )

    words = len(items_of(sample))
    return part(slice(words)), part(slice(words, None))


def _usable_columns(results: Results) -> tuple[list[int], list[int], dict[str, int]]:
    block = [n for n, c in enumerate(results.columns) if c.item and c.item.kind == "figural"]
    items = {n: c.item for n, c in enumerate(results.columns) if isinstance(c.item, Item)}
    kept = [column for column, item in items.items() if item.profile in PROFILES]
    unknown = len(results.columns) - len(items) - len(block)
    reasons = {
        "not known as a vocabulary item, so with no profile": unknown,
        "a factor is neither low nor high (X)": len(items) - len(kept),
    }
    return kept, block, reasons


def _answering_rows(results: Results, columns: list[int]) -> tuple[list[int], dict[str, int]]:
    answered = ~np.isnan(results.scores) if results.choices is None else results.choices >= 0
    rows = np.flatnonzero((answered & ~np.isnan(results.scores))[:, columns].any(axis=1)).tolist()
    first: dict[object, int] = {}
    for row in rows:
        student = results.students[row]
        first.setdefault((student.label.strip().casefold() or row, student.class_name), row)
    return list(first.values()), {
        "answered none of the study's items": len(results.students) - len(rows),
        "listed more than once, and only the first attempt counts": len(rows) - len(first),
    }


def _without_names(statements: Sequence[str], students: Sequence[Student]) -> list[str]:
    # An import quotes cells and headings of its file, in which anyone's name may stand.
    statements = [re.sub("“.*”", "“…”", statement, flags=re.DOTALL) for statement in statements]
    # A label such as "7" or "B" names nobody, and would match a count or an option.
    names = {student.label for student in students if len(student.label.strip()) > 2}
    if not names or not statements:
        return list(statements)
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")
    return [pattern.sub("(a student)", statement) for statement in statements]
