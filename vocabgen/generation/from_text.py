"""Make items from the user's own text, for the targets named or the best that it offers."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from vocabgen.generation import interpreting
from vocabgen.generation.ahead import FARTHEST, ahead
from vocabgen.generation.dealing import Dealer
from vocabgen.generation.occurrences import Place, Word
from vocabgen.generation.own_text import PLACES_READ, OwnText, merit
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.readings import Reading
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.scanning import places_at
from vocabgen.generation.targets import Target, named_targets, words_of
from vocabgen.lexicon.screening import unsuitable_word
from vocabgen.passages.document import Document
from vocabgen.passages.readability import score
from vocabgen.passages.windows import ANY_GRADE

# To choose the best targets, this many more than are needed are read.
_SURPLUS = 1.3
_BATCH, _WAITING = 150, 40


class _Named(NamedTuple):
    """A target as the user named it, and the places to try. It may have none."""

    word: str
    target: Target
    tries: list[tuple[Place, Target]]
    at: int | None


class TextItems:
    """One request's work on one text."""

    def __init__(self, document: Document, quiz: Quiz) -> None:
        self.document, self.quiz, self.request = document, quiz, quiz.request
        self.text = OwnText(document, quiz)
        self.dealer = Dealer(quiz)

    def run(self) -> Dealer:
        """Make the items that the request names, or the best that the text offers."""
        if self.request.words or self.request.at:
            self._named()
        else:
            # Whatever is read beyond the last target needed is wasted, so a few look less far.
            reach = min(self.dealer.wanted - 1, FARTHEST)
            with closing(ahead(self._best_reading, self.candidates(), reach)) as readings:
                self._chosen(readings)
        return self.dealer

    def _named(self) -> None:
        for word, target, tries, at in ahead(self._read_early, self._listed()):
            if tries:
                self.dealer.deal(word, partial(self.text.make, tries, False), at)
            else:
                self.dealer.skip(word, self.text.absence(target))

    def _read_early(self, named: _Named) -> _Named:
        """The text remembers its readings, and its refusals for when the item is made."""
        with suppress(Refusal):
            self.text.best(named.tries, self._any_grades(), False)
        return named

    def _listed(self) -> Iterator[_Named]:
        sent = self.request.text or ""
        offsets = {at: places_at(self.document, sent, at) for at in self.request.at or ()}
        named = list(named_targets(self.dealer))
        by_form = defaultdict(list)
        for entry, target in named:
            for form in target.forms:
                by_form[form].append((entry, target))
        plain = {at: [(p, Target(tuple(words_of(p.text)))) for p in offsets[at]] for at in offsets}
        self.quiz.targets.update(t.lemma for each in plain.values() for _, t in each if t.words)
        unplaced = dict(named)
        for at, places in offsets.items():
            # A word named beside its offset gives that place a part of speech or a sense.
            hints = [(p, *hint) for p in places for hint in by_form.get(p.text.lower(), ())]
            for _, entry, _ in hints:
                unplaced.pop(entry, None)
            tries = [(place, target) for place, _, target in hints] or plain[at]
            yield _Named(tries[-1][0].text, tries[-1][1], tries, at)
        for entry, target in unplaced.items():
            places = self.text.places(target)
            first = self.document.to_raw(places[0].start) if places else None
            yield _Named(entry, target, [(place, target) for place in places], first)

    def _chosen(self, readings: Iterator[tuple[Target, Reading | Refusal]]) -> None:
        waiting: list[tuple[Target, Reading]] = []
        unsuitable: list[tuple[Target, Reading]] = []
        while self.dealer.wanted > 0:
            room = min(round(_SURPLUS * self.dealer.wanted), _WAITING) - len(waiting)
            waiting += islice(self._sure(readings), max(0, room))
            if not waiting:
                break
            waiting.sort(key=lambda pair: self._rank(pair[1]))
            target, reading = waiting.pop(0)
            cuts = self.text.cut(reading.occurrence.place, self._any_grades())
            if all(self.text.unsuitable(cut) for cut in cuts if cut.stands_alone):
                unsuitable.append((target, reading))
            else:
                self._offer(target, reading)
        # A text is never refused for its subject, but a class is spared what it need not see.
        for target, reading in unsuitable:
            if self.dealer.wanted > self.dealer.targets:
                self._offer(target, reading)
        advice = "Words that you name take the best passage there is; `inspect` lists them."
        if self.request.profile[0] != "X":
            grade = score(self.document.sentences).fk_grade
            advice = f"The text's own grade is {grade}. X for RPD takes it as it is."
        self.dealer.explain_shortfall("the text", advice)

    def _offer(self, target: Target, reading: Reading) -> None:
        if target.lemma not in self.quiz.targets and not self.quiz.uses(target.lemma, ""):
            best_first = dict.fromkeys([reading.occurrence.place, *self.text.places(target)])
            make = partial(self.text.make, [(place, target) for place in best_first], True)
            self.dealer.offer(target.lemma, make, evenly=False)

    def promises(self) -> dict[Word, float]:
        """The text's words that may be chosen and may have a key, with the chance of that."""
        words = {word for form in self.text.concordance.forms() for word in words_of(form)}
        paper = self.request.method == "paper"
        chances = {
            word: 1.0 if paper else interpreting.promise(word, self.quiz.levels)
            for word in words
            if self.quiz.may_choose(*word)
        }
        return {word: chance for word, chance in chances.items() if chance}

    def candidates(self) -> Iterator[Target]:
        """The text's words at the request's levels that may have a key, likeliest first."""
        promises = self.promises()
        luck = {word: self.quiz.random("target", word).random() for word in promises}
        hopes = {word: math.pow(promises[word], 0.3) * (1 - 0.08 * luck[word]) for word in promises}
        ranked = sorted(promises, key=hopes.__getitem__)

        def outlook(word: Word) -> float:
            places = self.text.places(Target((word,)))[:PLACES_READ]
            cuts = (cut for place in places for cut in self.text.cut(place, self._any_grades())[:1])
            return hopes[word] * max((cut.quality for cut in cuts), default=0)

        # Cutting passages for every word of a book would take long, and is not needed.
        while batch := ranked[-_BATCH:]:
            del ranked[-_BATCH:]
            suitable = (word for word in batch if not unsuitable_word(word[0]))
            yield from (Target((word,)) for word in sorted(suitable, key=outlook, reverse=True))

    def _best_reading(self, target: Target) -> tuple[Target, Reading | Refusal]:
        tries = [(place, target) for place in self.text.places(target)]
        try:
            return target, self.text.best(tries, self._any_grades(), True)[0][0]
        except Refusal as refusal:
            return target, refusal

    def _sure(
        self, readings: Iterator[tuple[Target, Reading | Refusal]]
    ) -> Iterator[tuple[Target, Reading]]:
        for target, result in readings:
            if isinstance(result, Reading):
                yield target, result
            elif result.code not in ("not-in-text", "wrong-pos"):
                self.dealer.pass_over(result)

    def _any_grades(self) -> tuple[float, float]:
        profile, *others = self.request.profiles
        return ANY_GRADE if others else self.request.bounds.span("rpd", profile.rpd)

    def _rank(self, reading: Reading) -> tuple[bool, float]:
        """Least first: a key and a sentence not yet used, then sureness."""
        place = reading.occurrence.place
        window = self.text.cut(place, self._any_grades())[0]
        lemma = reading.occurrence.lemma
        stale = all(self.quiz.uses(key.lemma, lemma) for key in reading.keys)
        sentence = self.document.sentences[place.sentence]
        span = range(self.document.to_raw(sentence.start), self.document.to_raw(sentence.end - 1))
        crowded = any(item.at in span for item in self.quiz.items[-20:])
        return stale, 0.02 * crowded - merit(reading, window)
