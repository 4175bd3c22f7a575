"""Put a reading, a passage and three distractors together as an item."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from statistics import fmean

from vocabgen import wording
from vocabgen.generation import checks, distractors, paper
from vocabgen.generation.distractors import Distractors
from vocabgen.generation.occurrences import Occurrence
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.readings import Fit, Reading
from vocabgen.generation.refusal import Refusal, nearest_miss
from vocabgen.items import Item, Measures, Passage, Profile
from vocabgen.lexicon import spelling, vectors
from vocabgen.passages.document import Document
from vocabgen.passages.memo import memoised
from vocabgen.passages.windows import Window

_WINDOWS_TRIED = 12
# A key may be chosen for its level or its freshness only if it is nearly as sure as the best.
_CONFIDENCE_GIVEN_UP = 0.06


def add_first(
    finds: Iterable[tuple[Reading, Sequence[Window]]], profile: Profile, quiz: Quiz
) -> Item:
    """Add an item from the first of one or more finds that gives one."""
    refusals = []
    for reading, windows in finds:
        try:
            return _add_item(reading, windows, profile, quiz)
        except Refusal as refusal:
            refusals.append(refusal)
    raise nearest_miss(refusals)


def _add_item(reading: Reading, windows: Sequence[Window], profile: Profile, quiz: Quiz) -> Item:
    """Make an item in the first window that hides a key, and add it to the quiz."""
    place = reading.occurrence.place
    choose = paper.choose if quiz.request.method == "paper" else distractors.choose
    refusals = [Refusal("cued", f'The passage around "{place.text}" gives away every key for it.')]
    for key, window in _uncued(reading, windows[:_WINDOWS_TRIED], profile, quiz):
        passage = place.document.text[window.start : window.end]
        try:
            wrong = choose(reading, key.lemma, passage, profile, quiz)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if quiz.request.method == "paper" or not checks.faults(_draft(reading, key, wrong, window)):
            item = _item(reading, key, wrong, window, profile, quiz)
            quiz.record(item, [key.lemma, *wrong.lemmas], passage_id(place.document))
            return item
        refusals.append(Refusal("no-distractors", f'The options for "{place.text}" fail a check.'))
    raise nearest_miss(refusals)


def passage_id(document: Document) -> tuple[str, int]:
    """What a quiz must not use twice: a text, or a chunk of a long one."""
    return document.text_id, document.offset


def written(occurrence: Occurrence, lemma: str) -> str:
    """An option as it is shown: in the target's inflection and the passage's spelling."""
    spelt = occurrence.form(lemma, _dialect(occurrence.place.document))
    return spelt or occurrence.form(lemma) or lemma


def _uncued(
    reading: Reading, windows: Sequence[Window], profile: Profile, quiz: Quiz
) -> Iterator[tuple[Fit, Window]]:
    """Each key in order of preference, with the best window that does not give it away."""
    lemma, pos, place = reading.occurrence.lemma, reading.occurrence.pos, reading.occurrence.place

    def preference(key: Fit) -> tuple[bool, bool, bool, float]:
        doubtful = (key.confidence or 0) < reading.confidence - _CONFIDENCE_GIVEN_UP
        # Among hard distractors an easy key stands out.
        hardness = quiz.levels.level(key.lemma, pos) if profile.dwd == "H" else 0
        return doubtful, quiz.uses(key.lemma, lemma) > 0, " " in key.lemma, -hardness

    keys = reading.keys if quiz.request.method == "paper" else sorted(reading.keys, key=preference)
    for key in keys:
        hiding = (w for w in windows if not checks.given_away(key.lemma, pos, *place.around(w)))
        if window := next(hiding, None):
            yield key, window


def _draft(reading: Reading, key: Fit, wrong: Distractors, window: Window) -> checks.Draft:
    lemma, pos, place = reading.occurrence.lemma, reading.occurrence.pos, reading.occurrence.place
    return checks.Draft(lemma, pos, key.lemma, wrong.lemmas, *place.around(window))


def _item(
    reading: Reading, key: Fit, wrong: Distractors, window: Window, profile: Profile, quiz: Quiz
) -> Item:
    occurrence, request = reading.occurrence, quiz.request
    document, start, end = occurrence.place
    form = partial(written, occurrence)
    target, answer, definition = occurrence.place.text, form(key.lemma), reading.meaning.definition
    rng = quiz.random("order", document.text_id, start, profile)
    options = rng.sample(list(map(form, wrong.lemmas)), 3)
    options.insert(quiz.key_place(profile, rng), answer)
    text = document.text[window.start : window.end]
    identity = repr((text, start - window.start, options, answer))
    return Item(
        id=hashlib.sha256(identity.encode()).hexdigest()[:16],
        target=target,
        lemma=occurrence.lemma,
        pos=occurrence.pos,
        sense=reading.sense,
        level=quiz.levels.level(occurrence.lemma, occurrence.pos),
        passage=Passage(
            text=text, start=start - window.start, end=end - window.start, **dict(document.origin)
        ),
        stem=wording.stem(target),
        options=options,
        answer=options.index(answer),
        profile=_letters(window, wrong, profile, quiz),
        measures=Measures(
            **dict(window.readability), similarity=wrong.similarity, distractor_level=wrong.level
        ),
        text_id=document.text_id,
        at=None if request.text is None else document.to_raw(start),
        method=request.method,
        definition=definition,
        feedback=wording.feedback(target, answer, definition),
        confidence=key.confidence and round(key.confidence, 3),
        spare_keys=list(map(form, _spare_keys(reading, key, wrong, window, profile, quiz))),
        spare_distractors={
            form(word): list(map(form, spares))
            for word, spares in zip(wrong.lemmas, wrong.spares, strict=True)
        },
    )


def _letters(window: Window, wrong: Distractors, profile: Profile, quiz: Quiz) -> str:
    bounds = quiz.request.bounds
    rpd = bounds.letter("rpd", window.readability.fk_grade)
    # The paper's SIM and DWD are ranks among a word's candidates, and have no bounds.
    if quiz.request.method == "paper":
        return rpd + profile.sim + profile.dwd
    return rpd + bounds.letter("sim", wrong.similarity) + bounds.letter("dwd", wrong.level)


def _spare_keys(
    reading: Reading, key: Fit, wrong: Distractors, window: Window, profile: Profile, quiz: Quiz
) -> Iterator[str]:
    lowest, highest = quiz.request.bounds.span("sim", profile.sim)
    for other in reading.keys if quiz.request.method != "paper" else ():
        similarity = fmean(vectors.similarity(other.lemma, word) for word in wrong.lemmas)
        fitting = other != key and lowest <= similarity <= highest
        if fitting and not checks.faults(_draft(reading, other, wrong, window)):
            yield other.lemma


@memoised
def _dialect(document: Document) -> spelling.Dialect:
    return spelling.dialect(document.text)
