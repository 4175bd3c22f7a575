"""Make items to be reviewed, or a job if they are many; and save what the review kept."""

import re
import secrets
from collections.abc import Sequence

from pydantic import Field

from vocabgen.generation.batches import MOST_UNSPLIT
from vocabgen.items import AnyItem, Item, Model, Origin, Reply, Request, Skip
from vocabgen.services import generating, tinting
from vocabgen.services.editor import Terms
from vocabgen.services.jobs import control
from vocabgen.services.jobs.records import Job, load_spec
from vocabgen.services.remedies import Remedy, remedies
from vocabgen.store import bank, quizzes
from vocabgen.store.bank import Status
from vocabgen.store.database import reading, writing


class Order(Model):
    """A request, and where its text comes from."""

    request: Request
    origin: Origin = Origin()


class Unreviewed(Model):
    """An item, and the terms to edit it on."""

    item: Item
    terms: Terms


class Unmade(Model):
    """A skip, what can be done about it, and the terms on which to supply its word."""

    skip: Skip
    why: str = Field(description="The reason, less the advice that names a request's fields.")
    remedies: list[Remedy]
    terms: Terms


class Made(Order):
    """All that a review needs. The request has the seed that was used."""

    entries: list[Unreviewed] = Field([], description="Those from a text are in its order.")
    unmade: list[Unmade] = Field([])
    warnings: list[str] = Field([])
    job: Job | None = Field(None, description="In place of the rest, for a large request.")


class Judged(Model):
    """An item, and what the teacher thought of it."""

    item: AnyItem
    status: Status = "draft"


class Kept(Model):
    """Where reviewed items went."""

    ids: list[str] = Field(description="An item whose id the bank has for another gets a new one.")
    quiz: int | None


def make(order: Order) -> Made:
    """Answer a request at once, unless it asks for more items than anyone would review."""
    request = order.request
    targets = request.count or len(request.words or ()) + len(request.at or ())
    if targets * (len(request.profiles) if request.profile == "each" else 1) > MOST_UNSPLIT:
        return Made(**dict(order), job=control.submit(request, order.origin))
    with tinting.giving_way(request.text):
        return _for_review(order, generating.generate(request, order.origin))


def left_by(job: str) -> Made:
    """The first of the words that a job skipped, to be remedied as in any review."""
    with reading() as connection:
        spec = load_spec(connection, job)
    reply = control.reply(job)
    named = [skip for skip in reply.skipped if skip.word][:MOST_UNSPLIT]
    order = Order(request=spec.request, origin=spec.origin)
    return _for_review(order, Reply(items=[], skipped=named, seed=reply.seed))


def _for_review(order: Order, reply: Reply) -> Made:
    request = order.request.model_copy(update={"seed": reply.seed})
    shared = request.model_dump(include={*Terms.model_fields} - {"profile"})

    def terms(own: str | None) -> Terms:
        # In a study, each item has one of the eight profiles to keep.
        profile = own or "XXX" if len(request.profiles) > 1 else request.profile
        return Terms(profile=profile, **shared)

    items = sorted(reply.items, key=lambda item: (item.at is None, item.at or 0))
    return Made(
        request=request,
        origin=order.origin,
        entries=[Unreviewed(item=item, terms=terms(item.profile)) for item in items],
        unmade=[
            Unmade(
                skip=skip,
                why=plain_reason(skip),
                remedies=remedies(skip, request),
                terms=terms(skip.profile),
            )
            for skip in reply.skipped
        ],
        warnings=reply.warnings,
    )


def plain_reason(skip: Skip) -> str:
    """Why there is no item, for a teacher, who has buttons in place of the reason's advice."""
    if skip.code == "shortfall":
        return "With these settings vocabgen is sure of no more words. You can still pick others."
    return re.split(" Try | X as the profile", skip.reason)[0]


def keep(entries: Sequence[Judged], tags: Sequence[str], title: str | None) -> Kept:
    """Save items exactly as they were reviewed and, given a title, a quiz of them; or nothing."""
    ids = []
    with writing() as connection:
        for entry in entries:
            item = entry.item
            # The same request makes the same ids, and neither edit may displace the other.
            if bank.add(connection, [item], entry.status).differing:
                item = item.model_copy(update={"id": secrets.token_hex(8)})
                bank.add(connection, [item], entry.status)
            ids.append(item.id)
        bank.tag(connection, ids, tags)
        bank.touch(
            connection,
            [id for id, entry in zip(ids, entries, strict=True) if entry.status == "approved"],
            "approved",
        )
        quiz = None if title is None else quizzes.create(connection, title, ids).id
    return Kept(ids=ids, quiz=quiz)
