"""Files of items, and beforehand what a format would lose."""

from typing import Self

from flask import Blueprint
from pydantic import model_validator

from vocabgen.downloads import Download
from vocabgen.exports.losses import Loss, summarise
from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS, Export
from vocabgen.items import AnyItem, ItemSet, Model, Word
from vocabgen.services import exporting
from vocabgen.services.bank import Selection
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.quizzes import Lettered

blueprint = Blueprint("export", __name__)


class Wanted(Options):
    """A format and its settings."""

    format: Word

    @property
    def options(self) -> Options:
        """The settings that were given."""
        return Options(**self.model_dump(include={*Options.model_fields}, exclude_unset=True))


class QuizExport(Wanted, Lettered):
    """A version of a quiz, in a format."""


class ItemsExport(Wanted):
    """Some of the bank, or items that need not be saved, in a format."""

    items: list[AnyItem] | None = None
    selection: Selection | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.items is None) == (self.selection is None):
            raise ValueError("give either `items` or `selection`")
        return self


class Losses(Model):
    """What a file would lack. Both lists are empty if it holds everything."""

    summary: list[str]
    losses: list[Loss]


class FormatName(Model):
    """A format to offer."""

    name: str
    label: str
    suffix: str


@Operation(list[FormatName]).at(blueprint, "GET", "/formats")
def list_formats() -> list[FormatName]:
    """The formats that items can be exported in."""
    return [FormatName(name=f.name, label=f.label, suffix=f.suffix) for f in FORMATS.values()]


@Operation(Download, takes=ItemsExport).at(blueprint, "POST", "/export")
def export_items(wanted: ItemsExport) -> Download:
    """A file of a selection from the bank, or of the items sent."""
    return _of_items(wanted).download()


@Operation(Losses, takes=ItemsExport).at(blueprint, "POST", "/export/losses")
def foresee_losses(wanted: ItemsExport) -> Losses:
    """What that file would lack."""
    return _losses(_of_items(wanted))


@Operation(Download, takes=QuizExport, via="query").at(blueprint, "GET", "/quizzes/<int:id>/export")
def export_quiz(wanted: QuizExport, id: int) -> Download:
    """A file of a quiz. Its order and its items' versions are kept among the printings."""
    return _of_quiz(wanted, id, handed_out=True).download()


@Operation(Losses, takes=QuizExport, via="query").at(blueprint, "GET", "/quizzes/<int:id>/losses")
def foresee_quiz_losses(wanted: QuizExport, id: int) -> Losses:
    """What that file would lack."""
    return _losses(_of_quiz(wanted, id, handed_out=False))


def _of_items(wanted: ItemsExport) -> Export:
    chosen = exporting.format_named(wanted.format)
    if wanted.selection:
        return exporting.selection(wanted.selection, chosen, wanted.options)
    return exporting.items(ItemSet(items=wanted.items or []), chosen, wanted.options)


def _of_quiz(wanted: QuizExport, id: int, *, handed_out: bool) -> Export:
    chosen = exporting.format_named(wanted.format)
    return exporting.quiz(id, wanted.version, chosen, wanted.options, handed_out=handed_out)


def _losses(export: Export) -> Losses:
    return Losses(summary=summarise(export.losses), losses=export.losses)
