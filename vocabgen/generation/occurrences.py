"""A word at one place in a text: which lemma it is, and what form its options must take."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from vocabgen.generation import grammar, tagger
from vocabgen.generation.refusal import Refusal
from vocabgen.items import POS_NAMES, Pos
from vocabgen.lexicon import inflection
from vocabgen.lexicon.spelling import Dialect
from vocabgen.passages.document import Document
from vocabgen.passages.windows import Window

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

Word = tuple[str, Pos]

LONGEST_SENTENCE = 2_000
_POS_OF_TAG: dict[str, Pos] = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_PARTICLES = {"up", "down", "out", "off", "away", "back", "over", "in", "apart", "aside", "forward"}
_NEED_AN_OBJECT = {"from", "of", "to", "with", "at", "for", "into"}
_PRONOUNS = {"it", "them", "him", "me", "us", "you"}


class Place(NamedTuple):
    """The word or phrase at `document.text[start:end]`."""

    document: Document
    start: int
    end: int

    @property
    def text(self) -> str:
        """The word as it is written."""
        return self.document.text[self.start : self.end]

    @property
    def sentence(self) -> int:
        """The index of its sentence."""
        return self.document.sentence_at(self.start)

    def around(self, window: Window) -> tuple[str, str]:
        """What a passage has before and after it."""
        text = self.document.text
        return text[window.start : self.start], text[self.end : window.end]


@dataclass(frozen=True, eq=False)
class Occurrence:
    """A place, parsed. `retagged` says that the tagger took it for another part of speech."""

    place: Place
    lemma: str
    pos: Pos
    span: "Span"
    retagged: bool

    @cached_property
    def head(self) -> "Token":
        """The target's main word."""
        return grammar.head(self.span, self.pos)

    @cached_property
    def tags(self) -> frozenset[str]:
        """The inflections that it may have."""
        return grammar.tags(self.span, self.lemma, self.pos)

    @cached_property
    def frames(self) -> frozenset[str]:
        """The thesaurus's frames that hold here."""
        return grammar.frames(self.span, self.pos)

    @cached_property
    def left(self) -> str:
        """The nearer words of the sentence before the target."""
        return " ".join(self.span.doc.text[: self.span.start_char].split(" ")[-23:])

    @cached_property
    def right(self) -> str:
        """The nearer words of the sentence after the target."""
        return " ".join(self.span.doc.text[self.span.end_char :].split(" ")[:19])

    @cached_property
    def article(self) -> str | None:
        """The `a` or `an` just before the target."""
        before = self.span[0].nbor(-1).lower_ if self.span.start else None
        return before if before in ("a", "an") else None

    def form(self, lemma: str, dialect: Dialect = "american") -> str | None:
        """A word inflected like the target, if it has just one such form."""
        forms = {inflection.inflect(lemma, self.pos, tag, dialect) for tag in self.tags}
        return forms.pop() if len(forms) == 1 else None

    def admits(self, lemma: str) -> bool:
        """Whether a word could stand here, as far as grammar goes."""
        if self.form(lemma) is None:
            return False
        if self.pos == "n":
            return self._admits_noun(lemma)
        if self.pos == "v":
            return " " not in lemma or self._admits_phrasal_verb(lemma.split()[-1])
        return self._admits_modifier(lemma)

    def _admits_phrasal_verb(self, last: str) -> bool:
        if last in _NEED_AN_OBJECT and " " not in self.lemma:
            return not self.frames.isdisjoint({"obj", "ing", "that"})
        # "Gave up it" is not English.
        after = self.right.split()[:1]
        return not (last in _PARTICLES and after and after[0].strip('.,;:!?"') in _PRONOUNS)

    def _admits_noun(self, lemma: str) -> bool:
        lefts = {child.lower_: child.dep_ for child in self.head.lefts}
        if lefts.keys() & {"a", "an", "another", "each", "every", "one"}:
            if not inflection.countable(lemma):
                return False
        elif self._needs_mass and not inflection.mass(lemma):
            return False
        # "A sudden large amount" stacks two descriptions.
        return not (" " in lemma and {"amod", "compound"} & set(lefts.values()))

    @cached_property
    def _needs_mass(self) -> bool:
        return "bare" in self.frames and inflection.mass(self.lemma)

    def _admits_modifier(self, lemma: str) -> bool:
        if self.pos == "r" and self.place.text.lower().startswith(("more ", "most ")):
            # The lexicon cannot tell which adverbs compare: "more conversely".
            return False
        degree = {child.lower_ for child in self.head.lefts if child.dep_ == "advmod"}
        if degree & {"more", "most"}:
            compared = inflection.inflect(lemma, self.pos, "JJR" if self.pos == "a" else "RBR")
            return compared == f"more {lemma}" and " " not in lemma
        if " " not in lemma or " " in self.lemma:
            return True
        first = lemma.split()[0]
        if self.pos == "r":
            return not degree and not self.head.head.tag_.startswith(("JJ", "RB"))
        graded = first in ("very", "well", "quite") or first.endswith("ly")
        return not degree and (graded or "attr" not in self.frames)


def identify(place: Place, words: Collection[Word], *, marked: bool = False) -> Occurrence:
    """Parse a place that is spelt like one of the words, and say which it is.

    A `marked` place is known to be the one word given, whatever the tagger thinks.
    """
    sentence = place.document.sentences[place.sentence]
    if sentence.end - sentence.start > LONGEST_SENTENCE or place.end > sentence.end:
        raise Refusal("no-passage", f'"{place.text}" is not in a sentence of a usable length.')
    parsed = tagger.parse(place.document.sentence_text(place.sentence), keep=place.document.shelved)
    span = parsed.char_span(place.start - sentence.start, place.end - sentence.start)
    if span is None:
        raise Refusal("bad-target", f'"{place.text}" is only part of a word here.')
    tagged = _tagged_word(span)
    if tagged and tagged in words:
        return Occurrence(place, *tagged, span, retagged=False)
    readings = inflection.lemmas(place.text)
    for lemma, pos in words:
        fixed_phrase = " " in lemma and (pos != "v" or span[0].tag_.startswith("VB"))
        only_reading = readings == ((lemma, pos),) and pos != "v"
        if marked or fixed_phrase or only_reading:
            return Occurrence(place, lemma, pos, span, retagged=not fixed_phrase)
    if tagged and tagged[0] not in {lemma for lemma, _ in words}:
        raise Refusal("not-in-text", f'Here "{place.text}" is a form of "{tagged[0]}".')
    if tagged:
        raise Refusal("wrong-pos", f'Here "{place.text}" is used as {_a(POS_NAMES[tagged[1]])}.')
    raise Refusal("bad-target", f'Here "{place.text}" is not plainly a word that can be tested.')


def _tagged_word(span: "Span") -> Word | None:
    """The likeliest lemma that agrees with the tagger."""
    token = span.root
    pos = _POS_OF_TAG.get(token.tag_[:2])
    if pos == "v" and token.dep_ in ("amod", "acomp", "compound"):
        # "An abandoned house" is not "a left house": only an adjective's entry serves.
        pos = "a"
    readings = inflection.lemmas(span.text, pos) if pos else ()
    agreeing = [word for word in readings if token.tag_ in inflection.tags(span.text, *word)]
    return next(iter(agreeing or readings), None)


def _a(noun: str) -> str:
    return f"{inflection.article(noun)} {noun}"
