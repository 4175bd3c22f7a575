"""Read a target in the sense that an item or a teacher gives it, and weigh any key there."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from vocabgen.errors import InputError, LimitError
from vocabgen.generation import borrowing, keys, ranker, senses
from vocabgen.generation.occurrences import Occurrence, Place, Word, identify
from vocabgen.generation.readings import Fit, Reading, sense_name
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.slots import Slot
from vocabgen.items import Item, Model, Passage
from vocabgen.lexicon import encoder, spelling, thesaurus, weights, wordnet
from vocabgen.lexicon.entries import Meaning
from vocabgen.lexicon.kinship import synset_words
from vocabgen.lexicon.levels import Levels
from vocabgen.passages.document import Document

LONGEST_PASSAGE = 20_000


class Sense(Model):
    """One meaning of a word."""

    sense: str
    definition: str
    example: str | None
    keys: list[str]
    chance: float | None


def own_sense(lemma: str, pos: str) -> str:
    """The name of a sense that WordNet lacks."""
    return f"{lemma.replace(' ', '_')}.{pos}.new"


def sense_names(item: Item) -> tuple[str, ...]:
    """All the WordNet senses that a learner counts as the item's. The first stands for them."""
    entry = thesaurus.entry(item.lemma, item.pos)
    merged = (thesaurus.synsets(item.lemma, item.pos, m) for m in (entry.meanings if entry else ()))
    return next((names for names in merged if item.sense in names), (item.sense,))


