"""A result file as answers to the items of saved quizzes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from vocabgen.analysis.responses import NOT_SHOWN, Choices, Mask
from vocabgen.errors import InputError
from vocabgen.exports.questions import Repeats, name_of
from vocabgen.items import AnyItem
from vocabgen.pilots.importing.blanks import BLANK, Blank, settle
from vocabgen.pilots.importing.by_order import Version, match_order
from vocabgen.pilots.importing.by_words import match_words
from vocabgen.pilots.importing.choosing import chosen, require_scores, unknown_answers
from vocabgen.pilots.importing.coding import key_place, place_of
from vocabgen.pilots.importing.placements import Catalogue, Given, Handout, Match, Miss
from vocabgen.pilots.importing.recognising import read_sheet
from vocabgen.pilots.importing.sheet import Entry, Sheet
from vocabgen.pilots.importing.wording import left_out, listed, quoted
from vocabgen.pilots.results import Column, Results, Student
from vocabgen.wording import counted


class Matched(NamedTuple):
    """The results, and how they were come by."""

    format: str
    results: Results
    entries: list[Entry]
    questions: list[Match | Miss]
    # The quizzes' items that no question of the file is.
    absent: list[AnyItem]


def match_file(
    name: str,
    data: bytes,
    handouts: Sequence[Handout],
    version: Version | None = None,
    blank: Blank | None = None,
) -> Matched:
    """`handouts` come newest printing first, and end with each quiz as it is now."""
    catalogue = Catalogue([*handouts, *_together(handouts)])
    sheet = read_sheet(name, data, catalogue.vouches)
    if not sheet.blanks_omitted:
        sheet.drop_slots([s for s in sheet.slots if not s.answers.counts()], "nobody answered")
    _settle_coding(sheet, handouts)
    worded = sheet.coding == "text"
    found = match_words(sheet, catalogue) if worded else match_order(sheet, catalogue, version)
    questions = _without_rivals(found)
    matches = [each for each in questions if isinstance(each, Match)]
    if misses := [each for each in questions if isinstance(each, Miss)]:
        if not matches:
            raise InputError(
                "no-match",
                f"No question in {name} is an item of the quiz. The first is "
                f"{quoted(misses[0].slot.text or misses[0].slot.name)}. {misses[0].why} "
                "Choose the quiz that was given.",
            )
        names = [quoted(miss.slot.name) for miss in misses]
        sheet.notes.append(left_out("Question", names, "not matched to an item"))
    results, entries = _results(sheet, matches, handouts, blank)
    matched = {match.placement.item.id for match in matches}
    current = {
        p.item.id: p.item for h in handouts if not h.printed and not h.letter for p in h.placements
    }
    absent = [item for id, item in current.items() if id not in matched]
    return Matched(sheet.format, results, entries, questions, absent)


def _together(handouts: Sequence[Handout]) -> list[Handout]:
    """One table may name the items of all a pilot's forms, with each one's options as saved."""
    if len({handout.quiz for handout in handouts}) < 2:
        return []
    given: dict[str, Given] = {}
    for each in (placement for handout in handouts for placement in handout.placements):
        given.setdefault(each.item.id, Given(each.item, each.version, sorted(each.order)))
    return [Handout(None, "all the quizzes", None, False, list(given.values()))]


def _settle_coding(sheet: Sheet, handouts: Sequence[Handout]) -> None:
    if sheet.coding == "scores":
        require_scores(sheet)
    elif sheet.coding == "numbers":
        most = max(len(each.order) for handout in handouts for each in handout.placements)
        counts = [pair for slot in sheet.slots for pair in slot.answers.counts().items()]
        fitting = sum(n for text, n in counts if place_of(text, "numbers") in range(most))
        if fitting < 0.8 * sum(n for _, n in counts):
            # These are the options themselves, as in a quiz on sums.
            sheet.coding = "text"


def _without_rivals(questions: list[Match | Miss]) -> list[Match | Miss]:
    """Forms may share an item, but no student answers one twice: one such match must be wrong."""
    answers: dict[str, list[Mask]] = defaultdict(list)
    for each in questions:
        if isinstance(each, Match):
            answers[each.placement.item.id].append(each.slot.answers.answered())
    twice = {id for id, masks in answers.items() if (np.sum(masks, axis=0) > 1).any()}
    return [
        Miss(each.slot, "Another question of the file fits the same item.")
        if isinstance(each, Match) and each.placement.item.id in twice
        else each
        for each in questions
    ]


def _results(
    sheet: Sheet, matches: list[Match], handouts: Sequence[Handout], blank: Blank | None
) -> tuple[Results, list[Entry]]:
    places: dict[tuple[str, int], int] = {}
    columns: list[Column] = []
    names = Repeats("{}-{}")
    for placement in (match.placement for match in matches):
        item, version = placement.item, placement.version
        if places.setdefault((item.id, version), len(columns)) == len(columns):
            name = names.distinct(item.id)
            columns.append(Column(name, tuple(item.options), item.answer, item, version))
    choices = np.full((len(sheet.entries), len(columns)), NOT_SHOWN, dtype=np.int16)
    seconds = np.full(choices.shape, np.nan)
    for slot, placement, reading, _ in matches:
        n, own = places[placement.item.id, placement.version], chosen(sheet, slot, reading)
        fresh = (own != NOT_SHOWN) & (choices[:, n] < 0)
        choices[fresh, n] = own[fresh]
        if slot.seconds is not None:
            seconds[fresh, n] = np.where(slot.seconds >= 0, slot.seconds, np.nan)[fresh]
    sheet.notes += unknown_answers(sheet, [(match.slot, match.reading) for match in matches])
    sheet.notes += _other_keys(sheet, matches)
    kept = np.count_nonzero(choices >= 0, axis=1) > 0
    sheet.drop(~kept, "no answer to a matched question")
    if not sheet.entries:
        raise InputError("no-students", "Nobody in the file answered a question of this quiz.")
    choices, seconds = choices[kept], seconds[kept]
    students = _with_forms(sheet, choices, [id for id, _ in places], handouts)
    sheet.notes += settle(choices, [student.form for student in students], blank)
    scored = sheet.coding == "scores"
    right = choices == (1 if scored else [column.answer for column in columns])
    results = Results(
        handouts[0].title,
        students,
        columns,
        np.where(choices == NOT_SHOWN, np.nan, right),
        None if scored else choices,
        None if np.isnan(seconds).all() else seconds,
        exclusions=tuple(sheet.statements()),
    )
    return results, sheet.entries


def _other_keys(sheet: Sheet, matches: list[Match]) -> list[str]:
    """A statement of the items that the platform marked otherwise than we do."""

    def differs(match: Match) -> bool:
        slot, placement, reading, _ = match
        answer = placement.item.answer
        if slot.key and sheet.coding == "text":
            return placement.option(slot.key) != answer
        if slot.key:
            return key_place(slot.key) != placement.order.index(answer)
        own = chosen(sheet, slot, reading)
        return slot.marks is not None and bool(((own >= 0) & (slot.marks == (own != answer))).any())

    if sheet.coding == "scores":
        return ["The file has marks only, so they stand, and the options chosen are not known."]
    names = [quoted(name_of(match.placement.item)) for match in matches if differs(match)]
    if not names:
        return []
    return [
        f"The file's key or marks differ from our key for {listed(names)}. Our key was used, so "
        "these marks are not the file's."
    ]


def _with_forms(
    sheet: Sheet, choices: Choices, ids: list[str], handouts: Sequence[Handout]
) -> list[Student]:
    """Give each student the one quiz that has all they answered; its rivals' blanks are unseen."""
    students = [entry.student for entry in sheet.entries]
    quizzes: dict[int, set[str]] = defaultdict(set)
    for handout in handouts:
        quizzes[handout.quiz or 0].update(each.item.id for each in handout.placements)
    if len(quizzes) < 2:
        return students
    outside = np.array([[id not in quizzes[quiz] for id in ids] for quiz in range(len(quizzes))])
    fits = ~((choices >= 0) @ outside.T)
    known, form = fits.sum(axis=1) == 1, fits.argmax(axis=1)
    unseen = (choices == BLANK) & outside[form] & known[:, None]
    if unseen.any():
        choices[unseen] = NOT_SHOWN
        cells = counted(int(unseen.sum()), "cell")
        sheet.notes.append(f"Blanks outside a student's own form were taken as not shown: {cells}.")
    return [
        replace(student, form=ascii_uppercase[quiz]) if sure else student
        for student, quiz, sure in zip(students, form.tolist(), known.tolist(), strict=True)
    ]
