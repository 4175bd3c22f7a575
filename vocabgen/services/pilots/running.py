"""Deal students into groups, give them a pilot's forms, and choose the sittings that it pools."""

import zlib
from collections.abc import Sequence
from statistics import fmean, stdev

from pydantic import Field

from vocabgen.errors import ConflictError, InputError
from vocabgen.items import Model
from vocabgen.pilots.layout import deal
from vocabgen.services import invigilating, sittings
from vocabgen.services.invigilating import ListedSitting
from vocabgen.services.pilots import records, reviewing
from vocabgen.store import classes, pilots
from vocabgen.store.classes import RosterStudent
from vocabgen.store.database import reading, writing
from vocabgen.store.sittings import Rules, Sitting


class StudentGroup(Model):
    """The students dealt to one form, with the mean and SD of their outside scores."""

    form: str
    students: list[RosterStudent]
    mean: float | None
    sd: float | None


class PilotSitting(ListedSitting):
    """A sitting of the pilot's forms, opened or imported."""

    pooled: bool = Field(description="Whether the report counts it.")


def groups(id: str, class_ids: Sequence[str]) -> list[StudentGroup]:
    """Groups that match in size and outside score. The same rosters always give the same."""
    with reading() as connection:
        brief = records.ready(connection, id).brief
        chosen = [classes.get(connection, which) for which in class_ids]
        roster = classes.roster(connection, [group.id for group in chosen])
    # With one seed for all classes, the same form would always get the students left over.
    seed = (brief.seed or 0) + zlib.crc32(repr(sorted({group.name for group in chosen})).encode())
    dealt = deal([student.outside_score for student in roster], brief.forms, seed)
    found = []
    for number, name in enumerate(brief.form_names):
        members = [student for student, own in zip(roster, dealt, strict=True) if own == number]
        scores = [each.outside_score for each in members if each.outside_score is not None]
        mean, sd = fmean(scores) if scores else None, stdev(scores) if scores[1:] else None
        found.append(StudentGroup(form=name, students=members, mean=mean, sd=sd))
    return found


def open_sitting(id: str, class_ids: Sequence[str], rules: Rules) -> Sitting:
    """One sitting with all the forms. With no class, they are dealt evenly as students start."""
    with reading() as connection:
        pilot = records.ready(connection, id)
        forms = records.forms_of(connection, pilot)
        rejected = reviewing.rejected_in(connection, forms)
    if len(forms) < len(pilot.quizzes):
        raise ConflictError("no-form", "A form's quiz has been deleted. Design the pilot again.")
    if rejected:
        raise ConflictError(
            "rejected", "A form has a rejected item. Replace its target, or approve it again."
        )
    assignment = {each.id: group.form for group in groups(id, class_ids) for each in group.students}
    ids = {name: [item.id for item in form] for name, form in forms.items()}
    return sittings.create(pilot.brief.title, ids, class_ids, rules, assignment)


def sittings_of(id: str) -> list[PilotSitting]:
    """Every sitting that is mostly of the pilot's items, however it was made, oldest first."""
    with reading() as connection:
        pilot = records.load(connection, id)
        own = set(pilots.sittings_with(connection, pilot.prefix))
    return [
        PilotSitting(**dict(row), pooled=row.sitting.id not in pilot.left_out)
        for row in invigilating.listing()[::-1]
        if row.sitting.id in own
    ]


def set_pooled(id: str, sitting_id: str, pooled: bool) -> None:
    """Count a sitting in the report, or leave it out, as one would a trial run."""
    with writing() as connection:
        pilot = records.load(connection, id)
        if sitting_id not in pilots.sittings_with(connection, pilot.prefix):
            raise InputError("not-found", "That is not one of this pilot's sittings.")
        left_out = [each for each in pilot.left_out if each != sitting_id]
        records.change(connection, pilot, left_out=left_out + [sitting_id] * (not pooled))
