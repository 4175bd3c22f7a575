"""Edit an item, saved or not; remedy a skipped word; and manage what was remembered."""

from flask import Blueprint
from pydantic import Field

from vocabgen.generation.editing import Change
from vocabgen.generation.rereading import Sense
from vocabgen.generation.reviewing import Reviewed
from vocabgen.generation.supplying import Supply
from vocabgen.items import MAX_TARGETS, MAX_TEXT, AnyItem, Item, Model, Origin, Request, Skip, Word
from vocabgen.services import difficulty, editor, remedies, remembering
from vocabgen.services.editor import Terms
from vocabgen.store.corrections import Correction
from vocabgen.web.api.operations import Operation

blueprint = Blueprint("editor", __name__)

_REMEMBER = Field(True, description="Use this correction in later requests.")


class Edit(Model):
    """An item and a change to it. With no change, it is only checked."""

    item: AnyItem
    change: Change = Change()
    terms: Terms = Terms()
    remember: bool = _REMEMBER


class OwnText(Model):
    """The text that the request had, if any."""

    text: str | None = Field(None, max_length=MAX_TEXT)
    origin: Origin = Origin()
    terms: Terms = Terms()


class Supplied(Supply, OwnText):
    """A sentence, a key or a whole item for a word."""

    remember: bool = _REMEMBER


class SensesWanted(Model):
    """An item whose word's senses are wanted."""

    item: Item
    terms: Terms = Terms()


class PassagesWanted(OwnText):
    """An item that needs another passage."""

    item: Item
    sense: Word | None = Field(None, description="By default, the item's own.")


class Skipped(Model):
    """A request, and the skips of its reply."""

    request: Request
    skipped: list[Skip] = Field(max_length=8 * MAX_TARGETS)


class Rejection(Model):
    """An option that later items for this sense should not have."""

    item: Item
    option: int = Field(description="Its place, from 0.")


class ForWord(Model):
    """Whose corrections to list."""

    word: Word | None = Field(None, description="A lemma. By default, all.")


class CorrectionIds(Model):
    """Some corrections."""

    ids: list[int] = Field(max_length=MAX_TARGETS)


class Forgotten(Model):
    """How many there were."""

    forgotten: int


@Operation(Reviewed, takes=Edit).at(blueprint, "POST", "/editor/edit")
def edit_item(edit: Edit) -> Reviewed:
    """Swap an option, pick a sense or change any text; then check and measure the item."""
    return editor.edit(**dict(edit))


@Operation(list[Sense], takes=SensesWanted).at(blueprint, "POST", "/editor/senses")
def list_senses(wanted: SensesWanted) -> list[Sense]:
    """The word's senses, the likeliest in this sentence first."""
    return editor.senses(**dict(wanted))


@Operation(list[Reviewed], takes=PassagesWanted).at(blueprint, "POST", "/editor/passages")
def list_passages(wanted: PassagesWanted) -> list[Reviewed]:
    """The item, with its id, in other passages. To pick one, use it in the item's place."""
    return editor.passages(**dict(wanted))


@Operation(Reviewed, takes=Supplied).at(blueprint, "POST", "/editor/supply")
def supply_word(given: Supplied) -> Reviewed:
    """An item for any word, from a sentence, a key or both."""
    return editor.supply(given, given.terms, given.text, given.origin, given.remember)


@Operation(Reviewed, takes=editor.Written).at(blueprint, "POST", "/editor/write")
def write_item(written: editor.Written) -> Reviewed:
    """A new question about anything, with its checks."""
    return editor.write(written)


@Operation(list[list[remedies.Remedy]], takes=Skipped).at(blueprint, "POST", "/remedies")
def list_remedies(given: Skipped) -> list[list[remedies.Remedy]]:
    """For each skip, its remedies, the likeliest to work first."""
    return [remedies.remedies(skip, given.request) for skip in given.skipped]


@Operation(difficulty.Scales).at(blueprint, "GET", "/scales")
def get_scales() -> difficulty.Scales:
    """The profiles behind Easier, Medium and Harder, and each level's rough CEFR band."""
    return difficulty.scales()


@Operation(list[Correction], takes=ForWord, via="query").at(blueprint, "GET", "/corrections")
def list_corrections(wanted: ForWord) -> list[Correction]:
    """What was remembered, newest first."""
    return remembering.listing(wanted.word)


@Operation(CorrectionIds, takes=Rejection).at(blueprint, "POST", "/corrections/reject")
def reject_option(rejection: Rejection) -> CorrectionIds:
    """Keep an item's key or distractor out of later items for its sense."""
    return CorrectionIds(ids=remembering.reject(rejection.item, rejection.option))


@Operation(Forgotten, takes=CorrectionIds).at(blueprint, "POST", "/corrections/forget")
def forget_corrections(wanted: CorrectionIds) -> Forgotten:
    """Stop using some corrections."""
    return Forgotten(forgotten=remembering.forget(wanted.ids))
