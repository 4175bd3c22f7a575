"""Find where a pilot's forms, as they now stand in the bank, have left the design."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import combinations
from typing import Literal

from pydantic import Field

from vocabgen.items import AnyItem, Item
from vocabgen.pilots.brief import Pilot
from vocabgen.pilots.targets import Shown, unevenness
from vocabgen.records import Model

Forms = Mapping[str, Sequence[AnyItem]]


class Problem(Model):
    """A departure from the design. No sitting opens while there is a `rejected` or `no-form`."""

    code: Literal["no-form", "missing", "rejected", "profile", "uneven", "added", "clash"]
    message: str
    item: str | None = None
    word: str | None = Field(None, description="The target whose replacement would mend it.")


def problems(pilot: Pilot, forms: Forms, rejected: Set[str]) -> list[Problem]:
    """`forms` lacks those whose quiz was deleted, and `rejected` holds ids."""
    found = [
        Problem(code="no-form", message=f"The quiz that was form {name} has been deleted.")
        for name in pilot.quizzes
        if name not in forms
    ]
    found += [*_of_items(pilot, forms, rejected), *_of_targets(pilot, forms)]
    return [*found, *_clashes(pilot, forms)]


def _of_items(pilot: Pilot, forms: Forms, rejected: Set[str]) -> Iterator[Problem]:
    held = {name: {item.id for item in form} for name, form in forms.items()}
    for id, seat in pilot.seats.items():
        if lacking := [name for name in seat.forms if name in held and id not in held[name]]:
            message = f"{seat.word} ({seat.profile}) is no longer in form {', '.join(lacking)}."
            yield Problem(code="missing", message=message, word=seat.word)
    for item in {item.id: item for form in forms.values() for item in form}.values():
        planned = pilot.seats.get(item.id)
        word = planned.word if planned else None
        name = f"{planned.word} ({planned.profile})" if planned else f"The item {item.id}"
        if item.id in rejected:
            yield Problem(code="rejected", message=f"{name} is rejected.", item=item.id, word=word)
        elif planned and isinstance(item, Item) and item.profile != planned.profile:
            fate = "leave it out" if "X" in item.profile else "count it as that"
            message = f"An edit has made {name} {item.profile}, and the analysis will {fate}."
            yield Problem(code="profile", message=message, item=item.id, word=word)
        elif not planned and item.kind != "figural":
            message = f"{name} was added to a form, and is no part of the design."
            yield Problem(code="added", message=message, item=item.id)


def _planned(pilot: Pilot, form: Sequence[AnyItem]) -> list[Item]:
    return [item for item in form if isinstance(item, Item) and item.id in pilot.seats]


def _of_targets(pilot: Pilot, forms: Forms) -> Iterator[Problem]:
    by_word = defaultdict(list)
    for form in forms.values():
        for item in _planned(pilot, form):
            by_word[pilot.seats[item.id].word].append(item)
    for word, items in by_word.items():
        if len(items) > 1 and (trait := unevenness(items)):
            message = f"The items of {word} now differ in their {trait}, not only in profile."
            yield Problem(code="uneven", message=message, word=word)


def _clashes(pilot: Pilot, forms: Forms) -> Iterator[Problem]:
    seen = set()
    for name, form in forms.items():
        shown = [(pilot.seats[i.id].word, i.id, Shown.by([i])) for i in _planned(pilot, form)]
        for (first, _, one), (second, id, other) in combinations(shown, 2):
            if (pair := frozenset((first, second))) not in seen and (why := one.clash(other)):
                seen.add(pair)
                message = f"In form {name}, {first} and {second} give each other away: {why}."
                yield Problem(code="clash", message=message, item=id, word=second)
