"""Classes, and the students on their rosters."""

import secrets
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, update

from vocabgen.errors import InputError
from vocabgen.items import Model
from vocabgen.store.bank import storable
from vocabgen.store.names import require_name
from vocabgen.store.tables.sittings import classes, sitting_classes, students


class Class(Model):
    """A class and its size."""

    id: str
    name: str
    size: int


class RosterStudent(Model):
    """A student on a roster."""

    id: str
    class_id: str
    name: str
    code: str
    outside_score: float | None = None


_STUDENTS = select(*(students.c[name] for name in RosterStudent.model_fields))
_SIZE = select(func.count()).where(students.c.class_id == classes.c.id).scalar_subquery()
_CLASSES = select(classes, _SIZE.label("size")).order_by(classes.c.name)


def new_id() -> str:
    """The id of a class, a student, a sitting or an attempt. None is ever used again."""
    return secrets.token_hex(6)


def listing(connection: Connection, sitting_id: str | None = None) -> list[Class]:
    """Every class, or those that a sitting is for, by name."""
    query = _CLASSES
    if sitting_id:
        query = query.join(sitting_classes).where(sitting_classes.c.sitting_id == sitting_id)
    return [Class(**row._asdict()) for row in connection.execute(query)]


def find(connection: Connection, id_or_name: str) -> Class | None:
    """The class with this id or name."""
    wanted = storable(id_or_name.strip())
    query = _CLASSES.where(or_(classes.c.id == wanted, classes.c.name == wanted))
    row = connection.execute(query).first()
    return Class(**row._asdict()) if row else None


def get(connection: Connection, id_or_name: str) -> Class:
    """`find`, with an InputError if there is none."""
    if found := find(connection, id_or_name):
        return found
    raise InputError("not-found", f"There is no class `{storable(id_or_name)}`.")


def create(connection: Connection, name: str) -> Class:
    """Make an empty class."""
    made = Class(id=new_id(), name=_free_name(connection, name), size=0)
    connection.execute(insert(classes).values(id=made.id, name=made.name))
    return made


def rename(connection: Connection, id: str, name: str) -> None:
    """Give a class another name."""
    name = _free_name(connection, name, id)
    connection.execute(update(classes).where(classes.c.id == id).values(name=name))


def _free_name(connection: Connection, name: str, own_id: str | None = None) -> str:
    require_name(name, "class")
    if (holder := find(connection, name)) and holder.id != own_id:
        raise InputError("name-taken", f"There is already a class {holder.name}. Use another name.")
    return name.strip()


def remove(connection: Connection, id: str) -> None:
    """Delete a class, its students and all that they answered."""
    connection.execute(delete(classes).where(classes.c.id == id))


def roster(connection: Connection, class_ids: Sequence[str]) -> list[RosterStudent]:
    """The students of these classes, class by class, in the order that they were added."""
    query = _STUDENTS.join(classes).where(classes.c.id.in_(class_ids))
    rows = connection.execute(query.order_by(classes.c.name, students.c.place))
    return [RosterStudent(**row._asdict()) for row in rows]


def matching(connection: Connection, sitting_id: str, by: str, key: str) -> list[RosterStudent]:
    """The students in a sitting's classes whose `name_key` or `code_key` is this."""
    query = _STUDENTS.join(sitting_classes, sitting_classes.c.class_id == students.c.class_id)
    query = query.where(sitting_classes.c.sitting_id == sitting_id, students.c[by] == key)
    return [RosterStudent(**row._asdict()) for row in connection.execute(query)]


def save_students(
    connection: Connection, class_id: str, keyed: Sequence[tuple[RosterStudent, str, str]]
) -> None:
    """Add or change students, each given with the keys of their name and their code."""
    query = select(students.c.id, students.c.place).where(students.c.class_id == class_id)
    places = {row.id: row.place for row in connection.execute(query)}
    rows = [s.model_dump() | {"name_key": name, "code_key": code} for s, name, code in keyed]
    if changed := [row | {"who": row["id"]} for row in rows if row["id"] in places]:
        one = update(students).where(students.c.id == bindparam("who"))
        # Two students may be swapping codes, which must be distinct after every row.
        freed = [{"who": row["who"], "code_key": f" {row['who']}"} for row in changed]
        connection.execute(one, freed)
        connection.execute(one, changed)
    if new := [row for row in rows if row["id"] not in places]:
        placed = enumerate(new, max(places.values(), default=0) + 1)
        connection.execute(insert(students), [row | {"place": place} for place, row in placed])


def remove_student(connection: Connection, id: str) -> None:
    """Delete a student and all that they answered."""
    connection.execute(delete(students).where(students.c.id == id))
