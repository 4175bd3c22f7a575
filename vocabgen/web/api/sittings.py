"""Sittings, their attempts, and how students reach them."""

from flask import Blueprint
from pydantic import Field

from vocabgen.downloads import Download
from vocabgen.items import Model, Word
from vocabgen.pilots.adaptive import Design
from vocabgen.services import adaptive, invigilating, links, marks, sittings
from vocabgen.services.invigilating import Given, ListedSitting, Progress
from vocabgen.store.sittings import Rules, Sitting, State
from vocabgen.web import network
from vocabgen.web.api.classes import SheetFormat
from vocabgen.web.api.operations import Operation
from vocabgen.web.network import Reach

blueprint = Blueprint("sittings", __name__, url_prefix="/sittings")


class NewSitting(Model):
    """Saved quizzes, given to some classes or to anyone with the link."""

    quizzes: list[int] = Field(description="Their ids. They become forms A, B and so on.")
    classes: list[Word] = Field([], max_length=500, description="Ids or names.")
    title: Word = Field("", description="By default, the first quiz's.")
    rules: Rules = sittings.DEFAULT_RULES
    assignment: dict[str, str] = Field({}, description="Forms, by roster student's id.")


class NewAdaptiveTest(Model):
    """An adaptive test, given to some classes or to anyone with the link."""

    design: Design = adaptive.DEFAULT_DESIGN
    classes: list[Word] = Field([], max_length=500, description="Ids or names.")
    title: Word = adaptive.DEFAULT_TITLE
    rules: Rules = Field(
        sittings.DEFAULT_RULES, description="`kind` and `settings` are set for you."
    )


class NewState(Model):
    """`released` shows students their scores and the keys, and takes no more answers."""

    state: State


class Link(Model):
    """What to give students."""

    url: str
    qr_code: str = Field(description="An SVG image, as a data URL.")
    reachable: bool = Field(description="False if the link works only on this computer.")


class MoreTime(Model):
    """Minutes to add."""

    minutes: int


class ReturnCode(Model):
    """What a student types to take an attempt to another device."""

    code: str


class Opening(Model):
    """Whether the students' pages are open to the local network."""

    open: bool


class PublicUrl(Model):
    """The address of a proxy in front of the server; empty for none."""

    url: str


@Operation(list[ListedSitting]).at(blueprint, "GET", "")
def list_sittings() -> list[ListedSitting]:
    """Every sitting, newest first."""
    return invigilating.listing()


@Operation(Sitting, takes=NewSitting).at(blueprint, "POST", "")
def open_sitting(new: NewSitting) -> Sitting:
    """Open a sitting. Later edits to its items do not change it."""
    return sittings.give_quizzes(new.quizzes, new.classes, new.rules, new.title, new.assignment)


@Operation(Sitting, takes=NewAdaptiveTest).at(blueprint, "POST", "/adaptive")
def open_adaptive_test(new: NewAdaptiveTest) -> Sitting:
    """Open a sitting in which each next item suits the student's answers so far."""
    return adaptive.create(new.design, new.classes, new.rules, new.title)


@Operation(Reach).at(blueprint, "GET", "/network")
def get_network() -> Reach:
    """Whether and where students can reach the server."""
    return network.reach()


@Operation(Reach, takes=Opening).at(blueprint, "PUT", "/network")
def set_network(opening: Opening) -> Reach:
    """Open the students' pages, and only those, to the local network, or close them."""
    network.set_open(opening.open)
    return network.reach()


@Operation(Reach, takes=PublicUrl).at(blueprint, "PUT", "/public-url")
def set_public_url(public: PublicUrl) -> Reach:
    """Set what links begin with, behind a proxy."""
    links.set_public_url(public.url)
    return network.reach()


@Operation(Progress).at(blueprint, "GET", "/<sitting_id>")
def get_sitting(sitting_id: str) -> Progress:
    """Who has started and finished, and their marks."""
    return invigilating.progress(sitting_id)


@Operation(Sitting, takes=NewState).at(blueprint, "PATCH", "/<sitting_id>")
def set_sitting_state(new: NewState, sitting_id: str) -> Sitting:
    """Open, close or release a sitting."""
    return sittings.set_state(sitting_id, new.state)


@Operation(list[ListedSitting]).at(blueprint, "DELETE", "/<sitting_id>")
def delete_sitting(sitting_id: str) -> list[ListedSitting]:
    """Delete a sitting and its answers, and return those that remain."""
    sittings.remove(sitting_id)
    return invigilating.listing()


@Operation(Link).at(blueprint, "GET", "/<sitting_id>/link")
def get_sitting_link(sitting_id: str) -> Link:
    """The students' link and its QR code."""
    reach = network.reach()
    url = links.url_of(sittings.get(sitting_id), reach.url)
    return Link(url=url, qr_code=links.qr_code(url), reachable=reach.reachable)


@Operation(Download, takes=SheetFormat, via="query").at(blueprint, "GET", "/<sitting_id>/export")
def download_sitting_marks(chosen: SheetFormat, sitting_id: str) -> Download:
    """The marks, as a spreadsheet."""
    return marks.sitting_sheet(sitting_id, chosen.format)


@Operation(Progress).at(blueprint, "DELETE", "/<sitting_id>/guesses")
def forgive_guesses(sitting_id: str) -> Progress:
    """Let in those who are kept out for typing too many wrong codes."""
    invigilating.forgive_guesses(sitting_id)
    return invigilating.progress(sitting_id)


@Operation(list[Given]).at(blueprint, "GET", "/<sitting_id>/attempts/<attempt>")
def list_answers(sitting_id: str, attempt: str) -> list[Given]:
    """One student's answers, beside the keys."""
    return invigilating.answers(sitting_id, attempt)


@Operation(ReturnCode).at(blueprint, "POST", "/<sitting_id>/attempts/<attempt>/return-code")
def issue_return_code(sitting_id: str, attempt: str) -> ReturnCode:
    """Let a student go on, or see their result, on another device."""
    return ReturnCode(code=invigilating.issue_return_code(sitting_id, attempt))


@Operation(Progress, takes=MoreTime).at(blueprint, "POST", "/<sitting_id>/attempts/<attempt>/time")
def give_more_time(more: MoreTime, sitting_id: str, attempt: str) -> Progress:
    """Give a student more time. An attempt that had ended goes on."""
    invigilating.give_time(sitting_id, attempt, more.minutes)
    return invigilating.progress(sitting_id)


@Operation(Progress).at(blueprint, "DELETE", "/<sitting_id>/attempts/<attempt>")
def delete_attempt(sitting_id: str, attempt: str) -> Progress:
    """Delete one student's answers."""
    invigilating.remove_attempt(sitting_id, attempt)
    return invigilating.progress(sitting_id)
