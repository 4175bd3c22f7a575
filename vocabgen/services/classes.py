"""Keep classes and their rosters. Wherever a class is asked for, its id or its name will do."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from pydantic import Field
from sqlalchemy import Connection

from vocabgen.errors import InputError, LimitError
from vocabgen.items import Model
from vocabgen.pilots.codes import MAX_NAME, ROSTER_CODE, code_key, name_key, new_code, tidy
from vocabgen.pilots.rosters import MAX_STUDENTS, Entry, Roster, read_roster, split_roster
from vocabgen.store import classes
from vocabgen.store.classes import Class, RosterStudent, new_id
from vocabgen.store.database import reading, writing


class ClassList(Model):
    """A class and its students."""

    id: str
    name: str
    students: list[RosterStudent]


class Imported(ClassList):
    """A class after an import, and what the import did."""

    added: int
    updated: int
    notes: list[str]


class Details(Model):
    """What a teacher can change of a student."""

    name: str = Field(max_length=MAX_NAME)
    code: str = Field("", max_length=MAX_NAME, description="Leave it empty for a new one.")
    outside_score: float | None = Field(None, gt=-1e9, lt=1e9)


def listing() -> list[Class]:
    """Every class, by name."""
    with reading() as connection:
        return classes.listing(connection)


def get(which: str) -> ClassList:
    """A class with its students."""
    with reading() as connection:
        return _class_list(connection, which)


def import_file(which: str, name: str, data: bytes) -> Imported:
    """Add the students of a CSV, Excel, Word or text file to a class; see `enrol`."""
    return enrol(which, read_roster(name, data))


def import_text(which: str, text: str) -> Imported:
    """Add pasted students to a class; see `enrol`."""
    return enrol(which, split_roster(text))


def enrol(which: str, roster: Roster) -> Imported:
    """Add students to a class, which is made if it is new.

    Those already in it, known by name (and namesakes by code), are brought up to date and keep
    their marks. Nobody is removed.
    """
    with writing() as connection:
        group = classes.find(connection, which) or classes.create(connection, which)
        before = {student.id: student for student in classes.roster(connection, [group.id])}
        notes = list(roster.notes)
        merged = _merged(group.id, list(before.values()), roster.entries, notes)
        changed = [student for student in merged if student != before.get(student.id)]
        added = sum(student.id not in before for student in changed)
        if len(before) + added > MAX_STUDENTS:
            raise LimitError("too-large", f"A class is limited to {MAX_STUDENTS:,} students.")
        _save(connection, group.id, changed)
        after = _class_list(connection, group.id)
    if any(e.code and (len(e.code) < ROSTER_CODE or e.code[-3:].isdigit()) for e in roster.entries):
        notes.append(
            "Classmates could guess short codes and student numbers, and start a test in "
            "another's name. For a test that counts, give the class new codes."
        )
    return Imported(**dict(after), added=added, updated=len(changed) - added, notes=notes)


def _merged(
    class_id: str, held: Sequence[RosterStudent], entries: Sequence[Entry], notes: list[str]
) -> list[RosterStudent]:
    exact = {(name_key(s.name), code_key(s.code)): s for s in held}
    keys = [(name_key(entry.name), code_key(entry.code or "")) for entry in entries]
    # Codes such as seat numbers move from term to term, so marks follow the name.
    unmatched = Counter(key[0] for key in keys if key not in exact)
    unclaimed = defaultdict(list)
    for key in exact.keys() - set(keys):
        unclaimed[key[0]].append(exact[key])
    merged = []
    for entry, (name, code) in zip(entries, keys, strict=True):
        known = exact.get((name, code))
        if not known and len(unclaimed[name]) == unmatched[name] == 1:
            known = unclaimed[name][0]
        news = {field: value for field, value in entry._asdict().items() if value is not None}
        if known:
            merged.append(known.model_copy(update=news))
        elif unclaimed[name] and not code:
            notes.append(f"{entry.name} could be one of several students, so nothing was changed.")
        else:
            fields = {"code": new_code(ROSTER_CODE)} | news
            merged.append(RosterStudent(id=new_id(), class_id=class_id, **fields))
    return merged


def rename(which: str, name: str) -> ClassList:
    """Give a class another name."""
    with writing() as connection:
        id = classes.get(connection, which).id
        classes.rename(connection, id, name)
        return _class_list(connection, id)


def renew_codes(which: str) -> ClassList:
    """Give every student a new code, which cannot be guessed."""
    with writing() as connection:
        group = _class_list(connection, which)
        renewed = [s.model_copy(update={"code": new_code(ROSTER_CODE)}) for s in group.students]
        _save(connection, group.id, renewed)
        return _class_list(connection, group.id)


def change_student(which: str, student: str, details: Details) -> ClassList:
    """Change a student's name, code and outside score."""
    name, code = tidy(details.name), tidy(details.code) or new_code(ROSTER_CODE)
    if not (name_key(name) and code_key(code)) or max(len(name), len(code)) > MAX_NAME:
        raise InputError("bad-name", f"A name or a code needs 1 to {MAX_NAME} letters or digits.")
    with writing() as connection:
        group = _class_list(connection, which)
        old = student_in(group, student)
        new = old.model_copy(update=details.model_dump() | {"name": name, "code": code})
        _save(connection, group.id, [new])
        return _class_list(connection, group.id)


def remove_student(which: str, student: str) -> ClassList:
    """Delete a student, with every answer that they have given."""
    with writing() as connection:
        classes.remove_student(connection, student_in(_class_list(connection, which), student).id)
        return _class_list(connection, which)


def remove(which: str) -> None:
    """Delete a class, with its students and every answer that they have given."""
    with writing() as connection:
        classes.remove(connection, classes.get(connection, which).id)


def student_in(group: ClassList, student: str) -> RosterStudent:
    """The one student with this id, code or name."""
    code, name = code_key(student), name_key(student)
    found = [s for s in group.students if s.id == student or code_key(s.code) == code]
    found = found or [s for s in group.students if name_key(s.name) == name]
    if len(found) > 1:
        raise InputError("ambiguous", "Several students have that name. Give the code.")
    if not found:
        raise InputError("not-found", f"The class {group.name} has no such student.")
    return found[0]


def _class_list(connection: Connection, which: str) -> ClassList:
    group = classes.get(connection, which)
    return ClassList(id=group.id, name=group.name, students=classes.roster(connection, [group.id]))


def _save(connection: Connection, class_id: str, students: Sequence[RosterStudent]) -> None:
    ids = {student.id for student in students}
    holders = {
        code_key(s.code): s for s in classes.roster(connection, [class_id]) if s.id not in ids
    }
    keyed = [(student, name_key(student.name), code_key(student.code)) for student in students]
    for student, _, code in keyed:
        if (holder := holders.setdefault(code, student)) is not student:
            raise InputError(
                "code-taken",
                f"{student.name} cannot have the code {student.code}, which {holder.name} has. "
                "Change one code, or, if they are one student, the name on the class's page.",
            )
    classes.save_students(connection, class_id, keyed)
