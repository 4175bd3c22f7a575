"""The review screen's operations. But for `save`, each takes an item, saved or not."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pydantic import Field

from vocabgen.errors import InputError
from vocabgen.generation import composing, editing, reviewing, supplying
from vocabgen.generation.checks import Draft
from vocabgen.generation.editing import Change
from vocabgen.generation.findings import Finding
from vocabgen.generation.keys import SURE_SENSE
from vocabgen.generation.own_text import OwnText
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.rereading import Sense, Use, sense_names
from vocabgen.generation.reviewing import Reviewed
from vocabgen.generation.supplying import Setting, Supply
from vocabgen.generation.targets import Target
from vocabgen.items import (
    MAX_OPTIONS,
    AnyItem,
    Bounds,
    Context,
    GeneralItem,
    Item,
    Model,
    Origin,
    Passage,
    Request,
    Word,
)
from vocabgen.services import bank, predicting, remembering
from vocabgen.services.generating import document_of, levels_named
from vocabgen.store.bank import Status
from vocabgen.store.bank_search import Entry

_OFFERED, _TRIED = 6, 18


class Terms(Model):
    """Those of the request that the item was made for."""

    profile: str = Field(
        "XXX", pattern="^[LHX]{3}$", description="Spares keep it, and leaving it is reported."
    )
    bounds: Bounds = Bounds()
    word_list: Word | None = None
    context: Context = "passage"
    seed: int = Field(0, ge=0, lt=2**63, description="Another gives other distractors.")

    def quiz(self, item: Item | None = None) -> Quiz:
        """The generator's settings, with the words rejected for an item's sense kept out."""
        request = Request.model_validate(dict(self))
        barred = remembering.rejected(item) if item else set()
        return Quiz(request, levels_named(self.word_list), self.seed, targets=barred)


class Written(Model):
    """A question of the teacher's own, about anything."""

    stem: editing.Text
    options: list[editing.Text] = Field(min_length=2, max_length=MAX_OPTIONS)
    answer: int = Field(description="The key's place in `options`, from 0.")
    passage: editing.Prose | None = None
    feedback: editing.Text = ""


class Saved(Entry):
    """An entry, and what the checks found in its item."""

    findings: list[Finding] = Field([])


_PLAIN = Terms()
_UNKNOWN = Origin()


def edit(item: AnyItem, change: Change, terms: Terms = _PLAIN, remember: bool = True) -> Reviewed:
    """Change an item, check it and measure it. An empty change only checks."""
    if not isinstance(item, Item):
        return reviewing.review(editing.apply(item, change, terms.quiz()), terms.quiz())
    quiz = terms.quiz(item)
    changed = editing.apply(item, change, quiz)
    if remember and change.swap:
        quiz.targets.update({*Draft.of(item).options(0)} - {*Draft.of(changed).options(0)})
    changed, found = reviewing.review_item(changed, quiz, item)
    changed = predicting.predicted(changed, quiz.levels)
    lessons = remembering.lessons(item, changed, own_distractors=not change.key)
    learnt = remembering.remember(changed, lessons, item) if remember else []
    return Reviewed(item=changed, findings=found, remembered=learnt)


def supply(
    given: Supply,
    terms: Terms = _PLAIN,
    text: str | None = None,
    origin: Origin = _UNKNOWN,
    remember: bool = True,
) -> Reviewed:
    """An item for any word. With no sentence, the passage is from `text` or the thesaurus."""
    quiz = terms.quiz()
    document = document_of(text, origin) if text and not given.sentence else None
    item = supplying.supply(given, quiz, document)
    # Which words were rejected depends on the sense, and that is known only now.
    if (quiz := terms.quiz(item)).targets:
        item = supplying.supply(given, quiz, document)
    item, found = reviewing.review_item(item, quiz)
    item = predicting.predicted(item, quiz.levels)
    lessons: list[remembering.Lesson] = []
    if given.sentence:
        lessons.append(("sentence", None))
    if given.key:
        lessons.append(("key", Draft.of(item).key))
    if any(given.distractors):
        lessons.append(("item", None))
    learnt = remembering.remember(item, lessons) if remember else []
    return Reviewed(item=item, findings=found, remembered=learnt)