@dataclass(frozen=True, eq=False)
class Use:
    """A word in one passage, before its sense is settled."""

    passage: Passage
    slot: Slot
    levels: Levels

    @classmethod
    def of(cls, passage: Passage, word: Word, levels: Levels) -> Self:
        """Parse the target's sentence, or raise an InputError."""
        if len(passage.text) > LONGEST_PASSAGE:
            limit = f"{LONGEST_PASSAGE:,} characters"
            raise LimitError("too-large", f"A passage may have {limit} at most. Shorten it.")
        if not passage.text[passage.start : passage.end].strip():
            raise InputError("bad-target", "The passage marks no word. Say which word is tested.")
        place = Place(Document.from_clean(passage.text), passage.start, passage.end)
        try:
            return cls(passage, Slot(identify(place, [word], marked=True)), levels)
        except Refusal as refusal:
            raise InputError(refusal.code, refusal.reason) from None

    @property
    def occurrence(self) -> Occurrence:
        """The target."""
        return self.slot.occurrence

    @property
    def word(self) -> Word:
        """Its lemma and part of speech."""
        return self.occurrence.lemma, self.occurrence.pos

    @property
    def sentence(self) -> str:
        """The target's sentence."""
        return self.occurrence.span.doc.text

    def form(self, lemma: str) -> str:
        """A word inflected like the target, in the passage's spelling, if it can be."""
        return self.occurrence.form(lemma, self._dialect) or self.occurrence.form(lemma) or lemma

    @cached_property
    def _dialect(self) -> spelling.Dialect:
        return spelling.dialect(self.passage.text)

    @cached_property
    def _chances(self) -> list[float]:
        entry = thesaurus.entry(*self.word)
        return senses.probabilities(self.slot, entry) if entry else []

    @cached_property
    def _meanings(self) -> list[tuple[Sense, Meaning]]:
        """The thesaurus's senses, and then those of WordNet's that it leaves out."""
        entry, found = thesaurus.entry(*self.word), []
        listed = entry.meanings if entry else ()
        for meaning, chance in zip(listed, self._chances, strict=True):
            found.append(
                (self._sense(sense_name(self.occurrence, meaning), meaning, chance), meaning)
            )
        numbers = {number for meaning in listed for number in meaning.numbers}
        known = thesaurus.wordnet_senses(*self.word)
        rest = [(n, s) for n, s in enumerate(known, 1) if n not in numbers and not s.proper]
        for number, sense in rest:
            if synset := wordnet.synset(sense.synset):
                close = tuple(sorted(synset_words(synset.name) - {self.word[0]}))
                meaning = Meaning((number,), 0, synset.definition.split(";")[0], close=close)
                only = 1.0 if len(rest) == 1 and not listed else None
                found.append((self._sense(synset.name, meaning, only), meaning))
        return found

    def _sense(self, name: str, meaning: Meaning, chance: float | None) -> Sense:
        return Sense(
            sense=name,
            definition=meaning.definition,
            example=meaning.example and meaning.example.text,
            keys=[key.lemma for key in keys.fair_keys(*self.word, meaning, self.levels)],
            chance=chance and round(chance, 3),
        )

    @property
    def senses(self) -> list[Sense]:
        """Every sense, the likeliest here first."""
        return sorted((sense for sense, _ in self._meanings), key=lambda s: -(s.chance or 0))

    def read(self, sense: str, definition: str = "") -> "Rereading":
        """The word in a named sense. `definition` tells apart those that WordNet lacks."""
        named = [
            (each, meaning)
            for each, meaning in self._meanings
            if sense == each.sense or sense in thesaurus.synsets(*self.word, meaning)
        ]
        named.sort(key=lambda pair: (pair[0].definition != definition, -(pair[0].chance or 0)))
        if named:
            return Rereading(self, sense, named[0][1], named[0][0].chance)
        return Rereading(self, sense, Meaning((), 0, definition), None if self._meanings else 1.0)

    def likeliest(self, key: str | None) -> "Rereading":
        """The word in the sense that the sentence, and a key if there is one, point to."""

        def merit(pair: tuple[Sense, Meaning]) -> tuple[bool, float, float]:
            sense, meaning = pair
            named = key is not None and f" {key} " in f" {meaning.definition} "
            nearness = 0.0
            if sense.chance is None:
                span = self.slot.encoding_with(key)[0] if key else self.slot.encoding[0]
                nearness = float(encoder.embed(meaning.definition) @ span)
            return key in meaning.synonyms or named, sense.chance or 0, nearness

        if not self._meanings:
            return self.read(own_sense(*self.word))
        sense, meaning = max(self._meanings, key=merit)
        return Rereading(self, sense.sense, meaning, sense.chance)

    def confidences(self, meaning: Meaning, *, assumed: bool) -> dict[str, float]:
        """The chance of each key that a model can rate. `assumed` takes the sense as certain."""
        entry = thesaurus.entry(*self.word)
        if entry is None:
            return {
                key: weights.chance("ranker", ranker.features(self.slot, key))
                for key in ranker.candidates(self.word)
                if self.levels.no_harder(key, *self.word) and self.occurrence.admits(key)
            }
        chances = [float(each == meaning) for each in entry.meanings] if assumed else self._chances
        if entry.meanings[chances.index(max(chances))] != meaning:
            return {}
        try:
            found = keys.evidence(self.slot, entry, chances, self.levels)
        except Refusal:
            return {}
        return {key: weights.chance("key", features) for key, features in found.items()}


@dataclass(frozen=True, eq=False)
class Rereading:
    """A use in one sense. `chance` is that of the sense here, if it can be estimated."""

    use: Use
    sense: str
    meaning: Meaning
    chance: float | None

    @cached_property
    def confidences(self) -> dict[str, float]:
        """Each rated key's chance of being right here, doubt about the sense included."""
        return self.use.confidences(self.meaning, assumed=False)

    @cached_property
    def sure_keys(self) -> list[str]:
        """The keys that fit the sentence if the sense is right, best first."""
        rated = self.use.confidences(self.meaning, assumed=True)
        sure = (
            key for key in rated if rated[key] >= keys.SURE_KEY and key in self.meaning.synonyms
        )
        return sorted(sure, key=lambda key: -rated[key])

    def with_key(self, key: str) -> Reading:
        """The reading from which distractors for this key are chosen."""
        meaning = borrowing.for_key(self.meaning, self.use.word, key)
        return Reading(self.use.slot, meaning, self.sense, (Fit(key, self.confidences.get(key)),))
