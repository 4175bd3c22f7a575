"""Find the passages in which a target can be tested, best first."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from vocabgen.errors import InputError, SourceError
from vocabgen.generation import interpreting, marked
from vocabgen.generation.assembly import passage_id
from vocabgen.generation.keys import SURER_KEY
from vocabgen.generation.occurrences import Place
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.readings import Reading
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.scanning import Concordance
from vocabgen.generation.targets import Target
from vocabgen.items import Context
from vocabgen.lexicon.screening import unsuitable_passage
from vocabgen.passages import builtin, online, starter
from vocabgen.passages.document import Document
from vocabgen.passages.language import require_english
from vocabgen.passages.library import Library
from vocabgen.passages.licensing import is_open
from vocabgen.passages.memo import memoised
from vocabgen.passages.windows import Window, whole, windows

Grades = tuple[float, float]

_HITS = 60
# Real sentences read for one target: a few before a starter passage is taken, more if none is.
_FIRST_READS, _ALL_READS = 2, 14
# A real text is preferred to a starter passage only if its key is this sure and it reads this well.
_AS_SURE, _WELL_CUT = 0.98, 0.8
_CUT_WELL_ENOUGH = 0.6
_READINGS_KEPT = 2_000


class Find(NamedTuple):
    """A reading, and the passages that could show it."""

    reading: Reading
    windows: list[Window]


class Shelves(NamedTuple):
    """Where passages may come from, and on what terms."""

    library: Library
    open_only: bool
    screen: bool
    policy: online.Policy


@dataclass
class Retrieval:
    """One request's search. `refusals` says why the last target's places were passed over."""

    shelves: Shelves
    quiz: Quiz
    warnings: list[str] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    taken: bool = False
    _source_failed: bool = False

    def finds(self, target: Target, rpd: str) -> Iterator[Find]:
        """Passages at one reading level, read only as they are asked for."""
        request = self.quiz.request
        grades = request.bounds.span("rpd", rpd)
        self.refusals, self.taken = [], False
        if request.source:
            fetched = self._cut(self._online(target, rpd), target, grades)
            yield from islice(self._read(fetched, target), _ALL_READS)
        stored = self._stored(target, grades)
        cut = self._cut(stored, target, grades)
        # A study keeps to one origin as far as it can, so that origin is no factor in it.
        study = len(request.profiles) > 1
        waiting = []
        for place, cuts in islice(cut, 0 if study else _FIRST_READS):
            worth_reading = [(place, cuts)] if cuts[0].quality >= _WELL_CUT else []
            find = next(self._read(worth_reading, target, _AS_SURE), None)
            if find and find.reading.confidence >= _AS_SURE:
                yield find
            else:
                waiting.append((place, cuts))
        if self.uses_starter:
            yield from self._marked(self._starter(target), target, grades)
        yield from self._surest_first(self._read(chain(waiting, islice(cut, _ALL_READS)), target))
        if request.context == "sentence" and self.uses_starter:
            yield from self._marked(marked.example_places(target, self.quiz.levels), target, grades)

    @property
    def uses_starter(self) -> bool:
        """Whether the request allows the project's own texts."""
        collections = self.quiz.request.collections
        return collections is None or starter.COLLECTION in collections

    def occurs(self, target: Target, rpd: str) -> bool:
        """Whether the library has the target at a reading level, in whatever sense."""
        grades = self.quiz.request.bounds.span("rpd", rpd)
        places = [place for place, _ in self._starter(target)] if self.uses_starter else []
        if any(self._starter_windows(place, grades) for place in places):
            return True
        return next(self._stored(target, grades), None) is not None

    def _stored(self, target: Target, grades: Grades) -> Iterator[Place]:
        request = self.quiz.request
        hits = self.shelves.library.find(
            target.forms,
            collections=request.collections,
            open_only=self.shelves.open_only,
            grades=grades,
            context=request.context,
            seed=self.quiz.seed,
            limit=_HITS,
        )
        return (Place(hit.document, hit.start, hit.end) for hit in hits)

    def _online(self, target: Target, rpd: str) -> Iterator[Place]:
        if self._source_failed or not (source := self.quiz.request.source):
            return
        forms = [target.lemma, *sorted(target.forms)]
        try:
            for text, origin in online.search(source, forms, rpd, self.shelves.policy):
                if _english(text) and (is_open(origin.licence) or not self.shelves.open_only):
                    concordance = Concordance(Document.from_text(text, origin))
                    places = (place for form in forms[1:] for place in concordance.places(form))
                    yield from islice(places, 4)
        except SourceError as error:
            # The library may still serve, and the other words should not wait on a dead source.
            self._source_failed = True
            self.warnings.append(error.message)

    def _starter(self, target: Target) -> list[tuple[Place, starter.Mark]]:
        def order(found: tuple[str, Place, starter.Mark]) -> tuple[int, float, float]:
            title, place, mark = found
            pair, passage = (
                self.quiz.random(by).random() for by in (title, place.document.text_id)
            )
            return target.words.index((mark.lemma, mark.pos)), pair, passage

        return [found[1:] for found in sorted(marked.starter_places(target), key=order)]

    def _starter_windows(self, place: Place, grades: Grades) -> list[Window]:
        if (context := self.quiz.request.context) != "passage" and place.document.origin.title:
            return [
                w
                for w in windows(place.document, place.sentence, context, grades)
                if w.stands_alone
            ]
        window = whole(place.document)
        return [window] if window.within(grades) else []

    def _marked(
        self, places: Iterable[tuple[Place, starter.Mark]], target: Target, grades: Grades
    ) -> Iterator[Find]:
        for place, mark in places:
            if (cuts := self._starter_windows(place, grades)) and self._free(place, target):
                levels = self.quiz.levels
                if self.quiz.request.method == "paper":
                    reading = _reading(interpreting.read, place, target, levels, "paper")
                else:
                    reading = _reading(marked.read_mark, place, mark, levels, target.sense)
                yield from self._tried(reading, cuts)

    def _cut(
        self, places: Iterable[Place], target: Target, grades: Grades
    ) -> Iterator[tuple[Place, list[Window]]]:
        """The places that have a clean passage which stands alone: the cheap tests come first."""
        for place in places:
            terms = self.quiz.request.context, grades, self.shelves.screen
            cuts = _sound_windows(place.document, place.sentence, *terms)
            if cuts and self._free(place, target):
                yield place, cuts

    def _read(
        self, cut: Iterable[tuple[Place, list[Window]]], target: Target, wanted: float = SURER_KEY
    ) -> Iterator[Find]:
        terms = target, self.quiz.levels, self.quiz.request.method, wanted
        for place, cuts in cut:
            yield from self._tried(_reading(interpreting.read, place, *terms), cuts)

    def _tried(self, reading: Reading | Refusal, cuts: list[Window]) -> list[Find]:
        if isinstance(reading, Reading):
            return [Find(reading, cuts)]
        self.refusals.append(reading)
        return []

    def _surest_first(self, more: Iterator[Find]) -> Iterator[Find]:
        """Choose among three sound finds, so that a word with many passages gets a good one."""
        few = list(islice(more, 3))
        yield from sorted(few, key=lambda f: -(f.reading.confidence or 1) * f.windows[0].quality)
        yield from more

    def _free(self, place: Place, target: Target) -> bool:
        free = self.quiz.passage_free(passage_id(place.document), {w for w, _ in target.words})
        self.taken |= not free
        return free


