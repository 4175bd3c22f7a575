"""See whether a pilot's forms still keep its design, and replace a target."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection

from vocabgen.errors import ConflictError, InputError
from vocabgen.generation.difficulty import key_level
from vocabgen.items import POS_NAMES, Item, Model
from vocabgen.pilots import upkeep
from vocabgen.pilots.brief import Pilot, Seat
from vocabgen.pilots.makeup import Makeup, makeup
from vocabgen.pilots.seating import usable
from vocabgen.pilots.targets import Shown
from vocabgen.pilots.upkeep import Forms, Problem
from vocabgen.services.generating import generate, levels_named
from vocabgen.services.pilots import records
from vocabgen.services.pilots.designing import TAG, owned
from vocabgen.store import bank, bank_search, quizzes
from vocabgen.store.database import reading, writing

# About half of all words serve, so this fails only when the reserve is poor.
_MOST_TRIED = 40


class Form(Model):
    """A form as it now stands."""

    name: str
    quiz: int
    items: int
    parts_of_speech: dict[str, int]


class Review(Model):
    """A pilot's forms, what its profiles are like, and what has left the design."""

    forms: list[Form]
    makeup: dict[str, Makeup]
    problems: list[Problem]


def review(id: str) -> Review:
    """Check the forms as they are now, after any edits."""
    with reading() as connection:
        pilot = records.ready(connection, id)
        forms = records.forms_of(connection, pilot)
        rejected = rejected_in(connection, forms)
    items = list({i.id: i for form in forms.values() for i in form if isinstance(i, Item)}.values())
    levels = levels_named(pilot.brief.word_list)
    return Review(
        forms=[
            Form(
                name=name,
                quiz=pilot.quizzes[name],
                items=len(form),
                parts_of_speech=Counter(POS_NAMES[i.pos] for i in form if isinstance(i, Item)),
            )
            for name, form in forms.items()
        ],
        makeup=makeup(items, [key_level(item, levels) for item in items], pilot.tally.refusals),
        problems=upkeep.problems(pilot, forms, rejected),
    )


def rejected_in(connection: Connection, forms: Forms) -> set[str]:
    """The ids of the forms' items that the teacher has rejected."""
    ids = list({item.id for form in forms.values() for item in form})
    return {e.item.id for e in bank_search.entries(connection, ids) if e.status == "rejected"}


def replace(id: str, word: str, by: str | None = None) -> str:
    """Give a target's places and profiles to another word, and return that word.

    Unless `by` names it, it is the next of the reserve, of the same part of speech if any is.
    """
    with reading() as connection:
        pilot = records.ready(connection, id)
        forms = records.forms_of(connection, pilot)
    old = _seats_of(pilot, word)
    pos, names = next(iter(old.values())).pos, {n for seat in old.values() for n in seat.forms}
    neighbours = [
        Shown.by([item])
        for name in names & forms.keys()
        for item in forms[name]
        if isinstance(item, Item) and item.id not in old
    ]
    taken = {seat.word for seat in pilot.seats.values()}
    waiting = sorted(pilot.reserve, key=lambda each: not each.endswith(f".{pos}"))
    tried = []
    for candidate in [by] if by else waiting[:_MOST_TRIED]:
        tried.append(candidate)
        for eight in usable(generate(pilot.brief.request([candidate]))):
            shown = Shown.by(eight)
            if shown.lemma not in taken and not any(map(shown.clash, neighbours)):
                _swap(id, old, eight, tried)
                return shown.lemma
    if not by:
        with writing() as connection:
            _spend(connection, records.ready(connection, id), tried)
    which = f"`{by}` is not a word" if by else f"Of {len(tried)} tried, no word was found"
    raise InputError(
        "no-replacement",
        f"{which} that is new to the pilot, makes all eight profiles with one sense and key, and "
        "gives away no other item. Name another word.",
    )


def _seats_of(pilot: Pilot, word: str) -> dict[str, Seat]:
    typed = word.strip().casefold()
    seats = {id: seat for id, seat in pilot.seats.items() if seat.word.casefold() == typed}
    if not seats:
        raise InputError("unknown-target", f"`{word[:200]}` is not one of this pilot's targets.")
    return seats


def _spend(connection: Connection, pilot: Pilot, tried: Sequence[str]) -> Pilot:
    return records.change(connection, pilot, reserve=[w for w in pilot.reserve if w not in tried])


def _swap(id: str, old: dict[str, Seat], eight: Sequence[Item], tried: Sequence[str]) -> None:
    with writing() as connection:
        pilot = records.ready(connection, id)
        word, pos = eight[0].lemma, eight[0].pos
        if old.keys() - pilot.seats.keys() or any(s.word == word for s in pilot.seats.values()):
            raise ConflictError("conflict", "The pilot was changed elsewhere. Reload it.")
        by_profile = {item.profile: owned(pilot, item) for item in eight}
        new = {old_id: by_profile[seat.profile] for old_id, seat in old.items()}
        bank.add(connection, new.values(), tags=[TAG])
        bank.touch(connection, [item.id for item in new.values()], "draft")
        bank.touch(connection, old, "rejected")
        for name, form in records.forms_of(connection, pilot).items():
            if due := [new[old_id].id for old_id, seat in old.items() if name in seat.forms]:
                quiz = quizzes.get(connection, pilot.quizzes[name])
                ids = [new[item.id].id if item.id in new else item.id for item in form]
                # An item that had been deleted has no place left, so its successor goes last.
                quizzes.rewrite(connection, quiz.id, quiz.title, [*ids, *due])
        seats = {each: seat for each, seat in pilot.seats.items() if each not in old}
        for each, seat in old.items():
            seats[new[each].id] = seat.model_copy(update={"word": word, "pos": pos})
        records.change(connection, _spend(connection, pilot, tried), seats=seats)
