"""Sittings. Rules, forms and items are fixed as one is made, but an adaptive one may gain items."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple

from pydantic import Field, JsonValue
from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from vocabgen.errors import InputError
from vocabgen.items import Model
from vocabgen.store.bank import storable
from vocabgen.store.names import require_name
from vocabgen.store.tables.sittings import (
    classes,
    form_assignments,
    sitting_classes,
    sitting_items,
    sittings,
)

MAX_MINUTES = 7 * 24 * 60
MAX_CONSENT = 20_000

# Students can answer only while it is open, and see keys only while it is released.
State = Literal["open", "closed", "released"]

# Built once, because an adaptive test runs them for every answer.
_item = sitting_items.c
_OWN = _item.sitting_id == bindparam("sitting")
_LAST = select(_item.place, _item.name).where(_OWN).order_by(_item.place.desc()).limit(1)
_SPENT = select(_item.place).where(_OWN, _item.uses >= bindparam("most"))
_USE = update(sitting_items).where(_OWN, _item.place == bindparam("at")).values(uses=_item.uses + 1)


class Rules(Model):
    """How a sitting is run."""

    minutes: int = Field(30, ge=0, le=MAX_MINUTES, description="Each student's time; 0: no limit.")
    consent: str = Field("", max_length=MAX_CONSENT, description="The text of a consent page.")
    by_name: bool = Field(False, description="Take names as well as codes. True with no class.")
    shuffle_options: bool = Field(True, description="Each student gets their own order.")
    shuffle_items: bool = Field(False, description="Each student gets their own order.")
    kind: str = Field("fixed", description="`fixed`, `one-way` (no going back), `adaptive`.")
    settings: dict[str, JsonValue] = Field({}, description="Whatever the kind needs.")


class Sitting(Model):
    """One occasion, with one link."""

    id: str
    link: str | None = Field(description="What follows /s/; null for recorded results.")
    title: str
    state: State
    simulated: bool = Field(description="The students are made up.")
    created_at: float = Field(description="Seconds since 1970.")
    rules: Rules
    forms: dict[str, list[int]] = Field(description="Each form's items, as columns of the results.")
    exclusions: list[str] = Field(description="Who was left out before results were recorded.")

    @property
    def day(self) -> date:
        """When it was made, by the server's calendar."""
        return date.fromtimestamp(self.created_at)

    def require_link(self) -> str:
        """Its link, or an InputError if it is not one that students can sit."""
        if self.link is None:
            raise InputError("recorded", "These results were recorded, so students have no link.")
        return self.link


class StoredItem(NamedTuple):
    """A column of the results: an item version in the bank, unless it has a `recorded` copy."""

    name: str
    version: int | None
    recorded: dict[str, Any] | None = None


def create(
    connection: Connection,
    sitting: Sitting,
    items: Sequence[StoredItem],
    class_ids: Iterable[str],
    assignment: Mapping[str, str],
) -> None:
    """Store a sitting."""
    require_name(sitting.title, "sitting")
    connection.execute(insert(sittings).values(sitting.model_dump()))
    for table, rows in (
        (sitting_items, [{"place": n, **item._asdict()} for n, item in enumerate(items)]),
        (sitting_classes, [{"class_id": id} for id in dict.fromkeys(class_ids)]),
        (form_assignments, [{"student_id": id, "form": form} for id, form in assignment.items()]),
    ):
        if rows:
            connection.execute(insert(table).values(sitting_id=sitting.id), rows)


def get(connection: Connection, id: str) -> Sitting:
    """The sitting with this id or link, or an InputError if there is none."""
    wanted = storable(id)
    query = select(sittings).where(or_(sittings.c.id == wanted, sittings.c.link == wanted.upper()))
    if row := connection.execute(query).first():
        return Sitting(**row._asdict())
    raise InputError("not-found", f"There is no sitting `{wanted}`.")


def by_link(connection: Connection, link: str, lock: bool = False) -> Sitting | None:
    """The sitting behind a link. With `lock`, students are let in one at a time."""
    query = select(sittings).where(sittings.c.link == storable(link).upper())
    row = connection.execute(query.with_for_update(key_share=True) if lock else query).first()
    return Sitting(**row._asdict()) if row else None


def listing(connection: Connection, class_id: str | None = None) -> list[Sitting]:
    """Every sitting, or those of a class, newest first."""
    query = select(sittings).order_by(sittings.c.created_at.desc())
    if class_id:
        query = query.join(sitting_classes).where(sitting_classes.c.class_id == class_id)
    return [Sitting(**row._asdict()) for row in connection.execute(query)]


def class_names(connection: Connection) -> defaultdict[str, list[str]]:
    """The names of each sitting's classes."""
    query = select(sitting_classes.c.sitting_id, classes.c.name).join(classes)
    names = defaultdict(list)
    for id, name in connection.execute(query.order_by(classes.c.name)):
        names[id].append(name)
    return names


def items(
    connection: Connection, ids: Sequence[str], first: int = 0
) -> dict[str, list[StoredItem]]:
    """Each sitting's items, in the order of its results' columns, from the place `first` on."""
    found: dict[str, list[StoredItem]] = {id: [] for id in ids}
    query = select(sitting_items).where(_item.sitting_id.in_(ids), _item.place >= first)
    for row in connection.execute(query.order_by(sitting_items.c.place)):
        found[row.sitting_id].append(StoredItem(row.name, row.version, row.recorded))
    return found


def last_item(connection: Connection, id: str) -> tuple[int, str] | None:
    """The place and name of a sitting's last item."""
    row = connection.execute(_LAST, {"sitting": id}).first()
    return (row.place, row.name) if row else None


def append(connection: Connection, id: str, new: Sequence[StoredItem]) -> None:
    """Add to a sitting those items that it lacks."""
    names = list(connection.scalars(select(_item.name).where(_OWN), {"sitting": id}))
    fresh = [item for item in new if item.name not in names]
    # With no names, the sitting has been deleted.
    if names and fresh:
        rows = [{"place": n, **item._asdict()} for n, item in enumerate(fresh, len(names))]
        connection.execute(insert(sitting_items).values(sitting_id=id), rows)


def spent(connection: Connection, id: str, most_uses: int) -> list[int]:
    """The places of the items that have been given this often."""
    return list(connection.scalars(_SPENT, {"sitting": id, "most": most_uses}))


def count_use(connection: Connection, id: str, place: int) -> None:
    """Note that one more student has been given an item."""
    connection.execute(_USE, {"sitting": id, "at": place})


def assignment(connection: Connection, id: str) -> dict[str, str]:
    """The form of each roster student who was given one."""
    query = select(form_assignments).where(form_assignments.c.sitting_id == id)
    return {row.student_id: row.form for row in connection.execute(query)}


def set_state(connection: Connection, id: str, state: State) -> None:
    """Open, close or release."""
    connection.execute(update(sittings).where(sittings.c.id == id).values(state=state))


def remove(connection: Connection, id: str) -> None:
    """Delete a sitting and its attempts."""
    connection.execute(delete(sittings).where(sittings.c.id == id))
