"""The user's own text: where a target stands in it, and the best passage and reading there."""

import re
from collections.abc import Sequence
from functools import lru_cache

from vocabgen.generation import assembly, interpreting
from vocabgen.generation.keys import SURER_KEY
from vocabgen.generation.occurrences import Place
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.readings import Reading
from vocabgen.generation.refusal import Refusal, nearest_miss
from vocabgen.generation.scanning import Concordance
from vocabgen.generation.targets import Target
from vocabgen.items import Item, Profile
from vocabgen.lexicon.screening import unsuitable_passage
from vocabgen.passages.document import Document
from vocabgen.passages.windows import ANY_GRADE, MOST_WORDS, Window, whole, windows

PLACES_READ = 8
_PLACES_CUT = 40
_LONGEST_WHOLE = 4_000
_PHRASE_KEY_ODDS = 0.8
_ABSENT = "No form of this word is in the text."

_screened = lru_cache(512)(unsuitable_passage)


class OwnText:
    """One request's text. Each place is cut and read once, when it is first needed."""

    def __init__(self, document: Document, quiz: Quiz) -> None:
        self.document, self.quiz, self.request = document, quiz, quiz.request
        self.concordance = Concordance(document)
        self._readings: dict[tuple[Place, Target], Reading | Refusal] = {}
        self._windows: dict[tuple[int, tuple[float, float]], list[Window]] = {}

    def places(self, target: Target) -> list[Place]:
        """Where a target is written, in the form that the user gave first."""
        places = {p for form in target.forms for p in self.concordance.places(form)}
        return sorted(places, key=lambda place: (place.text.lower() != target.form, place.start))

    def absence(self, target: Target) -> Refusal:
        """Why a target has no place: it is not there, or it is a phrasal verb that is split."""
        for verb, _, particle in (form.partition(" ") for form in sorted(target.forms)):
            split = re.compile(rf"\S+(?: [\w'-]+){{1,4}} {re.escape(particle)}\b")
            for place in self.concordance.places(verb) if particle else ():
                if match := split.match(self.document.text, place.start):
                    return Refusal("bad-target", f'The phrase is split, in "{match[0]}".')
        return Refusal("not-in-text", _ABSENT)

    def make(self, tries: Sequence[tuple[Place, Target]], chosen: bool, profile: Profile) -> Item:
        """An item from the best of some places. `chosen` says that the user did not name them."""
        grades = self.request.bounds.span("rpd", profile.rpd)
        return assembly.add_first(self.best(tries, grades, chosen), profile, self.quiz)

    def best(
        self, tries: Sequence[tuple[Place, Target]], grades: tuple[float, float], chosen: bool
    ) -> list[tuple[Reading, list[Window]]]:
        """The places that can be read and cut, surest first. A teacher's own word needs less."""
        refusals = [Refusal("not-in-text", _ABSENT)]
        found: list[tuple[Reading, list[Window]]] = []
        usable: list[tuple[Place, Target, list[Window]]] = []
        for place, target in tries:
            if len(usable) == _PLACES_CUT:
                break
            if cuts := [w for w in self.cut(place, grades) if w.stands_alone or not chosen]:
                usable.append((place, target, cuts))
            elif len(refusals) < _PLACES_CUT:
                refusals.append(self._no_passage(place, grades))
        usable.sort(key=lambda each: -each[2][0].quality)
        for place, target, cuts in usable[:PLACES_READ]:
            if len(found) == (1 if chosen else 3):
                break
            reading = self._read(place, target, chosen)
            if isinstance(reading, Refusal):
                refusals.append(reading)
            else:
                found.append((reading, [cut for cut in cuts if not self.unsuitable(cut)] or cuts))
        if not found:
            raise nearest_miss(refusals)
        return sorted(found, key=lambda f: (self.unsuitable(f[1][0]), -merit(f[0], f[1][0])))

    def _read(self, place: Place, target: Target, chosen: bool) -> Reading | Refusal:
        """The reading of a place, made once. A request either names its targets or does not."""
        if (place, target) not in self._readings:
            try:
                wanted = SURER_KEY if chosen else None
                result = interpreting.read(
                    place, target, self.quiz.levels, self.request.method, wanted
                )
                self._readings[place, target] = interpreting.surer(result) if chosen else result
            except Refusal as refusal:
                self._readings[place, target] = refusal
        return self._readings[place, target]

    def cut(self, place: Place, grades: tuple[float, float]) -> list[Window]:
        """The passages around a place, best first."""
        if (place.sentence, grades) not in self._windows:
            short = self.document.words <= MOST_WORDS and len(self.document.text) <= _LONGEST_WHOLE
            if short and self.request.context == "passage":
                cuts = [window for window in [whole(self.document)] if window.within(grades)]
            else:
                cuts = windows(self.document, place.sentence, self.request.context, grades)[:12]
            self._windows[place.sentence, grades] = cuts
        return self._windows[place.sentence, grades]

    def unsuitable(self, window: Window) -> bool:
        """Whether a class should be shown another passage, if there is one."""
        return _screened(self.document.text[window.start : window.end])

    def _no_passage(self, place: Place, grades: tuple[float, float]) -> Refusal:
        if not self.document.sentences[place.sentence].prose:
            return Refusal("no-passage", f'"{place.text}" is in a heading, caption or list.')
        if self.document.sentences[place.sentence].words > MOST_WORDS:
            return Refusal("no-passage", f'The sentence with "{place.text}" is too long to show.')
        if grades == ANY_GRADE or not (cuts := self.cut(place, ANY_GRADE)):
            return Refusal("no-passage", f'"{place.text}" is not in a passage that stands alone.')
        grade = cuts[0].readability.fk_grade
        measured = "has no grade" if grade is None else f"is at grade {grade:.1f}"
        wanted = f"{grades[1]:g} or less" if grades[0] == ANY_GRADE[0] else f"{grades[0]:g} or more"
        return Refusal(
            "profile-unmet",
            f'The passage around "{place.text}" {measured}, and the profile wants {wanted}. '
            "X as the profile's first letter takes the text as it is.",
        )


def merit(reading: Reading, window: Window) -> float:
    """The chance that both the key and the passage will do. The paper's method has no first."""
    # A phrase needs phrases for company, and they make poorer distractors.
    odds = _PHRASE_KEY_ODDS if all(" " in key.lemma for key in reading.keys) else 1
    return (reading.confidence or 1) * window.quality * odds
