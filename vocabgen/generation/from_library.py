"""Make items from the library's passages."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from vocabgen.generation import assembly, interpreting
from vocabgen.generation.dealing import Dealer
from vocabgen.generation.keys import fair_keys
from vocabgen.generation.occurrences import Word
from vocabgen.generation.refusal import Refusal, nearest_miss
from vocabgen.generation.retrieval import Retrieval
from vocabgen.generation.targets import Target, named_targets
from vocabgen.items import Item, Profile
from vocabgen.lexicon import thesaurus
from vocabgen.lexicon.screening import unsuitable_word
from vocabgen.passages import starter

_FINDS_TRIED = 5
# Past this many failures in a row, the request's limits leave too little to be worth searching.
_PATIENCE = 400
_RPD_NAMES = {"L": "low", "H": "high"}


class LibraryItems:
    """One request's work on the library."""

    def __init__(self, retrieval: Retrieval) -> None:
        self.retrieval, self.quiz, self.request = retrieval, retrieval.quiz, retrieval.quiz.request
        self.dealer = Dealer(self.quiz)

    def run(self) -> Dealer:
        """Make items for the request's words, or for words drawn at its levels."""
        if self.request.words:
            for entry, target in list(named_targets(self.dealer)):
                self.dealer.deal(entry, partial(self._make, target))
        else:
            self._drawn()
        return self.dealer

    def _drawn(self) -> None:
        failures = 0
        for target in self._candidates():
            if self.dealer.wanted <= 0 or failures == _PATIENCE:
                break
            made = self.dealer.offer(target.lemma, partial(self._make, target), evenly=True)
            failures = 0 if made else failures + 1
        self.quiz.items.sort(key=lambda item: -round(item.confidence or 0, 1))
        advice = "A wider `level`, more texts or `reuse_passages` may give more."
        self.dealer.explain_shortfall("the library", advice)

    def _candidates(self) -> Iterator[Target]:
        """Words at the request's levels, in seeded order. The second best wait."""
        levels = self.quiz.levels
        words = sorted(thesaurus.keyed())
        self.quiz.random("targets").shuffle(words)
        if self.retrieval.uses_starter and len(self.request.profiles) > 1:
            words.sort(key=lambda word: not starter.marks(*word))
        waiting = []
        for word in words:
            if self.quiz.may_choose(*word) and word[0] not in self.quiz.targets:
                if not interpreting.promise(word, levels) or unsuitable_word(word[0]):
                    continue
                if self._second_best(word):
                    waiting.append(word)
                else:
                    yield Target((word,))
        yield from (Target((word,)) for word in waiting if word[0] not in self.quiz.targets)

    def _second_best(self, word: Word) -> bool:
        """Whether the quiz shows the word or its key already, or its key is a phrase."""
        entry = thesaurus.entry(*word)
        fair = (fair_keys(*word, m, self.quiz.levels) for m in (entry.meanings if entry else ()))
        keys = [key.lemma for key in next(filter(None, fair), [])]
        shown = any(self.quiz.uses(each, "") for each in (word[0], *keys[:1]))
        return shown or all(" " in key for key in keys)

    def _make(self, target: Target, profile: Profile) -> Item:
        if self.request.method != "paper":
            interpreting.require_key(target, self.quiz.levels)
        finds = islice(self.retrieval.finds(target, profile.rpd), _FINDS_TRIED)
        if not (first := next(finds, None)):
            raise self._no_passage(target, profile.rpd)
        return assembly.add_first(chain([first], finds), profile, self.quiz)

    def _no_passage(self, target: Target, rpd: str) -> Refusal:
        """Say what was missing, and what would work."""
        if self.request.method == "paper" and self.retrieval.refusals:
            return nearest_miss(self.retrieval.refusals)
        remedies = ["`reuse_passages`, as another item has its passage"] * self.retrieval.taken
        if rpd != "X" and self.retrieval.occurs(target, other := "L" if rpd == "H" else "H"):
            remedies.append(f"{_RPD_NAMES[other]} RPD")
        elif rpd != "X" and self.retrieval.occurs(target, "X"):
            remedies.append("X for RPD")
        if self.request.context != "sentence" and self.retrieval.uses_starter:
            remedies.append("`context` sentence")
        if not self.request.source:
            remedies.append("an online `source` such as wikipedia")
        level = f" at {_RPD_NAMES[rpd]} RPD" if rpd != "X" else ""
        return Refusal(
            "no-passage",
            f'No passage{level} uses "{target.lemma}" in a way that makes a sure item. '
            f"Try {'; or '.join([*remedies, 'a text of your own'])}.",
        )
