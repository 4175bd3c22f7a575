"""Make a pilot's forms. A job tries the words, so the work outlasts a page and a restart."""

import secrets
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from pydantic import Field
from sqlalchemy import Connection

from vocabgen.analysis.power import Power, Scenario
from vocabgen.errors import InputError
from vocabgen.generation.batches import Batch, Plan
from vocabgen.items import EIGHT_PROFILES, AnyItem, Item, Model, Origin, Reply
from vocabgen.pilots import seating
from vocabgen.pilots.brief import Brief, Pilot, Seat
from vocabgen.pilots.layout import SIZES, Design, require_students
from vocabgen.pilots.seating import Seated
from vocabgen.pilots.targets import candidates
from vocabgen.seeds import seed_or_drawn
from vocabgen.services import generating
from vocabgen.services.jobs import batch, queue
from vocabgen.services.jobs.records import Spec, load_spec
from vocabgen.services.pilots import records
from vocabgen.store import bank, jobs, pilots, quizzes
from vocabgen.store.classes import new_id
from vocabgen.store.database import reading, writing
from vocabgen.store.names import require_name

PAPER_STUDENTS = 88
TAG = "pilot"
# Few enough that progress shows every second or two.
_WORDS_A_BATCH = 8


class Prospect(Model):
    """A design, and what it can hope to find."""

    design: Design
    items: int
    form_length: int
    power: Power | None = Field(description="Null if there are fewer students than forms.")


class Progress(Model):
    """A pilot, and while it is being made, how far that has got."""

    pilot: Pilot
    tried: int = Field(description="Words tried so far.")
    found: int = Field(description="Those that made all eight profiles. A few more are needed.")


def compare(design: Design, students: int, scenario: Scenario) -> list[Prospect]:
    """The power of a design, and then that of the other kind at its usual size."""
    design = Design(**design.model_dump(include=set(Design.model_fields)))
    require_students(students, design.forms)
    other = next(Design.model_validate({"kind": kind}) for kind in SIZES if kind != design.kind)
    return [
        Prospect(
            design=each,
            items=each.items,
            form_length=each.form_length,
            power=each.power(students, scenario) if students >= each.forms else None,
        )
        for each in (design, other)
    ]


def seeded(brief: Brief) -> Brief:
    """The brief, with a seed drawn if it has none."""
    return brief.model_copy(update={"seed": seed_or_drawn(brief.seed)})


def _spec(brief: Brief) -> Spec:
    words = candidates(brief, generating.levels_named(brief.word_list))
    if len(words) < brief.wanted:
        raise InputError(
            "too-few-targets",
            f"This design needs {brief.wanted} targets, and there are only {len(words)} words to "
            "try. Ask for fewer targets, or give more words or levels.",
        )
    batches = [
        Batch(number=number, words=words[start : start + _WORDS_A_BATCH])
        for number, start in enumerate(range(0, len(words), _WORDS_A_BATCH))
    ]
    plan = Plan(batches=batches, skipped=[])
    return Spec(request=brief.request(words), origin=Origin(), plan=plan)


def rehearsal_forms(brief: Brief) -> Seated:
    """The forms that `start` would make of a seeded brief, made here and saved nowhere."""
    spec = _spec(brief)
    replies = (generating.answer(spec.request, spec.origin, each) for each in spec.plan.batches)
    return seating.seat(brief, replies)


def start(brief: Brief) -> Pilot:
    """Begin to make a pilot. `progress` completes it once the job has found enough targets."""
    require_name(brief.title, "pilot")
    brief = seeded(brief)
    spec, job = _spec(brief), secrets.token_hex(8)
    pilot = Pilot(id=new_id(), brief=brief, settings=brief.settings, job=job)
    queue.reachable()
    with writing() as connection:
        title, size = f"Targets for the pilot {brief.title}", len(spec.plan.batches)
        jobs.add(connection, job, title, spec.model_dump_json(), size)
        pilots.add(connection, pilot.id, pilot.model_dump(mode="json"))
    queue.top_up()
    return pilot


def progress(id: str) -> Progress:
    """How a pilot stands. If its job has gone far enough, this saves the forms and ends the job."""
    with reading() as connection:
        pilot = records.load(connection, id)
        if not pilot.job:
            return Progress(pilot=pilot, tried=pilot.tally.tried, found=pilot.brief.wanted)
        job = next((row for row in jobs.summaries(connection) if row["id"] == pilot.job), None)
        # Batches count only up to the first gap, so that the design never depends on timing.
        made = list(takewhile(lambda each: each is not None, jobs.made(connection, pilot.job)))
        found = sum(size == len(EIGHT_PROFILES) for each in made for _, size in each or ())
        waiting = Progress(pilot=pilot, tried=len(made) * _WORDS_A_BATCH, found=found)
        running = job is not None and job["state"] == jobs.RUNNING
        if running and found < pilot.brief.wanted:
            return waiting
        packed = list(jobs.replies(connection, pilot.job))[: len(made)]
    try:
        replies = (Reply.model_validate_json(zlib.decompress(each)) for each in packed)
        _conclude(id, seating.seat(pilot.brief, replies))
    except seating.Shortfall as shortfall:
        if running:
            return waiting
        stopped = "The job that was making this pilot was stopped. Design it again."
        done = job is not None and job["state"] == "done"
        _conclude(id, shortfall.message if done else (job and job["error"]) or stopped)
    return progress(id)


def work_on(id: str) -> Iterator[Progress]:
    """Be a worker until a pilot is made or has failed, yielding its progress."""
    while (now := progress(id)).pilot.state == "making":
        yield now
        if not batch.make_next():
            time.sleep(0.5)
    yield now


def _conclude(id: str, outcome: Seated | str) -> None:
    with writing() as connection:
        pilot = records.load(connection, id)
        # Another page may have got here first.
        if not pilot.job:
            return
        if isinstance(outcome, str):
            records.change(connection, pilot, state="failed", error=outcome, job=None)
        else:
            words = load_spec(connection, pilot.job).request.words or []
            _save(connection, pilot, outcome, words[outcome.tally.tried :])
        jobs.remove(connection, pilot.job)


def _save(connection: Connection, pilot: Pilot, seated: Seated, untried: list[str]) -> None:
    items: dict[str, AnyItem] = {}
    held, made = defaultdict(list), {}
    for name, form in seated.forms.items():
        own = [owned(pilot, item) for item in form]
        bank.add(connection, own, tags=[TAG])
        title = f"{pilot.brief.title}: form {name}"
        made[name] = quizzes.create(connection, title, [item.id for item in own]).id
        for item in own:
            items[item.id] = item
            held[item.id].append(name)
    seats = {
        id: Seat(word=item.lemma, pos=item.pos, profile=item.profile, forms=held[id])
        for id, item in items.items()
        if isinstance(item, Item)
    }
    fields = {"quizzes": made, "seats": seats, "reserve": [*seated.spare, *untried]}
    records.change(connection, pilot, state="ready", job=None, tally=seated.tally, **fields)


def owned(pilot: Pilot, item: AnyItem) -> AnyItem:
    """The item under an id that marks it as the pilot's."""
    return item.model_copy(update={"id": pilot.prefix + item.id})