def write(written: Written) -> Reviewed:
    """A new item of the kind `written`."""
    blank = GeneralItem(
        id=secrets.token_hex(8), kind="written", stem="", options=["", ""], answer=0
    )
    return edit(blank, Change(**dict(written)))


def senses(item: Item, terms: Terms = _PLAIN) -> list[Sense]:
    """The senses of an item's word, the likeliest in its sentence first."""
    return reviewing.read(item, terms.quiz()).use.senses


def passages(
    item: Item,
    terms: Terms = _PLAIN,
    text: str | None = None,
    origin: Origin = _UNKNOWN,
    sense: str | None = None,
) -> list[Reviewed]:
    """The item in other passages of `text` or the library, in its own sense or another."""
    quiz = terms.quiz(item)
    reading = reviewing.read(item, quiz)
    if sense and sense not in sense_names(item):
        editing.require_sense(reading.use, sense)
        reading = reading.use.read(sense)
    wanted = reading.sense, reading.meaning.definition
    target = Target((reading.use.word,), None if wanted[0].endswith(".new") else wanted[0])
    if text:
        settings = supplying.settings_in(OwnText(document_of(text, origin), quiz), target, item.at)
    else:
        settings = _from_library(target, quiz)
    seen: list[Passage] = [item.passage]
    offered: list[Reviewed] = []
    for setting in islice(settings, _TRIED):
        if len(offered) == _OFFERED:
            break
        if setting.passage not in seen:
            seen.append(setting.passage)
            with suppress(InputError):
                offered.extend(_placed(item, setting, wanted, quiz, sure=not text))
    return sorted(offered, key=lambda each: len(each.findings))


def _from_library(target: Target, quiz: Quiz) -> Iterator[Setting]:
    from vocabgen.generation.retrieval import Retrieval, Shelves
    from vocabgen.passages.library import Library
    from vocabgen.services import settings

    chosen = settings.load()
    retrieval = Retrieval(Shelves(Library(), chosen.open_only, chosen.screen, chosen.policy), quiz)
    for reading, windows in retrieval.finds(target, reviewing.asked(quiz).rpd):
        if target.sense or reading.sense.endswith(".new"):
            yield supplying.setting_at(
                reading.occurrence.place, windows[0], *target.words, own=False
            )


def _placed(
    item: Item, setting: Setting, sense: tuple[str, str], quiz: Quiz, *, sure: bool
) -> list[Reviewed]:
    """The item on a passage that may have the sense: with its own options if they serve there."""
    reading = Use.of(setting.passage, setting.word, quiz.levels).read(*sense)
    rival = next(iter(reading.use.senses), None)
    if not sure and rival and (rival.chance or 0) >= SURE_SENSE > (reading.chance or 0):
        return []
    tries = []
    if sense[0] == item.sense:
        moved = editing.moved(item, setting.passage, setting.text_id, setting.at, quiz)
        tries.append(_review(moved, quiz, item))
    if not tries or tries[0].findings:
        with suppress(InputError):
            fresh = setting.place(composing.compose(reading, quiz))
            tries.append(_review(fresh.model_copy(update={"id": item.id}), quiz))
    return sorted(tries, key=lambda each: len(each.findings))[:1]


def _review(item: AnyItem, quiz: Quiz, before: AnyItem | None = None) -> Reviewed:
    """Check and measure an item, and predict its difficulty from the new measures."""
    reviewed = reviewing.review(item, quiz, before)
    if not isinstance(reviewed.item, Item):
        return reviewed
    return reviewed.model_copy(update={"item": predicting.predicted(reviewed.item, quiz.levels)})


def save(
    id: str,
    revision: int,
    item: AnyItem | None = None,
    status: Status | None = None,
    tags: list[str] | None = None,
    terms: Terms = _PLAIN,
) -> Saved:
    """Store an edited item as a new version, checked and measured, or a status or tags."""
    found: list[Finding] = []
    if item and item != (before := bank.get(id).item):
        quiz = terms.quiz(item if isinstance(item, Item) else None)
        reviewed = _review(item, quiz, before)
        item, found = reviewed.item, reviewed.findings
    return Saved(**dict(bank.update(id, revision, item, status, tags)), findings=found)
