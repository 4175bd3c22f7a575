"""Find the words of a text that can be tested, asking the networks only where there is doubt."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from vocabgen.generation import checks, interpreting
from vocabgen.generation.ahead import ahead
from vocabgen.generation.keys import SURE_KEY
from vocabgen.generation.occurrences import Occurrence
from vocabgen.generation.own_text import PLACES_READ, OwnText
from vocabgen.generation.prospects import prospects
from vocabgen.generation.readings import Fit
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.generation.targets import Target
from vocabgen.lexicon import thesaurus, weights
from vocabgen.passages.windows import ANY_GRADE

# By its foreseen chance of a key, a word is hopeless, in doubt or plain. The hardest few of those
# in doubt are read, as they are the likeliest to be chosen. The rest must be likely.
_HOPELESS, _LIKELY, _PLAIN = 0.15, 0.55, 0.8
_MOST_READ = 10


class Use(NamedTuple):
    """A target at its best place, with the key that it is likeliest to get."""

    occurrence: Occurrence
    key: Fit


class _Foreseen(NamedTuple):
    chance: float
    use: Use


def testable(text: OwnText, targets: Iterable[Target]) -> list[Use]:
    """The targets that should give an item if they are asked for, in the text's order."""

    def hardness(foreseen: _Foreseen) -> float:
        occurrence = foreseen.use.occurrence
        return text.quiz.levels.level(occurrence.lemma, occurrence.pos)

    hopeful = [best for target in targets if (best := _best_place(text, target))]
    doubtful = sorted((f for f in hopeful if f.chance < _PLAIN), key=hardness, reverse=True)
    uses = [
        *(each.use for each in hopeful if each.chance >= _PLAIN),
        *filter(None, ahead(partial(_read, text), doubtful[:_MOST_READ])),
        *(each.use for each in doubtful[_MOST_READ:] if each.chance >= _LIKELY),
    ]
    return sorted(uses, key=lambda use: use.occurrence.place.start)


def _best_place(text: OwnText, target: Target) -> _Foreseen | None:
    best = None
    for place in text.places(target)[:PLACES_READ]:
        with suppress(Refusal):
            found = _foreseen(text, interpreting.free_occurrence(place, target))
            if found and found.chance > (best.chance if best else _HOPELESS):
                best = found
        if best and best.chance >= _PLAIN:
            break
    return best


def _foreseen(text: OwnText, occurrence: Occurrence) -> _Foreseen | None:
    """A place's chance of a key that the passage does not give away."""
    entry = thesaurus.entry(occurrence.lemma, occurrence.pos)
    every = prospects(Slot(occurrence), entry, text.quiz.levels) if entry else ()
    chances = {p: p.chance(SURE_KEY) for p in every if _hidden(text, occurrence, p.key)}
    if not chances:
        return None
    best = max(chances, key=chances.__getitem__)
    key = Fit(best.key, weights.logistic(best.odds))
    return _Foreseen(sum(chances.values()), Use(occurrence, key))


def _read(text: OwnText, foreseen: _Foreseen) -> Use | None:
    occurrence = foreseen.use.occurrence
    target = Target(((occurrence.lemma, occurrence.pos),))
    try:
        keys = interpreting.read(occurrence.place, target, text.quiz.levels).keys
    except Refusal:
        return None
    return next((Use(occurrence, k) for k in keys if _hidden(text, occurrence, k.lemma)), None)


def _hidden(text: OwnText, occurrence: Occurrence, key: str) -> bool:
    place = occurrence.place
    windows = text.cut(place, ANY_GRADE)
    return any(not checks.given_away(key, occurrence.pos, *place.around(w)) for w in windows)
