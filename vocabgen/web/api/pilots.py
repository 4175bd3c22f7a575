"""Pilots, from design to report."""

from flask import Blueprint
from pydantic import Field

from vocabgen.analysis.power import Scenario
from vocabgen.downloads import Download
from vocabgen.items import Model, Word
from vocabgen.pilots.bands import StudySettings
from vocabgen.pilots.brief import Brief, Pilot
from vocabgen.pilots.layout import Design
from vocabgen.services.pilots import designing, records, reporting, reviewing, running
from vocabgen.services.pilots.designing import Progress, Prospect
from vocabgen.services.pilots.reporting import FileName, Rehearsal
from vocabgen.services.pilots.reviewing import Review
from vocabgen.services.pilots.running import PilotSitting, StudentGroup
from vocabgen.store.sittings import Rules, Sitting
from vocabgen.web.api.operations import Operation

blueprint = Blueprint("pilots", __name__, url_prefix="/pilots")


class PowerQuestion(Model):
    """A design, its students, and what is assumed of them."""

    design: Design = Design()
    students: int = designing.PAPER_STUDENTS
    scenario: Scenario = Scenario()


class Replacement(Model):
    """A target to take out of the forms."""

    word: Word
    by: Word | None = Field(None, description="By default, the next word of the reserve.")


class PilotClasses(Model):
    """The classes whose students are dealt into groups."""

    classes: list[Word] = Field([], max_length=500, description="Ids or names.")


class NewPilotSitting(PilotClasses):
    """With no class, anyone who has the link is dealt a form as they start."""

    rules: Rules = Rules()


class Pooling(Model):
    """Whether the report counts a sitting."""

    pooled: bool


class ReportFile(Model):
    """Which of a report's files is wanted."""

    file: FileName = "study.json"


class RehearsalFile(Rehearsal, ReportFile):
    """Made-up students, and which file of their report is wanted."""


@Operation(list[Prospect], takes=PowerQuestion).at(blueprint, "POST", "/power")
def pilot_power(asked: PowerQuestion) -> list[Prospect]:
    """The power of a design, and then that of the other kind. Nothing is made."""
    return designing.compare(asked.design, asked.students, asked.scenario)


@Operation(list[Pilot]).at(blueprint, "GET", "")
def list_pilots() -> list[Pilot]:
    """Every pilot, newest first."""
    return records.listing()


@Operation(Pilot, takes=Brief).at(blueprint, "POST", "")
def design_pilot(brief: Brief) -> Pilot:
    """Begin to make a pilot. Get it until its state is no longer `making`."""
    return designing.start(brief)


@Operation(Progress).at(blueprint, "GET", "/<id>")
def get_pilot(id: str) -> Progress:
    """A pilot, and how far its making has got."""
    return designing.progress(id)


@Operation(list[Pilot]).at(blueprint, "DELETE", "/<id>")
def delete_pilot(id: str) -> list[Pilot]:
    """Delete a pilot but not its quizzes or sittings, and return the pilots that remain."""
    records.remove(id)
    return records.listing()


@Operation(Review).at(blueprint, "GET", "/<id>/review")
def review_pilot(id: str) -> Review:
    """The forms, what each profile's items are like, and what has left the design."""
    return reviewing.review(id)


@Operation(str, takes=Replacement).at(blueprint, "POST", "/<id>/replacements")
def replace_target(wanted: Replacement, id: str) -> str:
    """Give a target's places and profiles to another word, and return that word."""
    return reviewing.replace(id, wanted.word, wanted.by)


@Operation(list[StudentGroup], takes=PilotClasses).at(blueprint, "POST", "/<id>/groups")
def deal_groups(given: PilotClasses, id: str) -> list[StudentGroup]:
    """Who would take which form. Nothing is stored."""
    return running.groups(id, given.classes)


@Operation(Sitting, takes=NewPilotSitting).at(blueprint, "POST", "/<id>/sittings")
def open_pilot_sitting(new: NewPilotSitting, id: str) -> Sitting:
    """Open a sitting in which those groups take the forms."""
    return running.open_sitting(id, new.classes, new.rules)


@Operation(list[PilotSitting]).at(blueprint, "GET", "/<id>/sittings")
def list_pilot_sittings(id: str) -> list[PilotSitting]:
    """The sittings of the pilot's forms, whether opened or imported."""
    return running.sittings_of(id)


@Operation(list[PilotSitting], takes=Pooling).at(blueprint, "PUT", "/<id>/sittings/<sitting_id>")
def pool_sitting(wanted: Pooling, id: str, sitting_id: str) -> list[PilotSitting]:
    """Count a sitting in the report, or leave it out."""
    running.set_pooled(id, sitting_id, wanted.pooled)
    return running.sittings_of(id)


@Operation(Pilot, takes=StudySettings).at(blueprint, "PUT", "/<id>/bands")
def set_pilot_bands(settings: StudySettings, id: str) -> Pilot:
    """Choose the outside score, and where its bands divide."""
    return reporting.set_bands(id, settings)


@Operation(Download, takes=ReportFile, via="query").at(blueprint, "GET", "/<id>/report")
def report_pilot(wanted: ReportFile, id: str) -> Download:
    """The analysis of the pooled sittings. No file holds a student's name."""
    return reporting.observed(id).file(wanted.file)


@Operation(Download, takes=RehearsalFile).at(blueprint, "POST", "/<id>/rehearsal")
def rehearse_pilot(wanted: RehearsalFile, id: str) -> Download:
    """The same for made-up students, who are no evidence about real ones. Nothing is stored."""
    return reporting.rehearsed(id, wanted).file(wanted.file)


@Operation(Download, takes=RehearsalFile).at(blueprint, "POST", "/demo")
def demonstrate_pilot(wanted: RehearsalFile) -> Download:
    """A rehearsal of a small design that is made for the purpose."""
    return reporting.imagined(reporting.DEMO, wanted).file(wanted.file)
