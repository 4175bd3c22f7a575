"""Use corrections in a request: never at the profile's cost, and never in another sense."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from vocabgen.errors import InputError
from vocabgen.generation import composing, editing, reviewing, supplying
from vocabgen.generation.checks import Draft
from vocabgen.generation.keys import SURE_SENSE
from vocabgen.generation.own_text import OwnText
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.rereading import Use, sense_names
from vocabgen.generation.supplying import Setting
from vocabgen.generation.targets import Target, words_of
from vocabgen.items import Item, Origin, Profile, Reply, Request, Skip
from vocabgen.lexicon.levels import Levels
from vocabgen.passages.document import Document
from vocabgen.services import remembering
from vocabgen.store.corrections import Correction


class Lessons:
    """The corrections for one sense. Of those that disagree, the newest holds."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        words = [(each.kind, each.word) for each in corrections if each.word]
        self.bad_keys = {word for kind, word in words if kind == "rejected-key"}
        self.bad_distractors = {word for kind, word in words if kind == "rejected-distractor"}
        keys = (word for kind, word in words if kind == "key" and word not in self.bad_keys)
        self.key = next(keys, None)
        self.whole = next((c.item for c in corrections if c.kind == "item"), None)
        self.sentence = next((c.item for c in corrections if c.kind == "sentence"), None)
        # Each correction holds the item as it then stood.
        self.latest = corrections[0].item
        self.items = [correction.item for correction in corrections]

    def broken_by(self, item: Item) -> bool:
        """Whether an item has a word that the teacher rejected."""
        draft = Draft.of(item)
        return draft.key in self.bad_keys or not self.bad_distractors.isdisjoint(draft.distractors)


