"""Aiken: a line for the question, a line for each option, and the key."""

from vocabgen.exports.controls import one_line
from vocabgen.exports.losses import Loss
from vocabgen.exports.markup import passage_lines, passage_paragraphs
from vocabgen.exports.options import Options
from vocabgen.exports.questions import choices, for_platform, note_shuffling, pictures_of
from vocabgen.items import ItemSet, Question


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """Plain text in UTF-8."""
    items = for_platform(item_set, losses, _obstacle)
    note_shuffling(items, losses)
    for item in items:
        if item.feedback:
            losses.append(Loss.of(item, "feedback", "Aiken has no room for feedback."))
        if "\n" in item.stem or (item.passage and len(passage_paragraphs(item.passage)) > 1):
            losses.append(Loss.of(item, "paragraphs", "Aiken joins paragraphs into one."))
    return "\n".join(map(_question, items)).encode()


def _obstacle(item: Question) -> str | None:
    return "Aiken cannot hold pictures" if pictures_of(item) else None


def _question(item: Question) -> str:
    # A fixed first word, or a passage that opens "U.S. farmers" would be read as option U.
    passage = ["Passage:", *passage_lines(item.passage)] if item.passage else []
    lines = [
        one_line(" ".join([*passage, "Question:", item.stem])),
        *(f"{choice.letter}. {choice.text}" for choice in choices(item)),
        f"ANSWER: {choices(item)[item.answer].letter}",
    ]
    return "\n".join(lines) + "\n"
