"""A result file with no quiz behind it, scored by its own marks or by a key."""

from dataclasses import replace
from pathlib import PurePosixPath
from string import ascii_uppercase

import numpy as np

from vocabgen.analysis.responses import NOT_SHOWN
from vocabgen.errors import InputError
from vocabgen.exports.questions import Repeats
from vocabgen.items import MAX_OPTIONS
from vocabgen.pilots.importing.blanks import Blank, settle
from vocabgen.pilots.importing.choosing import (
    SCORES,
    Reading,
    chosen,
    require_scores,
    seconds_of,
    unknown_answers,
)
from vocabgen.pilots.importing.coding import is_score, key_place, place_of, read_code, score_of
from vocabgen.pilots.importing.headings import position
from vocabgen.pilots.importing.keys import Key, item_key, read_keys
from vocabgen.pilots.importing.recognising import read_sheet
from vocabgen.pilots.importing.sheet import Sheet, Slot
from vocabgen.pilots.importing.wording import listed, quoted
from vocabgen.pilots.results import Column, Results


def read_responses(
    name: str, data: bytes, key: tuple[str, bytes] | None = None, blank: Blank | None = None
) -> Results:
    """Read a wide table, a long table or a platform's file; `key` is a key file's name and bytes.

    A blank is an omitted item and NA one not shown. Blanks that look like forms are refused, with
    the code `unclear-blanks`, unless `blank` says what they are.
    """
    keys = read_keys(*key) if key else {}
    sheet = read_sheet(name, data, lambda heading, _: item_key(heading) in keys)
    sheet.drop_slots([s for s in sheet.slots if not s.answers.counts()], "nobody answered")
    counts = _apply(keys, sheet, key[0]) if key else {}
    _settle_coding(sheet, name)
    if sheet.coding == "scores":
        require_scores(sheet)
        _require_likeness(sheet)
        read = [(Column(slot.name), SCORES) for slot in sheet.slots]
    elif sheet.coding == "text":
        read = [_worded(slot) for slot in sheet.slots]
    else:
        usual = _usual_count(sheet)
        read = [_coded(sheet, slot, counts.get(slot.name) or usual) for slot in sheet.slots]
    pairs = [(slot, reading) for slot, (_, reading) in zip(sheet.slots, read, strict=True)]
    choices = np.column_stack([chosen(sheet, *pair) for pair in pairs])
    students = [entry.student for entry in sheet.entries]
    notes = unknown_answers(sheet, pairs) + settle(choices, [s.form for s in students], blank)
    right = choices == [1 if column.answer is None else column.answer for column, _ in read]
    for n, slot in enumerate(sheet.slots):
        if slot.marks is not None:
            right[:, n] = (slot.marks == 1) & (choices[:, n] >= 0)
    names = Repeats()
    return Results(
        PurePosixPath(name).stem,
        students,
        [replace(column, name=names.distinct(column.name)) for column, _ in read],
        np.where(choices == NOT_SHOWN, np.nan, right),
        None if sheet.coding == "scores" else choices,
        seconds_of(sheet.slots),
        exclusions=(*sheet.statements(), *notes),
    )


def _apply(keys: dict[str, Key], sheet: Sheet, file: str) -> dict[str, int | None]:
    """Give the slots their keys, by name or else by number, and return their numbers of options."""
    found = [keys.get(item_key(slot.name)) for slot in sheet.slots]
    numbered = {position(key.item): key for key in keys.values()}
    if not any(found) and len(numbered) == len(keys) and None not in numbered:
        found = [numbered.get(position(slot.name)) for slot in sheet.slots]
    if not any(found):
        raise InputError(
            "bad-key",
            f"{file} names none of the items. Use the responses' own headings, such as "
            f"{quoted(sheet.slots[0].name)}.",
        )
    if absent := [quoted(key.item) for key in sorted(set(keys.values()) - set(found))]:
        sheet.notes.append(f"The key has items with no answers in the file: {listed(absent)}.")
    sheet.slots = [
        replace(slot, key=key.answer, marks=None) if key else slot
        for slot, key in zip(sheet.slots, found, strict=True)
    ]
    return {slot.name: key.options for slot, key in zip(sheet.slots, found, strict=True) if key}