class Corrector:
    """One request's corrections. `lemmas` are the words that have any."""

    def __init__(self, request: Request, origin: Origin, levels: Levels, lemmas: set[str]) -> None:
        self.request, self.origin, self.levels, self.lemmas = request, origin, levels, lemmas
        self._adjusted: dict[str, Item] = {}
        self._warnings: dict[str, None] = {}

    def apply(self, reply: Reply, on_item: Callable[[Item], object] | None) -> Reply:
        """Adjust each item, and fill in for each skipped word."""
        items, skipped = list(map(self.adjust, reply.items)), []
        for skip in reply.skipped:
            made, left = self._fill(skip)
            items += made
            skipped += left
        if on_item:
            for item in items[len(reply.items) :]:
                on_item(item)
        warnings = [*reply.warnings, *self._warnings]
        return Reply(items=items, skipped=skipped, seed=reply.seed, warnings=warnings)

    def adjust(self, item: Item) -> Item:
        """The item as the teacher would have it, or else as it is."""
        if item.lemma not in self.lemmas:
            return item
        if item.id not in self._adjusted:
            every = remembering.listing(item.lemma)
            # In a passage that the teacher has seen, the word has the sense that they gave it.
            judged = next((c.item for c in every if c.item.passage == item.passage), item)
            found = [each for each in every if remembering.concerns(each, judged)]
            self._adjusted[item.id] = self._adjust(item, judged, Lessons(found)) if found else item
        return self._adjusted[item.id]

    def _adjust(self, item: Item, judged: Item, lessons: Lessons) -> Item:
        several = len(self.request.profiles) > 1
        quiz = self._quiz(Profile(*item.profile) if several else self.request.profiles[0], lessons)
        same_sense = (judged.pos, sense_names(judged)) == (item.pos, sense_names(item))
        bases = [item if same_sense else judged.model_copy(update={"at": item.at})]
        if lessons.sentence and self._takes_sentences:
            bases.insert(0, lessons.sentence.model_copy(update={"at": None}))
        for base in bases:
            if made := self._best(base, lessons, quiz, generated=base is item):
                return made
        if lessons.broken_by(item):
            self._warnings[
                f'The item for "{item.lemma}" has a word that you rejected, as no other keeps the '
                "profile and passes the checks."
            ] = None
        return item

    def _best(self, base: Item, lessons: Lessons, quiz: Quiz, *, generated: bool) -> Item | None:
        """The first form of an item that obeys the corrections and keeps the profile."""
        for make in self._forms(base, lessons, quiz):
            with suppress(InputError):
                item = make()
                if lessons.broken_by(item):
                    continue
                if item is base and generated:
                    return base
                seen = next((i for i in lessons.items if _alike(i, item)), None)
                item, found = reviewing.review_item(
                    item, quiz, seen or (base if generated else None)
                )
                faults = {finding.code for finding in found if finding.severity == "fault"}
                # What the teacher last left standing is theirs to judge, whatever the checks say.
                if not faults or (_alike(lessons.latest, item) and "profile-left" not in faults):
                    return composing.renamed(item)
        return None

    def _forms(self, base: Item, lessons: Lessons, quiz: Quiz) -> Iterator[Callable[[], Item]]:
        """Ways to give a passage its options, the nearest to the teacher's own first."""

        def moved(item: Item) -> Callable[[], Item]:
            return lambda: editing.moved(item, base.passage, base.text_id, base.at, quiz)

        def keyed(key: str | None) -> Callable[[], Item]:
            setting = Setting(base.passage, (base.lemma, base.pos), base.text_id, base.at)
            return lambda: setting.place(composing.compose(reviewing.read(base, quiz), quiz, key))

        if lessons.whole or lessons.latest.passage.text == base.passage.text:
            yield moved(lessons.latest)
        if lessons.whole:
            yield moved(lessons.whole)
        if lessons.key:
            yield keyed(lessons.key)
        yield lambda: base
        yield lambda: _spared(base, lessons, quiz)
        yield keyed(Draft.of(base).key)
        yield keyed(None)

    def _quiz(self, profile: Profile, lessons: Lessons) -> Quiz:
        request = self.request.model_copy(update={"profile": str(profile)})
        # A quiz keeps its targets out of the options, which is just what rejected words need.
        barred = lessons.bad_keys | lessons.bad_distractors
        return Quiz(request, self.levels, self.request.seed or 0, targets=barred)

    @property
    def _takes_sentences(self) -> bool:
        """Whether the request leaves the choice of passages open."""
        return self.request.text is None and self.request.collections is None

    def _fill(self, skip: Skip) -> tuple[list[Item], list[Skip]]:
        """The items that corrections give a skipped word, and what is still to be reported."""
        if skip.code in ("shortfall", "duplicate", "unknown-sense", "not-in-text"):
            return [], [skip]
        target = supplying.target_of(skip.word)
        senses = list(self._senses(target))
        profiles = [Profile(*skip.profile)] if skip.profile else self.request.profiles
        made: dict[Profile, Item] = {}
        for profile in profiles if senses else ():
            tries = (self._filled(skip, target, lessons, profile) for lessons in senses)
            if item := next(filter(None, tries), None):
                made[profile] = item
                if self.request.profile != "each":
                    return [item], []
        if not made:
            return [], [skip]
        left = [skip.model_copy(update={"profile": str(p)}) for p in profiles if p not in made]
        return list(made.values()), left

    def _senses(self, target: Target) -> Iterator[Lessons]:
        for lemma in dict.fromkeys(lemma for lemma, _ in target.words if lemma in self.lemmas):
            rest = [c for c in remembering.listing(lemma) if (lemma, c.pos) in target.words]
            while rest:
                first = rest[0].item
                same = [rest[0], *(c for c in rest[1:] if remembering.concerns(c, first))]
                rest = [each for each in rest if each not in same]
                lessons = Lessons(same)
                wanted = target.sense in (None, *sense_names(first))
                if wanted and (lessons.key or lessons.whole or lessons.sentence):
                    yield lessons

    def _filled(
        self, skip: Skip, target: Target, lessons: Lessons, profile: Profile
    ) -> Item | None:
        quiz, own = self._quiz(profile, lessons), lessons.sentence or lessons.latest
        if self._takes_sentences:
            return self._best(own.model_copy(update={"at": None}), lessons, quiz, generated=False)
        if self.request.text is None:
            return None
        word = Target(((own.lemma, own.pos),), None, target.form)
        for setting in supplying.settings_in(OwnText(self._document, quiz), word, skip.at):
            if skip.at in (self.request.at or ()) and setting.at != skip.at:
                continue
            with suppress(InputError):
                if self._has_sense(setting, lessons, free=skip.code != "bad-target"):
                    base = editing.moved(
                        own, setting.passage, self._document.text_id, setting.at, quiz
                    )
                    if made := self._best(base, lessons, quiz, generated=False):
                        return made
        return None

    def _has_sense(self, setting: Setting, lessons: Lessons, *, free: bool) -> bool:
        """Whether the teacher has seen this very sentence, or the sense is sure in it."""
        use, own = Use.of(setting.passage, setting.word, self.levels), lessons.latest
        for item in lessons.items:
            seen = Use.of(item.passage, setting.word, self.levels)
            if (seen.sentence, seen.occurrence.left) == (use.sentence, use.occurrence.left):
                return True
        # The tagger's doubt matters only for a word that is known to have other parts of speech.
        parts = {pos for _, pos in words_of(use.occurrence.place.text)}
        other_part = use.occurrence.retagged and bool(parts - {own.pos})
        chance = use.read(own.sense, own.definition).chance or 0
        return free and not other_part and chance >= SURE_SENSE

    @cached_property
    def _document(self) -> Document:
        return Document.from_text(self.request.text or "", self.origin)


def _alike(first: Item, second: Item) -> bool:
    return all(getattr(first, n) == getattr(second, n) for n in ("passage", "options", "answer"))


def _spared(item: Item, lessons: Lessons, quiz: Quiz) -> Item:
    """The item with a spare in the place of each rejected word."""
    for place in range(len(item.options)):
        lemma = Draft.of(item).options(item.answer)[place]
        if lemma in (lessons.bad_keys if place == item.answer else lessons.bad_distractors):
            item, _ = reviewing.review_item(item, quiz, item)
            item = editing.apply(item, editing.Change(swap=editing.Swap(option=place)), quiz)
    return item
