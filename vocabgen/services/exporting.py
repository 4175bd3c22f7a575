"""Export a quiz, a part of the bank, or items that were never saved."""

from vocabgen.errors import InputError, LimitError
from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS, Export, Format
from vocabgen.items import MAX_TARGETS, ItemSet
from vocabgen.services import bank_files, quizzes
from vocabgen.services.bank import Selection, ids_of
from vocabgen.store.printings import Letter


def format_named(name: str) -> Format:
    """A format, or an InputError that lists them."""
    if name.lower() not in FORMATS:
        raise InputError("bad-format", f"There is no such format. Use {', '.join(FORMATS)}.")
    return FORMATS[name.lower()]


def items(item_set: ItemSet, chosen: Format, options: Options) -> Export:
    """Any items, saved or not."""
    _require_size(len(item_set.items), chosen)
    return chosen.render(item_set, options)


def selection(wanted: Selection, chosen: Format, options: Options) -> Export:
    """Some of the bank. As JSON it carries tags, statuses and quizzes too."""
    _require_size(len(ids_of(wanted)), chosen)
    return chosen.render(bank_files.export(wanted), options)


def quiz(
    id: int, letter: Letter | None, chosen: Format, options: Options, *, handed_out: bool = True
) -> Export:
    """A quiz or a version of it. What is `handed_out` is kept among the quiz's printings."""
    paper = quizzes.paper(id, letter)
    options = options.titled(paper.title)
    if chosen.name == "json" and letter is None:
        ids = [item.id for item in paper.items]
        return items(bank_files.export(Selection(ids=ids), id), chosen, options)
    export = items(paper, chosen, options)
    if handed_out:
        quizzes.record_printing(id, paper)
    return export


def _require_size(count: int, chosen: Format) -> None:
    if chosen.name == "json":
        return
    if not count:
        raise InputError("no-items", "There are no items to export. Choose or add some first.")
    if count > MAX_TARGETS:
        raise LimitError(
            "too-large",
            f"Only json holds more than {MAX_TARGETS:,} items, and these are {count:,}. "
            "Choose fewer.",
        )