def _settle_coding(sheet: Sheet, name: str) -> None:
    """Decide, in the light of the keys, what the answers are, and keep those that can be scored."""
    keys = {slot.key.lower() for slot in sheet.slots if slot.key}
    if sheet.coding == "scores":
        if keys & {"0", "false"} and all(map(is_score, keys)):
            # True-or-false items, whose answers only look like scores.
            sheet.coding = "text"
            sheet.slots = [replace(s, key=score_of(s.key)) for s in sheet.slots]
        elif keys and not any("0" in slot.answers.texts for slot in sheet.slots):
            sheet.coding = "numbers"
        else:
            sheet.notes += ["The file holds scores, so the key was not used."] * bool(keys)
            sheet.slots = [replace(slot, marks=None) for slot in sheet.slots]
            return
    unscored = [slot for slot in sheet.slots if not slot.key and slot.marks is None]
    if len(unscored) == len(sheet.slots):
        answer = min((a for slot in unscored for a in slot.answers.counts()), key=is_score)
        raise InputError(
            "no-key",
            f"{name} holds answers such as {quoted(answer)}, not scores of 0 and 1, so it needs a "
            "key. Give a file of `item,key` with `--key`, or add a row labelled KEY.",
        )
    sheet.drop_slots(unscored, "there is no key and there are no marks")


def _require_likeness(sheet: Sheet) -> None:
    """Among items called Q1, Q2 and so on, a 0/1 column with a plain name may be anything."""
    odd = [slot for slot in sheet.slots if not any(map(str.isdigit, slot.name))]
    if odd and 4 * len(odd) <= sum(position(slot.name) is not None for slot in sheet.slots):
        raise InputError(
            "unclear-column",
            f"It is not clear whether the column {quoted(odd[0].name)} is an item. Number it like "
            "the others if it is; if not, head it `group` or remove it.",
        )


def _usual_count(sheet: Sheet) -> int:
    """How many options the items have: up to the last one used, short of a stray X or 9."""
    keys = {key_place(key) for slot in sheet.slots for key in slot.keys}
    used = {place_of(a, sheet.coding) for slot in sheet.slots for a in slot.answers.counts()}
    last = max((key for key in keys if key is not None), default=0)
    while used & {last + 1, last + 2} or (last < 3 and 3 in used):
        last += 1
    return max(2, last + 1)


def _coded(sheet: Sheet, slot: Slot, count: int) -> tuple[Column, Reading]:
    keys = {key_place(key) for key in slot.keys}
    answer = keys.pop() if len(keys) == 1 else None
    if slot.marks is None and (answer is None or answer >= count):
        raise InputError(
            "bad-key",
            f"The key of {quoted(slot.name)} is {quoted(slot.key)}, which is none of its {count} "
            "options. Give one letter, or one number counting from 1.",
        )
    lettered = sheet.coding == "letters"
    options = ascii_uppercase[:count] if lettered else map(str, range(1, count + 1))
    reading = {text: read_code(text, sheet.coding, count) for text in slot.answers.counts()}
    return Column(slot.name, tuple(options), answer), reading


def _worded(slot: Slot) -> tuple[Column, Reading]:
    """The options are the answers that were given, and the key, in alphabetical order."""
    spellings: dict[str, str] = {}
    answers = slot.answers.counts()
    for text in (*slot.keys, *answers):
        spellings.setdefault(item_key(text), text)
    if len(spellings) > MAX_OPTIONS:
        raise InputError(
            "unclear-column",
            f"The column {quoted(slot.name)} has {len(spellings):,} different answers, too many "
            "for a multiple-choice item. Remove it.",
        )
    if (
        slot.marks is None
        and place_of(slot.key, "letters") is not None
        and all(len(a) > 1 for a in answers)
    ):
        raise InputError(
            "bad-key",
            f"The key of {quoted(slot.name)} is a letter, but its answers are words. "
            "Give the right option's words as the key.",
        )
    places = {text: place for place, text in enumerate(sorted(spellings))}
    keys = {places[item_key(key)] for key in slot.keys}
    column = Column(
        slot.name, tuple(map(spellings.__getitem__, places)), keys.pop() if len(keys) == 1 else None
    )
    return column, {text: places[item_key(text)] for text in answers}
