"""Open and run sittings, and take results out of them or put results in.

A sitting is one occasion with one link; an attempt is one student's go at it. A sitting has one or
more named forms, each a list of frozen item versions. A roster student may be assigned a form; all
others are dealt to the least-used form as they start. `pilots.kinds` decides what comes next.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from sqlalchemy import Connection

from vocabgen.errors import InputError, LimitError
from vocabgen.exports.controls import remove_controls
from vocabgen.pilots import adaptive
from vocabgen.pilots.codes import LINK, code_key, name_key, new_code
from vocabgen.pilots.kinds import kind_of
from vocabgen.pilots.plans import plan_of, recorded_item
from vocabgen.pilots.recording import arrays_of, steps_of
from vocabgen.pilots.results import Results, Student
from vocabgen.services import refitting
from vocabgen.store import attempts, bank, classes, quizzes, sittings
from vocabgen.store.attempts import Attempt
from vocabgen.store.classes import RosterStudent, new_id
from vocabgen.store.database import reading, writing
from vocabgen.store.names import require_name
from vocabgen.store.sittings import Rules, Sitting, State, StoredItem

MAX_FORMS = 200
MAX_ON_A_PAGE = 500

DEFAULT_RULES = Rules()


def create(
    title: str,
    forms: Mapping[str, Sequence[str]],
    class_ids: Sequence[str] = (),
    rules: Rules = DEFAULT_RULES,
    assignment: Mapping[str, str] | None = None,
) -> Sitting:
    """Open a sitting.

    `forms` gives each form's name and the bank's ids of its items, whose current versions are
    frozen. An item in several forms is one column of the results. `assignment` gives forms by
    roster student's id. With classes, only their students are let in; with none, any name is.
    """
    _require_forms(forms, rules)
    ids = list(dict.fromkeys(id for form in forms.values() for id in form))
    place = {id: column for column, id in enumerate(ids)}
    placed = {name: [place[id] for id in dict.fromkeys(form)] for name, form in forms.items()}
    sitting = new_sitting(title, placed, class_ids, rules)
    assignment = assignment or {}
    with writing() as connection:
        class_ids = [classes.get(connection, which).id for which in class_ids]
        enrolled = {student.id for student in classes.roster(connection, class_ids)}
        if not (enrolled >= assignment.keys() and forms.keys() >= set(assignment.values())):
            raise InputError(
                "bad-assignment", "Assign only students of these classes, and only to these forms."
            )
        items = [StoredItem(item.id, version) for item, version in bank.freeze(connection, ids)]
        sittings.create(connection, sitting, items, class_ids, assignment)
    return sitting


def new_sitting(
    title: str, forms: dict[str, list[int]], class_ids: Sequence[str], rules: Rules
) -> Sitting:
    """An open sitting with a link of its own, yet to be stored."""
    consent = remove_controls(rules.consent).strip()
    return Sitting(
        id=new_id(),
        link=new_code(LINK),
        title=title.strip(),
        state="open",
        simulated=False,
        created_at=time.time(),
        rules=rules.model_copy(
            update={"consent": consent, "by_name": rules.by_name or not class_ids}
        ),
        forms=forms,
        exclusions=[],
    )


def _require_forms(forms: Mapping[str, Sequence[str]], rules: Rules) -> None:
    if rules.kind == adaptive.KIND:
        raise InputError(
            "bad-request", "An adaptive test takes no quiz. Open it with POST /sittings/adaptive."
        )
    if not (forms and all(forms.values())):
        raise InputError("empty-form", "Choose a quiz that has at least one question.")
    if len(forms) > MAX_FORMS:
        raise LimitError("too-large", f"A sitting has at most {MAX_FORMS} forms.")
    for name, ids in forms.items():
        require_name(name, "form")
        if kind_of(rules).going_back and len(ids) > MAX_ON_A_PAGE:
            raise LimitError(
                "too-large", f"A student can be given at most {MAX_ON_A_PAGE} questions at once."
            )


def give_quizzes(
    quiz_ids: Sequence[int],
    class_ids: Sequence[str] = (),
    rules: Rules = DEFAULT_RULES,
    title: str = "",
    assignment: Mapping[str, str] | None = None,
) -> Sitting:
    """Open a sitting whose forms A, B and so on are saved quizzes; see `create`."""
    if len(quiz_ids) > len(ascii_uppercase):
        raise LimitError("too-large", f"A sitting takes at most {len(ascii_uppercase)} quizzes.")
    with reading() as connection:
        given = [quizzes.get(connection, id) for id in quiz_ids]
    forms = {letter: quiz.ids for letter, quiz in zip(ascii_uppercase, given, strict=False)}
    title = title.strip() or next((quiz.title for quiz in given), "")
    return create(title, forms, class_ids, rules, assignment)


def get(sitting_id: str) -> Sitting:
    """A sitting, by its id or its link."""
    with reading() as connection:
        return sittings.get(connection, sitting_id)


def set_state(sitting_id: str, state: State) -> Sitting:
    """Open a sitting, close it, or release its keys, which closes it too."""
    with writing() as connection:
        sitting = sittings.get(connection, sitting_id)
        if state != "closed":
            sitting.require_link()
        sittings.set_state(connection, sitting.id, state)
    if sitting.state == "open" != state:
        refitting.keep_up()
    return sitting.model_copy(update={"state": state})


def remove(sitting_id: str) -> None:
    """Delete a sitting and every answer given in it."""
    with writing() as connection:
        sittings.remove(connection, sittings.get(connection, sitting_id).id)
    refitting.keep_up()


def results(sitting_id: str) -> Results:
    """What the students answered, for analysis.

    An item outside an attempt is NOT_SHOWN, with a score of NaN; one in it but unanswered is
    OMITTED, with 0. Students who did not consent, never started or are still working are left out,
    and counted in `exclusions`. Closing the sitting ends every attempt. There may be no rows.
    """
    with reading() as connection:
        sitting = sittings.get(connection, sitting_id)
        names = {group.id: group.name for group in classes.listing(connection, sitting.id)}
        roster = {student.id: student for student in classes.roster(connection, list(names))}
        made = attempts.of_sittings(connection, [sitting.id])
        columns = list(plan_of(connection, sitting.id).columns)
    now = time.time()
    reasons = [_exclusion(attempt, sitting.state, now) for attempt in made]
    kept = [attempt for attempt, reason in zip(made, reasons, strict=True) if not reason]
    left_out = Counter(filter(None, reasons))
    if sitting.link:
        left_out["never started"] += len(roster.keys() - {attempt.student_id for attempt in made})
    exclusions = [
        f"{count} student{'s' * (count > 1)} {reason}." for reason, count in (+left_out).items()
    ]
    students = [_student(a, roster.get(a.student_id or ""), names) for a in kept]
    return Results(
        sitting.title,
        students,
        columns,
        *arrays_of(kept, len(columns)),
        simulated=sitting.simulated,
        exclusions=(*sitting.exclusions, *exclusions),
    )


def _exclusion(attempt: Attempt, state: State, now: float) -> str | None:
    if attempt.consent is False:
        return "did not consent"
    reasons = {"not-started": "never started", "working": "had not yet finished"}
    return reasons.get(attempt.status(state, now))


def _student(attempt: Attempt, enrolled: RosterStudent | None, names: Mapping[str, str]) -> Student:
    if enrolled is None:
        return Student(attempt.label, attempt.form, attempt.class_name, attempt.outside_score)
    outside = enrolled.outside_score if attempt.outside_score is None else attempt.outside_score
    return Student(enrolled.name, attempt.form, names[enrolled.class_id], outside)


def record(given: Results, class_ids: Sequence[str] = ()) -> str:
    """Store imported or simulated results as a closed sitting, and return its id.

    Scores alone will do, and the items need not be in the bank. A row is linked to the roster
    student whose code or name is its label, in `class_ids` or else in the class that the row names;
    `match_labels` tells beforehand who will be. Simulated students are never linked.
    """
    steps, now, id = steps_of(given), time.time(), new_id()
    forms: dict[str, set[int]] = defaultdict(set)
    for student, own in zip(given.students, steps, strict=True):
        if student.form:
            forms[bank.storable(student.form)].update(step.column for step in own)
    sitting = Sitting(
        id=id,
        link=None,
        title=" ".join(remove_controls(given.title).split())[:200] or "Results",
        state="closed",
        simulated=given.simulated,
        created_at=now,
        rules=Rules(minutes=0, shuffle_options=False),
        forms={name: sorted(forms[name]) for name in sorted(forms)},
        exclusions=list(given.exclusions),
    )
    items = [recorded_item(column) for column in given.columns]
    with writing() as connection:
        class_ids = [] if given.simulated else [classes.get(connection, c).id for c in class_ids]
        linked = _matches(connection, given, class_ids)
        made = [
            Attempt(
                id,
                label=bank.storable(student.label),
                owner=f"row {row}",
                student_id=match.id if match else None,
                form=student.form and bank.storable(student.form),
                class_name=student.class_name and bank.storable(student.class_name),
                outside_score=student.outside_score,
                started_at=now,
                finished_at=now,
                steps=steps[row],
            )
            for row, (student, match) in enumerate(zip(given.students, linked, strict=True))
        ]
        class_ids += [match.class_id for match in linked if match]
        sittings.create(connection, sitting, items, class_ids, {})
        attempts.add(connection, made)
    if not given.simulated:
        refitting.keep_up()
    return id


def match_labels(given: Results, class_ids: Sequence[str] = ()) -> list[RosterStudent | None]:
    """For each row, the roster student to whom `record` would link it."""
    with reading() as connection:
        return _matches(connection, given, [classes.get(connection, c).id for c in class_ids])


def _matches(
    connection: Connection, given: Results, class_ids: Sequence[str]
) -> list[RosterStudent | None]:
    if given.simulated:
        return [None] * len(given.students)
    named = {group.name: group.id for group in classes.listing(connection)}
    stated = [named.get(student.class_name or "") for student in given.students]
    codes, names = defaultdict(list), defaultdict(list)
    for each in classes.roster(connection, class_ids or list(set(filter(None, stated)))):
        for scope in (each.class_id, None) if class_ids else (each.class_id,):
            codes[scope, code_key(each.code)].append(each)
            names[scope, name_key(each.name)].append(each)
    found = []
    for student, own in zip(given.students, stated, strict=True):
        scope = own if not class_ids or own in class_ids else None
        rivals = codes[scope, code_key(student.label)] or names[scope, name_key(student.label)]
        found.append(rivals[0] if len(rivals) == 1 else None)
    # Two rows that fit one student may be two people, so neither is linked.
    rows = Counter(match.id for match in found if match)
    return [match if match and rows[match.id] == 1 else None for match in found]
