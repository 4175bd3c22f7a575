"""Bring in the results of a quiz that was given on paper or on another platform."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import takewhile
from string import ascii_uppercase

from pydantic import Field

from vocabgen.errors import ConflictError, InputError, LimitError
from vocabgen.exports.questions import name_of
from vocabgen.items import Model, Word
from vocabgen.passages.readers.sizes import require_size
from vocabgen.pilots.importing import Blank
from vocabgen.pilots.importing.by_order import Version
from vocabgen.pilots.importing.matching import Matched, match_file
from vocabgen.pilots.importing.placements import Given, Handout, Match, Miss
from vocabgen.pilots.importing.wording import quoted, shortened
from vocabgen.pilots.recording import steps_of
from vocabgen.pilots.results import Results
from vocabgen.services import shuffling, sittings
from vocabgen.store import attempts, bank, printings, quizzes, recorded
from vocabgen.store.attempts import Step
from vocabgen.store.database import reading, writing
from vocabgen.store.printings import Letter
from vocabgen.wording import counted

MAX_FILE_BYTES = 20_000_000
MAX_ITEMS = 2_000
MAX_ANSWERS = 2_000_000

_LETTERS: tuple[Letter | None, ...] = (None, "A", "B")


class Wanted(Model):
    """What a result file answers, and what to make of it."""

    quizzes: list[int] = Field(description="The quiz's id, or those of a pilot's forms A, B…")
    classes: list[Word] = Field([], description="Link students to the rosters of these classes.")
    title: Word = Field("", description="The sitting's title; if empty, the first quiz's.")
    version: Version | None = Field(None, description="The order given, if the file cannot tell.")
    blank: Blank | None = Field(None, description="`missing` takes blanks as questions not shown.")
    again: bool = Field(False, description="Save results that have been imported before.")


class QuestionLine(Model):
    """A question of the file, and the item that it was matched to."""

    question: str
    item: str | None = Field(description="The item's id; null if none was matched.")
    name: str | None = Field(description="The item's target word, or its stem.")
    how: str = Field(description="What it was matched by, or why it was not.")


class StudentLine(Model):
    """A row of the file that counts."""

    row: int
    label: str
    form: str | None
    right: int
    shown: int
    linked: str | None = Field(description="The name on the roster, if the student is on one.")


class Import(Model):
    """What saving a file would do, or did."""

    format: str
    title: str
    questions: list[QuestionLine]
    absent: list[str] = Field(description="The quiz's items that the file does not have.")
    students: list[StudentLine]
    notes: list[str] = Field(description="What was left out or assumed, and why.")
    duplicate: str | None = Field(description="A sitting that already holds all these results.")
    sitting: str | None = Field(None, description="The new sitting's id, once it is saved.")


def preview(name: str, data: bytes, wanted: Wanted) -> Import:
    """Read and match a file, and save nothing."""
    return _prepare(name, data, wanted)[0]


def save(name: str, data: bytes, wanted: Wanted) -> Import:
    """Keep what `preview` shows, as a closed sitting."""
    report, results = _prepare(name, data, wanted)
    duplicate = None if wanted.again else report.duplicate
    if not duplicate:
        with writing() as connection:
            now = bank.current(connection, [c.item.id for c in results.columns if c.item])
            used = {(column.item.id, column.version) for column in results.columns if column.item}
            bank.freeze(connection, [id for id in now if (id, now[id].version) in used])
        id = sittings.record(results, wanted.classes)
        # A button pressed twice gets this far twice, and the later copy gives way.
        if wanted.again or (duplicate := _earlier(results, id)[0]) is None:
            return report.model_copy(update={"sitting": id})
        sittings.remove(id)
    raise ConflictError(
        "already-imported",
        f"These results are already in the sitting {quoted(sittings.get(duplicate).title)}. "
        "To keep a second copy, ask to save them again (`--again`).",
    )


def _prepare(name: str, data: bytes, wanted: Wanted) -> tuple[Import, Results]:
    require_size(name, len(data), MAX_FILE_BYTES)
    matched = match_file(name, data, _handouts(wanted.quizzes), wanted.version, wanted.blank)
    if matched.results.scores.size > MAX_ANSWERS:
        raise LimitError(
            "too-large", f"A sitting holds at most {MAX_ANSWERS:,} answers. Split {name}."
        )
    results = _labelled(matched, wanted)
    linked = sittings.match_labels(results, wanted.classes)
    duplicate, repeated = _earlier(results)
    notes = list(results.exclusions)
    if wanted.classes and (strangers := linked.count(None)):
        notes.append(f"Kept, but not found on the class list: {counted(strangers, 'student')}.")
    if repeated and not duplicate:
        notes.append(
            f"An earlier import has the same answers from {counted(repeated, 'student')}. "
            "Delete that sitting if this file replaces it."
        )
    right, shown = (results.scores == 1).sum(axis=1), (results.scores >= 0).sum(axis=1)
    students = [
        StudentLine(
            row=entry.row,
            label=entry.student.label,
            form=student.form,
            right=int(right[n]),
            shown=int(shown[n]),
            linked=known.name if known else None,
        )
        for n, (entry, student, known) in enumerate(
            zip(matched.entries, results.students, linked, strict=True)
        )
    ]
    report = Import(
        format=matched.format,
        title=results.title,
        questions=list(map(_line, matched.questions)),
        absent=list(map(name_of, matched.absent)),
        students=students,
        notes=notes,
        duplicate=duplicate,
    )
    return report, results


def _line(found: Match | Miss) -> QuestionLine:
    slot = found.slot
    question = slot.name if slot.text in ("", slot.name) else f"{slot.name}: {slot.text}"
    if isinstance(found, Miss):
        return QuestionLine(question=shortened(question), item=None, name=None, how=found.why)
    item = found.placement.item
    return QuestionLine(
        question=shortened(question), item=item.id, name=name_of(item), how=found.how
    )


def _handouts(ids: list[int]) -> list[Handout]:
    """Every order in which the quizzes have been, or could now be, handed out."""
    ids = list(dict.fromkeys(ids))
    if not 0 < len(ids) <= len(ascii_uppercase):
        raise InputError("bad-request", "Choose the quiz that was given, or up to 26 forms of one.")
    handouts, size = [], 0
    with reading() as connection:
        for place, id in enumerate(ids):
            quiz = quizzes.get(connection, id)
            if not quiz.items:
                raise InputError("empty-form", f"The quiz {quoted(quiz.title)} has no questions.")
            if (size := size + len(quiz.items)) > MAX_ITEMS:
                raise LimitError("too-large", f"An import takes at most {MAX_ITEMS:,} items.")
            for printing in printings.of(connection, id):
                layout = printing.layout
                items = bank.versions(connection, [(each.id, each.version) for each in layout])
                given = [Given(i, p.version, p.order) for i, p in zip(items, layout, strict=True)]
                handouts.append(Handout(place, quiz.title, printing.letter, True, given))
            current = bank.get(connection, quiz.ids)
            for letter in _LETTERS:
                shown = (current[n] for n in shuffling.item_order(quiz.items, quiz.seed, letter))
                given = [
                    Given(i, v, shuffling.option_order(i, quiz.seed, letter)) for i, v in shown
                ]
                handouts.append(Handout(place, quiz.title, letter, False, given))
    return handouts


def _labelled(matched: Matched, wanted: Wanted) -> Results:
    """The results under their title, with a student's id as their label if a roster knows it."""
    results = replace(matched.results, title=wanted.title.strip() or matched.results.title)
    pairs = list(zip(matched.entries, results.students, strict=True))
    coded = [replace(student, label=entry.code) for entry, student in pairs]
    by_code = sittings.match_labels(replace(results, students=coded), wanted.classes)
    by_name = sittings.match_labels(results, wanted.classes)
    students = [
        own if code and not name else student
        for student, own, code, name in zip(results.students, coded, by_code, by_name, strict=True)
    ]
    return replace(results, students=students)