@memoised
def _sound_windows(
    document: Document, sentence: int, context: Context, grades: Grades, screen: bool
) -> list[Window]:
    """The best passages around a sentence that stand alone and suit a class."""

    def barred(text: str) -> bool:
        return screen and unsuitable_passage(text)

    if document.text_id in builtin.passed_over() or barred(document.origin.title or ""):
        return []
    # Only the openings of the built-in news were proofread, so the rest must clear more.
    least = _CUT_WELL_ENOUGH if document.origin.source == builtin.SOURCE else 0
    best = windows(document, sentence, context, grades)[:6]
    sound = (window for window in best if window.stands_alone and window.quality >= least)
    return [window for window in sound if not barred(document.text[window.start : window.end])]


def _reading(read: Callable[..., Reading], place: Place, *terms: Hashable) -> Reading | Refusal:
    """A place's surer keys. Requests meet the library's places again, but not a fetched text's."""
    return (_remembered if place.document.shelved else _surer)(read, place, *terms)


def _surer(read: Callable[..., Reading], *terms: Hashable) -> Reading | Refusal:
    try:
        return interpreting.surer(read(*terms))
    except Refusal as refusal:
        # A refusal that was raised holds on to every frame that it passed through.
        return Refusal(refusal.code, refusal.reason)


_remembered = lru_cache(_READINGS_KEPT)(_surer)


def _english(text: str) -> bool:
    try:
        require_english(text)
    except InputError:
        return False
    return True
