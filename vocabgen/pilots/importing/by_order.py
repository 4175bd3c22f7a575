"""Match letters, numbers or marks, which mean nothing without the handout that they answer."""

import math
from string import ascii_uppercase
from typing import Literal, NamedTuple

import numpy as np

from vocabgen.errors import InputError
from vocabgen.pilots.importing.choosing import SCORES
from vocabgen.pilots.importing.coding import key_place, read_code
from vocabgen.pilots.importing.placements import Catalogue, Handout, Match, Miss, Placement
from vocabgen.pilots.importing.sheet import Sheet, Slot
from vocabgen.pilots.importing.wording import listed, quoted
from vocabgen.wording import counted

# A printed version, or the teacher's own order.
Version = Literal["A", "B", "own"]

# The share of a file's keys, or else of its commonest answers, that must be our keys.
_KEYS_AGREE, _ANSWERS_AGREE = 0.75, 0.5
# How seldom another quiz may agree as well by luck.
_LUCK = 0.01
# With this many students and questions, agreement no better than luck tells against a handout.
_TELLING = 10


class Fit(NamedTuple):
    """A handout laid over one form's questions."""

    handout: Handout
    placements: list[Placement | None]
    complete: bool
    agreeing: int
    compared: int
    luck: float


def match_order(sheet: Sheet, catalogue: Catalogue, version: Version | None) -> list[Match | Miss]:
    """Each form of the file is matched on its own. How sure that is goes into the sheet's notes."""
    found: list[Match | Miss] = []
    named = any(catalogue.named(slot)[0] for slot in sheet.slots)
    for form, slots in _forms(sheet, split=not named or sheet.coding != "scores").items():
        fits = _fits(sheet, slots, catalogue, named)
        best = _choose(sheet, form, slots, fits, version, named)
        for n, slot in enumerate(slots):
            how = catalogue.named(slot)[1] if named else "position"
            found.append(_match(sheet, slot, [fit.placements[n] for fit in best], how))
    return found


def _forms(sheet: Sheet, split: bool) -> dict[str | None, list[Slot]]:
    forms: dict[str | None, list[Slot]] = {}
    taken = np.array([entry.student.form or "" for entry in sheet.entries])
    names = np.unique(taken).tolist()
    if not split or any(slot.form for slot in sheet.slots):
        for slot in sheet.slots:
            forms.setdefault(slot.form, []).append(slot)
        return forms
    if len(names) == 1:
        return {names[0] or None: sheet.slots}
    if len(names) > len(ascii_uppercase):
        raise InputError("bad-results", f"The file names {len(names):,} forms. The most is 26.")
    for name in names:
        own = (slot.of_form(name or "?", taken == name) for slot in sheet.slots)
        forms[name or "?"] = [slot for slot in own if slot.answers.counts()]
    return forms


def _fits(sheet: Sheet, slots: list[Slot], catalogue: Catalogue, named: bool) -> list[Fit]:
    """The handouts that could be the form: with named questions, those that have the most."""
    keys = [_key(sheet, slot) for slot in slots]
    candidates = [catalogue.named(slot)[0] for slot in slots] if named else []
    last = max((slot.position or 0 for slot in slots), default=0)
    fits = []
    for handout in catalogue.handouts:
        if named:
            own = [[each for each in some if each.handout is handout] for some in candidates]
            placements = [some[0] if len(some) == 1 else None for some in own]
        elif handout.quiz is None:
            continue
        else:
            places = dict(enumerate(handout.placements, 1))
            placements = [places.get(slot.position or 0) for slot in slots]
        pairs = [(p, key) for p, key in zip(placements, keys, strict=True) if p and key is not None]
        agreeing = sum(p.order.index(p.item.answer) == key for p, key in pairs)
        luck = _luck(agreeing, [1 / len(p.order) for p, _ in pairs])
        complete = named or last == len(handout.placements)
        fits.append(Fit(handout, placements, complete, agreeing, len(pairs), luck))
    most = max(sum(map(bool, fit.placements)) for fit in fits)
    return [fit for fit in fits if not named or sum(map(bool, fit.placements)) == most]


def _key(sheet: Sheet, slot: Slot) -> int | None:
    """The file's key for a question or, failing that, its commonest answer."""
    if sheet.coding == "scores":
        return None
    counts = slot.answers.counts()
    answers = slot.keys or sorted(counts, key=counts.__getitem__, reverse=True)
    return key_place(answers[0]) if answers else None


def _luck(agreeing: int, chances: list[float]) -> float:
    """The chance of this many agreements, or more, with keys drawn at random."""
    from scipy.special import bdtrc

    if not agreeing:
        return 1
    return float(bdtrc(agreeing - 1, len(chances), math.fsum(chances) / len(chances)))


