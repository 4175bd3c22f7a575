"""Check and measure an item again, so that its profile, confidence and spares stay true."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from statistics import fmean

from pydantic import Field

from vocabgen.errors import InputError, LimitError
from vocabgen.generation import checks, distractors, findings
from vocabgen.generation.checks import Draft
from vocabgen.generation.findings import Case, Finding
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.rereading import Rereading, Use
from vocabgen.items import AnyItem, Item, Measures, Model, Profile
from vocabgen.lexicon import inflection, vectors
from vocabgen.passages.readability import score

_SPARES = 4
_LONGEST_OPTION = 200


class Reviewed(Model):
    """An item with its measures brought up to date, and what the checks found."""

    item: AnyItem
    findings: list[Finding]
    remembered: list[int] = Field([], description="Corrections made. To undo, forget them.")


def read(item: Item, quiz: Quiz) -> Rereading:
    """The item's target, in the item's sense."""
    passage = item.passage
    if passage.text[passage.start : passage.end] != item.target or not inflection.tags(
        item.target, item.lemma, item.pos
    ):
        raise InputError(
            "bad-target", "`start` and `end` must mark `target`, a form of `lemma`, in the passage."
        )
    return Use.of(passage, (item.lemma, item.pos), quiz.levels).read(item.sense, item.definition)


def review(item: AnyItem, quiz: Quiz, before: AnyItem | None = None) -> Reviewed:
    """Check an item. `before` is what it was made from, whose estimates may still hold."""
    if not isinstance(item, Item):
        return Reviewed(item=item, findings=findings.of_any(item))
    item, found = review_item(item, quiz, before)
    return Reviewed(item=item, findings=found)


def review_item(
    item: Item, quiz: Quiz, before: AnyItem | None = None
) -> tuple[Item, list[Finding]]:
    """`review`, for a vocabulary item."""
    if max(map(len, (*item.options, item.target, item.lemma))) > _LONGEST_OPTION:
        raise LimitError("too-large", f"An option may have {_LONGEST_OPTION} characters at most.")
    if not all(map(str.strip, item.options)):
        raise InputError("empty", "An option is empty. Type a word, or take a spare.")
    reading, draft = read(item, quiz), Draft.of(item)
    earlier = before if isinstance(before, Item) and _same_use(before, reading, quiz) else None
    if earlier and earlier.key == item.key:
        confidence = earlier.confidence
    elif confidence := reading.confidences.get(draft.key):
        confidence = round(confidence, 3)
    update = {"confidence": confidence, "level": quiz.levels.level(item.lemma, item.pos)}
    item = _measured(item.model_copy(update=update), draft, reading, quiz, before)
    if item.method != "paper":
        item = _with_spares(item, draft, reading, quiz, earlier)
    return item, findings.of_case(Case(item, draft, reading), asked(quiz))


def asked(quiz: Quiz) -> Profile:
    """The one profile that an editor's request names."""
    return quiz.request.profiles[0]


def _same_use(before: Item, reading: Rereading, quiz: Quiz) -> bool:
    """Whether the sense and the sentence are as they were: all that an estimate rests on."""
    if before.sense != reading.sense:
        return False
    try:
        old = read(before, quiz)
    except InputError:
        return False
    place, old_place = (each.use.occurrence.span.start_char for each in (reading, old))
    return (old.meaning, old.use.sentence, old_place) == (
        reading.meaning,
        reading.use.sentence,
        place,
    )


def _similarity_and_level(draft: Draft, quiz: Quiz) -> tuple[float, float]:
    similarity = fmean(vectors.similarity(draft.key, word) for word in draft.distractors)
    level = fmean(quiz.levels.level(word, draft.pos) for word in draft.distractors)
    return round(similarity, 3), round(level, 2)


def _letters(draft: Draft, quiz: Quiz) -> str:
    measured = zip(("sim", "dwd"), _similarity_and_level(draft, quiz), strict=True)
    return "".join(quiz.request.bounds.letter(factor, value) for factor, value in measured)


def _measured(
    item: Item, draft: Draft, reading: Rereading, quiz: Quiz, before: AnyItem | None
) -> Item:
    readability = score(reading.use.occurrence.place.document.sentences)
    similarity, level = _similarity_and_level(draft, quiz)
    letters, method = _letters(draft, quiz), "default"
    # The paper's letters are ranks among its candidates, and hold only for the options it chose.
    same = before and (before.key, set(before.options)) == (item.key, set(item.options))
    if same and isinstance(before, Item) and before.method == "paper":
        similarity, letters, method = before.measures.similarity, before.profile[1:], "paper"
    measures = Measures(**dict(readability), similarity=similarity, distractor_level=level)
    profile = quiz.request.bounds.letter("rpd", readability.fk_grade) + letters
    return item.model_copy(update={"measures": measures, "profile": profile, "method": method})


def _with_spares(
    item: Item, draft: Draft, reading: Rereading, quiz: Quiz, earlier: Item | None
) -> Item:
    """Offer only words that the generator would, and that add no fault and keep the profile."""
    use, profile = reading.use, asked(quiz)

    def lemmas(forms: Iterable[str]) -> list[str]:
        return [checks.lemma_of(form, item.pos, use.occurrence.tags) for form in forms]

    def fits(words: Sequence[str], place: int) -> list[str]:
        """The words that can stand at a place of the key and the distractors."""
        held = [draft.key, *draft.distractors]
        others = [word for word in held if word != held[place]]
        found = []
        for word in dict.fromkeys(words):
            tried = [*held[:place], word, *held[place + 1 :]]
            swapped = draft._replace(key=tried[0], distractors=tuple(tried[1:]))
            letters = zip(profile[1:], _letters(swapped, quiz), strict=True)
            if word in held or word in quiz.targets or not all(a in ("X", b) for a, b in letters):
                continue
            if _flaws(swapped) <= {flaw for flaw in flaws if set(flaw.words) <= set(others)}:
                found.append(use.form(word))
            if len(found) == _SPARES:
                break
        return found

    flaws = _flaws(draft)
    keys = [*lemmas(earlier.spare_keys if earlier else ()), *reading.sure_keys]
    if earlier and earlier.confidence:
        keys[:0] = lemmas([earlier.key])
    wrong: list[str] = []
    if earlier and earlier.key == item.key:
        wrong += lemmas(word for spares in earlier.spare_distractors.values() for word in spares)
    with suppress(Refusal):
        best = distractors.choose(
            reading.with_key(draft.key), draft.key, item.passage.text, profile, quiz
        )
        wrong += [*best.lemmas, *(word for spares in best.spares for word in spares)]
    spares = {form: fits(wrong, place) for place, form in enumerate(item.distractors, 1)}
    return item.model_copy(update={"spare_keys": fits(keys, 0), "spare_distractors": spares})


def _flaws(draft: Draft) -> set[checks.Flaw]:
    return {flaw for check in checks.CHECKS.values() for flaw in check(draft)}
