"""The spreadsheet that Kahoot imports."""

import re

from vocabgen.exports.attribution import credit
from vocabgen.exports.controls import one_line
from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.questions import (
    BLANK_STEM,
    Repeats,
    cleaned,
    distinct_options,
    note_shuffling,
    pictures_of,
)
from vocabgen.exports.table import Cell
from vocabgen.exports.workbooks import add_sheet, new_workbook, save
from vocabgen.items import Item, ItemSet, Passage, Question
from vocabgen.wording import STEM_ENDING

# Two templates circulate, with limits of 120 and 75 or of 95 and 60. These satisfy both.
LONGEST_QUESTION, LONGEST_OPTION, MOST_OPTIONS = 95, 60, 4
FEWEST_NEIGHBOURS = 3
SECONDS = 30
HEADER_ROW = 8
HEADER: list[Cell] = [
    None,
    "Question - max 120 characters",
    *(f"Answer {number} - max 75 characters" for number in range(1, MOST_OPTIONS + 1)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
]
_SENTENCE_END = re.compile(r"[.!?][\"”’')]*\s+(?=[\"“‘'(]?[A-Z0-9])|\n")
_CLAUSE_END = re.compile(r"[,;:]\s+|\s[–—-]\s|—")
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Dr|St|Prof|[A-Z])$")


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """The questions that fit, and a second sheet that credits their passages."""
    rows, texts = [HEADER], Repeats()
    sources: list[list[Cell]] = [["Question", "Source"]]
    for item in cleaned(item_set, losses):
        if reason := _obstacle(item):
            losses.append(Loss.left_out(item, reason))
        elif text := _distinct_question(item, texts, losses):
            answers = [*distinct_options(item), None, None][:MOST_OPTIONS]
            if item.passage and (source := credit(item.passage)):
                sources.append([len(rows), source])
            rows.append([len(rows), text, *answers, SECONDS, item.answer + 1])
            _note_losses(item, text, losses)
        else:
            reason = f"the question does not fit Kahoot's {LONGEST_QUESTION} characters"
            losses.append(Loss.left_out(item, reason))
    if len(rows) == 1:
        losses.append(Loss.empty())
    workbook = new_workbook(options.title)
    add_sheet(workbook, "Sheet1", rows, [5, 60, *[30] * 6], HEADER_ROW)
    if len(sources) > 1:
        add_sheet(workbook, "Sources", sources, [10, 100])
    return save(workbook)


def _obstacle(item: Question) -> str | None:
    if pictures_of(item):
        return "Kahoot's spreadsheet cannot hold pictures"
    if len(item.options) > MOST_OPTIONS:
        return f"Kahoot takes at most {MOST_OPTIONS} options"
    if max(map(len, distinct_options(item))) > LONGEST_OPTION:
        return f"an option is longer than Kahoot's {LONGEST_OPTION} characters"
    return None


def _note_losses(item: Question, text: str, losses: list[Loss]) -> None:
    note_shuffling([item], losses)
    if item.feedback:
        losses.append(Loss.of(item, "feedback", "Kahoot has no room for feedback."))
    if item.passage and one_line(item.passage.text) not in text:
        message = "Only the words round the target fit: check that its meaning is still clear."
        losses.append(Loss.of(item, "cut", message))
    if item.passage and credit(item.passage):
        message = "Kahoot will not show the source. Copy it from the Sources sheet."
        losses.append(Loss.of(item, "attribution", message))


def _distinct_question(item: Question, texts: Repeats, losses: list[Loss]) -> str | None:
    text = _question(item, LONGEST_QUESTION)
    if text and text in texts:
        text = _question(item, LONGEST_QUESTION - len(" (99999)"))
    if not text:
        return None
    distinct = texts.distinct(text)
    if (distinct, distinct_options(item)) != (text, item.options):
        losses.append(Loss.relabelled(item))
    return distinct


def _question(item: Question, room: int) -> str | None:
    stem = one_line(item.stem) or BLANK_STEM
    if isinstance(item, Item) and stem.endswith(STEM_ENDING):
        stem = f'"{one_line(item.target)}" means:'
    if item.passage is None:
        return stem if len(stem) <= room else None
    room -= len(stem) + 1
    whole = one_line(item.passage.text)
    # Only a vocabulary item is known to be about a few words of its passage.
    text = whole if len(whole) <= room else isinstance(item, Item) and _clause(item.passage, room)
    return f"{text} {stem}" if text else None


def _clause(passage: Passage, room: int) -> str | None:
    """The target's sentence, or as much as fits: in whole clauses if that loses little."""
    before, after = passage.text[: passage.start], passage.text[passage.end :]
    target = passage.text[passage.start : passage.end]
    before = before[max([0, *_sentence_ends(before + target[:1])]) :]
    after = after[: min([len(after), *_sentence_ends(after)])].rstrip()
    if len(sentence := one_line(before + target + after)) <= room:
        return sentence
    for boundary, shortest in ((_CLAUSE_END, room * 0.6), (re.compile(r"\s+"), 0)):
        starts = [0, *(match.end() for match in boundary.finditer(before))]
        ends = [*(match.start() for match in boundary.finditer(after)), len(after)]
        lefts = [("…" if at else "") + before[at:] for at in starts if len(before) - at < room]
        rights = [after[:at] + ("…" if at < len(after) else "") for at in ends if at < room]
        fitting = [
            # The longest, and of those nearly as long the one with the target nearest its middle.
            (len(left + right) + min(len(left), len(right)), left + target + right)
            for left in lefts
            for right in rights
            if shortest <= len(left) + len(target) + len(right) <= room
        ]
        clause = one_line(max(fitting)[1]) if fitting else ""
        if len(clause.split()) >= len(target.split()) + FEWEST_NEIGHBOURS:
            return clause
    return None


def _sentence_ends(text: str) -> list[int]:
    ends = _SENTENCE_END.finditer(text)
    return [
        end.end() for end in ends if not _TITLE.search(text, max(0, end.start() - 5), end.start())
    ]