def _choose(
    sheet: Sheet,
    form: str | None,
    slots: list[Slot],
    fits: list[Fit],
    version: Version | None,
    named: bool,
) -> list[Fit]:
    """The printings of one quiz and version that fit best."""
    if named and sheet.coding == "scores":
        return [max(fits, key=lambda fit: fit.handout.printed)]
    subject = f"Form {quoted(form)} of the file" if form else "The file"
    keyed = sheet.coding != "scores" and 2 * sum(bool(slot.keys) for slot in slots) > len(slots)
    clue = "the file's key" if keyed else "the commonest answer"
    several = len({fit.handout.quiz for fit in fits}) > 1

    def claimed(fit: Fit) -> bool:
        handout = fit.handout
        names = [handout.letter]
        if several and handout.quiz is not None:
            names = [ascii_uppercase[handout.quiz], str(handout.quiz + 1), handout.title.upper()]
        return form is not None and form.upper() in names

    def allowed(fit: Fit) -> bool:
        return version in (None, fit.handout.letter or "own")

    confirmed = [fit for fit in fits if _confirmed(fit, keyed)]
    rivals = list(filter(allowed, confirmed or [f for f in fits if f.complete and not keyed]))
    if not rivals:
        raise _mismatch(subject, slots, confirmed or fits, clue, bool(confirmed))

    def standing(fit: Fit) -> tuple[int, ...]:
        handout = fit.handout
        # Of versions that were never exported, only the teacher's own order can have been used.
        usual = handout.printed or handout.letter is None
        return (
            fit.agreeing * bool(confirmed),
            fit.complete,
            claimed(fit),
            handout.printed,
            usual,
            handout.quiz is not None,
        )

    top = max(map(standing, rivals))
    best = [fit for fit in rivals if standing(fit) == top]
    if len({(f.handout.quiz, f.handout.letter) for f in best}) > 1:
        raise InputError(
            "unclear-version",
            f"{subject} could be {' or '.join(dict.fromkeys(_title(f.handout) for f in best))}. "
            "Choose only the quiz that was given, and say which version (`--version`).",
        )
    fit, students = best[0], max(int(slot.answers.answered().sum()) for slot in slots)
    if not confirmed and min(fit.compared, students) >= _TELLING and fit.luck > 10 * _LUCK:
        raise _mismatch(subject, slots, best, clue, False)
    evidence = f"{clue} is our key in {fit.agreeing} of {counted(fit.compared, 'question')}"
    if not fit.compared:
        evidence = "the number of questions agrees, and the file has nothing else to check"
    doubt = "" if confirmed else " That does not confirm it: make sure that the order was the same."
    how = "in the order of" if named else "by position as"
    sheet.notes.append(f"{subject} was read {how} {_title(fit.handout)}: {evidence}.{doubt}")
    return best


def _confirmed(fit: Fit, keyed: bool) -> bool:
    if keyed and fit.complete and fit.agreeing == fit.compared > 0:
        return True
    enough = (_KEYS_AGREE if keyed else _ANSWERS_AGREE) * fit.compared
    return fit.agreeing >= enough and fit.luck < _LUCK


def _mismatch(
    subject: str, slots: list[Slot], fits: list[Fit], clue: str, sure: bool
) -> InputError:
    fit = max(fits, key=lambda fit: fit.agreeing)
    if sure:
        cause = f"it fits {_title(fit.handout)}, not the version that was chosen"
    elif fit.compared:
        cause = f"at best, {clue} is our key in {fit.agreeing} of {fit.compared} questions"
    else:
        sizes = sorted({len(each.handout.placements) for each in fits})
        cause = f"it has {counted(len(slots), 'question')}, and the quiz has {listed(sizes)}"
    return InputError(
        "no-match", f"{subject} does not fit: {cause}. Choose the quiz and version that were given."
    )


def _title(handout: Handout) -> str:
    order = f"version {handout.letter}" if handout.letter else "your own order"
    return f"{quoted(handout.title)} ({order})"


def _match(sheet: Sheet, slot: Slot, rivals: list[Placement | None], how: str) -> Match | Miss:
    first, scored = rivals[0], sheet.coding == "scores"
    if first is None:
        return Miss(slot, "The quiz has no one item with this name or place.")
    if any(
        not other or other.item.id != first.item.id or not (scored or other.order == first.order)
        for other in rivals
    ):
        return Miss(slot, "The quiz was exported with different items here, and either fits.")
    if scored:
        return Match(slot, first, SCORES, how)
    places = {a: read_code(a, sheet.coding, len(first.order)) for a in slot.answers.counts()}
    reading = {a: n if n is None or n < 0 else first.order[n] for a, n in places.items()}
    as_words = {answer: first.option(answer) for answer in places}
    if sheet.coding == "numbers" and None not in as_words.values() and as_words != reading:
        return Miss(slot, "Its answers could be the options themselves, or their numbers.")
    return Match(slot, first, reading, how)