def _earlier(results: Results, own: str | None = None) -> tuple[str | None, int]:
    """A sitting older than `own` with all these rows, and the most rows that any such has.

    Answers are compared, not bytes, so a file that was saved again or renamed is noticed too.
    """
    names = dict(enumerate(column.name for column in results.columns))
    with reading() as connection:
        columns = recorded.holding(connection, list(names.values()))
        older = list(takewhile(lambda id: id != own, columns))
        made = attempts.of_sittings(connection, older) if older else []
    if not made:
        return None, 0
    rows = Counter(
        _answers(student.label, steps, names)
        for student, steps in zip(results.students, steps_of(results), strict=True)
    )
    theirs: dict[str, Counter[object]] = defaultdict(Counter)
    for attempt in made:
        id = attempt.sitting_id
        theirs[id][_answers(attempt.label, attempt.steps, columns[id])] += 1
    shared = {id: (theirs[id] & rows).total() for id in older}
    return next((id for id in older if shared[id] == rows.total()), None), max(shared.values())


def _answers(label: str, steps: Iterable[Step], names: Mapping[int, str]) -> object:
    """Who got what right, which a platform's marks and its responses both tell."""
    shown = [step for step in steps if step.column in names]
    return label, frozenset((names[step.column], bool(step.score)) for step in shown)
