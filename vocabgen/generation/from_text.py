"""Make items from the user's own text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from vocabgen.generation import assembly, interpreting
from vocabgen.generation.dealing import Dealer
from vocabgen.generation.occurrences import Place, Word
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.readings import Reading
from vocabgen.generation.refusal import Refusal, nearest_miss
from vocabgen.generation.scanning import Concordance, places_at
from vocabgen.generation.targets import Target, named_targets, words_of
from vocabgen.items import Item, Profile
from vocabgen.lexicon.screening import unsuitable_passage, unsuitable_word
from vocabgen.passages.document import Document
from vocabgen.passages.windows import ANY_GRADE, MOST_WORDS, Window, whole, windows

_PLACES_CUT, _PLACES_READ = 40, 8
# To choose the best targets, this many more than are needed are read.
_SURPLUS = 1.3
_BATCH = 150

_unsuitable = lru_cache(512)(unsuitable_passage)


class TextItems:
    """One request's work on one text."""

    def __init__(self, document: Document, quiz: Quiz) -> None:
        self.document, self.quiz, self.request = document, quiz, quiz.request
        self.concordance = Concordance(document)
        self.dealer = Dealer(quiz)
        self._readings: dict[tuple[Place, Target], Reading | Refusal] = {}
        self._windows: dict[tuple[int, tuple[float, float]], list[Window]] = {}

    def run(self) -> Dealer:
        """Make the items that the request names, or the best that the text offers."""
        if self.request.words or self.request.at:
            self._named()
        else:
            self._chosen()
        return self.dealer

    def _named(self) -> None:
        sent = self.request.text or ""
        offsets = {at: places_at(self.document, sent, at) for at in self.request.at or ()}
        named = list(named_targets(self.dealer))
        unplaced = dict(named)
        for at, places in offsets.items():
            # A word named beside its offset gives that place a part of speech or a sense.
            hints = [(e, p, t) for e, t in named for p in places if p.text.lower() in t.forms]
            tries = [(p, Target(tuple(words_of(p.text)))) for p in places]
            if hints:
                unplaced.pop(hints[0][0], None)
                tries = [hints[0][1:]]
            self.dealer.deal(tries[-1][0].text, partial(self._make, tries, False), at)
        for entry, target in unplaced.items():
            places = self._places(target)
            first = self.document.to_raw(places[0].start) if places else None
            make = partial(self._make, [(place, target) for place in places], False)
            self.dealer.deal(entry, make, first)

    def _places(self, target: Target) -> list[Place]:
        places = {p for form in target.forms for p in self.concordance.places(form)}
        return sorted(places, key=lambda place: (place.text.lower() != target.form, place.start))

    def _chosen(self) -> None:
        candidates = self._candidates()
        waiting: list[tuple[Target, Reading]] = []
        while self.dealer.wanted > 0:
            fresh = self._read_some(candidates, round(_SURPLUS * self.dealer.wanted) - len(waiting))
            waiting = sorted(waiting + fresh, key=lambda pair: self._rank(pair[1]))
            if not waiting:
                break
            target, reading = waiting.pop(0)
            if target.lemma not in self.quiz.targets and not self.quiz.uses(target.lemma, ""):
                best_first = dict.fromkeys([reading.occurrence.place, *self._places(target)])
                make = partial(self._make, [(place, target) for place in best_first], True)
                self.dealer.offer(target.lemma, make, evenly=False)
        self.dealer.explain_shortfall(
            "the text", "A wider `level` or another profile may give more."
        )

    def make_every_item(self) -> None:
        """Try each word at the request's levels, whatever other items show."""
        for target in self._candidates():
            tries = [(place, target) for place in self._places(target)]
            self.dealer.offer(target.lemma, partial(self._make, tries, False), evenly=False)

    def _candidates(self) -> Iterator[Target]:
        """The text's words at the request's levels that may have a key, likeliest first."""
        levels, (lowest, highest) = self.quiz.levels, self.request.levels
        words: set[Word] = {word for form in self.concordance.forms() for word in words_of(form)}
        promises = {
            word: 1.0 if self.request.method == "paper" else interpreting.promise(word, levels)
            for word in words
            if lowest <= round(levels.level(*word)) <= highest
        }

        luck = {word: self.quiz.random("target", word).random() for word in promises}
        hopes = {word: promises[word] ** 0.3 * (1 - 0.08 * luck[word]) for word in promises}
        ranked = sorted((word for word in promises if promises[word]), key=hopes.__getitem__)

        def outlook(word: Word) -> float:
            places = self._places(Target((word,)))[:_PLACES_READ]
            cuts = (cut for place in places for cut in self._cut(place, self._any_grades())[:1])
            return hopes[word] * max((cut.quality for cut in cuts), default=0)

        # Cutting passages for every word of a book would take long, and is not needed.
        while batch := ranked[-_BATCH:]:
            del ranked[-_BATCH:]
            suitable = (word for word in batch if not unsuitable_word(word[0]))
            yield from (Target((word,)) for word in sorted(suitable, key=outlook, reverse=True))

    def _read_some(self, candidates: Iterator[Target], count: int) -> list[tuple[Target, Reading]]:
        found: list[tuple[Target, Reading]] = []
        while len(found) < count and (target := next(candidates, None)):
            tries = [(place, target) for place in self._places(target)]
            try:
                found.append((target, self._best(tries, self._any_grades(), True)[0][0]))
            except Refusal as refusal:
                if refusal.code not in ("not-in-text", "wrong-pos"):
                    self.dealer.pass_over(refusal)
        return found

    def _any_grades(self) -> tuple[float, float]:
        profile, *others = self.request.profiles
        return ANY_GRADE if others else self.request.bounds.span("rpd", profile.rpd)

    def _rank(self, reading: Reading) -> tuple[bool, bool, float]:
        """Least first: a suitable passage, a key and a sentence not yet used, then sureness."""
        place = reading.occurrence.place
        window = self._cut(place, self._any_grades())[0]
        lemma = reading.occurrence.lemma
        stale = all(self.quiz.uses(key.lemma, lemma) for key in reading.keys)
        sentence = self.document.sentences[place.sentence]
        span = range(self.document.to_raw(sentence.start), self.document.to_raw(sentence.end - 1))
        crowded = any(item.at in span for item in self.quiz.items[-20:])
        merit = _merit(reading, window) - 0.02 * crowded
        return self._unsuitable(window), stale, -merit

    def _make(self, tries: Sequence[tuple[Place, Target]], chosen: bool, profile: Profile) -> Item:
        refusals = []
        grades = self.request.bounds.span("rpd", profile.rpd)
        for reading, cuts in self._best(tries, grades, chosen):
            try:
                return assembly.add_item(reading, cuts, profile, self.quiz)
            except Refusal as refusal:
                refusals.append(refusal)
        raise nearest_miss(refusals)

    def _best(
        self, tries: Sequence[tuple[Place, Target]], grades: tuple[float, float], chosen: bool
    ) -> list[tuple[Reading, list[Window]]]:
        """The places that can be read and cut, surest first. A teacher's own word needs less."""
        refusals = [Refusal("not-in-text", "No form of this word is in the text.")]
        found: list[tuple[Reading, list[Window]]] = []
        cut = []
        for place, target in tries[:_PLACES_CUT]:
            if cuts := [w for w in self._cut(place, grades) if w.stands_alone or not chosen]:
                cut.append((place, target, cuts))
            else:
                refusals.append(self._no_passage(place, grades))
        for place, target, cuts in sorted(cut, key=lambda each: -each[2][0].quality)[:_PLACES_READ]:
            if len(found) == (1 if chosen else 3):
                break
            reading = self.read(place, target)
            if isinstance(reading, Refusal):
                refusals.append(reading)
            else:
                cuts.sort(key=lambda cut: (not cut.stands_alone, self._unsuitable(cut)))
                found.append((reading, cuts))
        if not found:
            raise nearest_miss(refusals)
        return sorted(found, key=lambda f: (self._unsuitable(f[1][0]), -_merit(f[0], f[1][0])))

    def read(self, place: Place, target: Target) -> Reading | Refusal:
        """The reading of a place, made once."""
        if (place, target) not in self._readings:
            try:
                result = interpreting.read(place, target, self.quiz.levels, self.request.method)
                self._readings[place, target] = result
            except Refusal as refusal:
                self._readings[place, target] = refusal
        return self._readings[place, target]

    def _cut(self, place: Place, grades: tuple[float, float]) -> list[Window]:
        """The passages around a place, best first."""
        if (place.sentence, grades) not in self._windows:
            if self.request.context == "passage" and self.document.words <= MOST_WORDS:
                cuts = [window for window in [whole(self.document)] if window.within(grades)]
            else:
                cuts = windows(self.document, place.sentence, self.request.context, grades)[:12]
            self._windows[place.sentence, grades] = cuts
        return self._windows[place.sentence, grades]

    def _unsuitable(self, window: Window) -> bool:
        return _unsuitable(self.document.text[window.start : window.end])

    def _no_passage(self, place: Place, grades: tuple[float, float]) -> Refusal:
        if grades == ANY_GRADE or not (cuts := self._cut(place, ANY_GRADE)):
            return Refusal("no-passage", f'"{place.text}" is not in a passage that stands alone.')
        grade = cuts[0].readability.fk_grade
        measured = "has no grade" if grade is None else f"is at grade {grade:.1f}"
        wanted = f"{grades[1]:g} or less" if grades[0] == ANY_GRADE[0] else f"{grades[0]:g} or more"
        return Refusal(
            "profile-unmet",
            f'The passage around "{place.text}" {measured}, and the profile wants {wanted}. '
            "X as the profile's first letter takes the text as it is.",
        )


def _merit(reading: Reading, window: Window) -> float:
    """The chance that both the key and the passage will do. The paper's method has no first."""
    return (reading.confidence or 1) * window.quality
