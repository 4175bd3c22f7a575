"""Whether a table's answers are scores, letters, numbers or words."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from string import ascii_uppercase

from vocabgen.analysis.responses import OMITTED
from vocabgen.items import MAX_OPTIONS
from vocabgen.pilots.importing.cells import Cells
from vocabgen.pilots.importing.sheet import Coding, Sheet

_SCORES = {"0": "0", "1": "1", "false": "0", "true": "1"}
# The rest may be slips of the hand.
_MOST = 0.8


def place_of(answer: str, coding: Coding) -> int | None:
    """The option, from 0, that a letter or a number stands for."""
    if coding == "letters":
        found = re.fullmatch(r"\(?([A-Z])[.)]?", answer.upper())
        return ascii_uppercase.index(found[1]) if found else None
    fits = re.fullmatch("[0-9]{1,2}", answer) and 1 <= int(answer) <= MAX_OPTIONS
    return int(answer) - 1 if fits else None


def key_place(key: str) -> int | None:
    """A key may be a letter where the answers are numbers, or the other way round."""
    return place_of(key, "numbers" if key.isdigit() else "letters")


def is_score(answer: str) -> bool:
    return answer.lower() in _SCORES


def score_of(answer: str) -> str:
    """A spreadsheet's TRUE and FALSE as 1 and 0."""
    return _SCORES.get(answer.lower(), answer)


def coding_of(columns: Iterable[Cells]) -> Coding:
    """What most of the columns hold."""
    counted = [counts for cells in columns if (counts := cells.counts())]
    votes = Counter(map(_coding, counted))
    if votes["numbers"] and not any("0" in counts for counts in counted):
        # With no zero anywhere, a column of ones is an option that everybody chose.
        votes["numbers"] += votes.pop("scores", 0)
    return max(votes, key=votes.__getitem__, default="text")


def _coding(counts: dict[str, int]) -> Coding:
    def mostly(answers: Iterable[str]) -> bool:
        return sum(map(counts.__getitem__, answers)) >= _MOST * sum(counts.values())

    # A 2 among zeros and ones is a slip; among ones alone it is an option.
    if mostly(filter(is_score, counts)) and ("0" in counts or "2" not in counts):
        return "scores"
    # T and F, or Y and N, are words.
    if mostly(a for a in counts if place_of(a, "letters") is not None):
        return "text" if {a.upper() for a in counts} <= set("TFYN") else "letters"
    return (
        "numbers"
        if mostly(a for a in counts if a == "0" or place_of(a, "numbers") is not None)
        else "text"
    )


def tidied(sheet: Sheet) -> Sheet:
    """The sheet with its scores as 0 and 1, and a statement of any double bubbles."""
    if sheet.coding == "scores":
        sheet.slots = [
            replace(slot, answers=slot.answers.changed(score_of)) for slot in sheet.slots
        ]
    if sheet.coding == "letters":
        doubles = sum(
            count for s in sheet.slots for a, count in s.answers.counts().items() if _double(a)
        )
        if doubles:
            sheet.notes.append(
                f"Answers with two or more letters marked were scored as wrong: {doubles:,} in all."
            )
    return sheet


def _double(answer: str) -> bool:
    letters = re.sub(r"[ ,;/+&]", "", answer.upper())
    return bool(re.fullmatch("[A-J]{2,10}", letters)) and list(letters) == sorted(set(letters))


def read_code(answer: str, coding: Coding, options: int) -> int | None:
    """As `place_of`, but None past the last option, and OMITTED for two bubbles."""
    if coding == "letters" and _double(answer):
        return OMITTED
    place = place_of(answer, coding)
    return place if place is not None and place < options else None
