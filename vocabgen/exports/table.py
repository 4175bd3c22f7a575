"""Items as rows, for CSV and Excel."""

from string import ascii_lowercase

from vocabgen.exports.attribution import credit
from vocabgen.exports.controls import remove_controls
from vocabgen.exports.markup import described
from vocabgen.exports.questions import choices
from vocabgen.items import Item, Measures, Question

Cell = str | float | None
_WORD = ("target", "lemma", "pos", "sense", "level")


def table(items: list[Question]) -> list[list[Cell]]:
    """A header and a row for each item, with as many options as any item has."""
    most = max([4, *(len(item.options) for item in items)])
    header = [
        *("item", *_WORD, "passage", "stem"),
        *(f"option_{letter}" for letter in ascii_lowercase[:most]),
        *("answer", "key", "definition", "feedback", "profile", *Measures.model_fields),
        *("confidence", "attribution", "kind", "family", "pinned"),
    ]
    return [[*header], *([_cell(row.get(name)) for name in header] for row in map(_fields, items))]


def _fields(item: Question) -> dict[str, object]:
    options = {
        choice.letter: described(choice.picture) if choice.picture else choice.text
        for choice in choices(item)
    }
    answer = choices(item)[item.answer].letter
    return {
        **vars(item),
        **(vars(item.measures) if isinstance(item, Item) else {}),
        **{f"option_{letter.lower()}": text for letter, text in options.items()},
        "item": item.id,
        "passage": item.passage and item.passage.text,
        "stem": f"{item.stem} {described(item.picture)}" if item.picture else item.stem,
        "answer": answer,
        "key": options[answer],
        "attribution": item.passage and credit(item.passage),
        "pinned": item.pinned or None,
    }


def _cell(value: object) -> Cell:
    return value if value is None or isinstance(value, int | float) else remove_controls(str(value))
