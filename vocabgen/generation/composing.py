"""Make an item from what a teacher gives: a passage, and perhaps a key and the distractors."""

import hashlib
from collections.abc import Sequence
from typing import Any

from vocabgen import wording
from vocabgen.errors import InputError
from vocabgen.generation import checks, distractors, reviewing
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.rereading import Rereading, Use
from vocabgen.items import Item, Measures, Profile

_UNMEASURED = Measures(
    fk_grade=None, flesch_ease=None, dale_chall=None, similarity=0, distractor_level=0
)


def compose(
    reading: Rereading, quiz: Quiz, key: str | None = None, wrong: Sequence[str] = ()
) -> Item:
    """An item that is yet to be reviewed. Words may be given as lemmas or inflected."""
    use, passage = reading.use, reading.use.passage
    lemma, pos = use.word
    chosen = lemma_in(use, key) if key else _best_key(reading, quiz)
    others = [lemma_in(use, word) for word in wrong] or _distractors(reading, chosen, quiz)
    target, definition = use.occurrence.place.text, reading.meaning.definition
    answer, options = use.form(chosen), list(map(use.form, others))
    rng = quiz.random("order", passage.text, passage.start)
    rng.shuffle(options)
    place = rng.randrange(len(options) + 1)
    options.insert(place, answer)
    item = Item(
        id="new",
        target=target,
        lemma=lemma,
        pos=pos,
        sense=reading.sense,
        level=quiz.levels.level(lemma, pos),
        passage=passage,
        stem=wording.stem(target),
        options=options,
        answer=place,
        profile="XXX",
        measures=_UNMEASURED,
        text_id=use.occurrence.place.document.text_id,
        definition=definition,
        feedback=wording.feedback(target, answer, definition),
    )
    return renamed(item)


def renamed(item: Item) -> Item:
    """The item with an id made from its content, as a generated one has."""
    identity = repr((item.passage.text, item.passage.start, item.options, item.key))
    return item.model_copy(update={"id": hashlib.sha256(identity.encode()).hexdigest()[:16]})


def reworded(item: Item, **changes: Any) -> Item:
    """The item changed, with its stem and feedback following the target, key and definition."""
    new = item.model_copy(update=changes)
    stem = item.stem.replace(f'"{item.target}"', f'"{new.target}"')
    feedback = item.feedback.replace(f'"{item.target}"', f'"{new.target}"')
    feedback = feedback.replace(f'"{item.key}"', f'"{new.key}"')
    old_end, new_end = (
        f'": {text}.' if text else '".' for text in (item.definition, new.definition)
    )
    if feedback.endswith(old_end):
        feedback = feedback.removesuffix(old_end) + new_end
    return item.model_copy(update={"stem": stem, "feedback": feedback, **changes})


def lemma_in(use: Use, word: str) -> str:
    """The lemma of a word that was typed in the target's form, or in any other."""
    pos, tags = use.word[1], use.occurrence.tags
    lemma = checks.lemma_of(word, pos, tags)
    readings = checks.lemmas_of(lemma, pos)
    return lemma if lemma in readings else next(iter(readings), lemma)


def _best_key(reading: Rereading, quiz: Quiz) -> str:
    passage, pos = reading.use.passage, reading.use.word[1]
    around = passage.text[: passage.start], passage.text[passage.end :]
    keys = [key for key in reading.sure_keys if key not in quiz.targets]
    if not keys:
        raise InputError(
            "no-key",
            f'vocabgen knows no easy word that is sure to mean "{reading.use.word[0]}" here. '
            "Give a key of your own.",
        )
    return min(keys, key=lambda key: (checks.given_away(key, pos, *around), " " in key))


def _distractors(reading: Rereading, key: str, quiz: Quiz) -> list[str]:
    """To the profile if that can be done. The review says so if it could not."""
    for profile in dict.fromkeys([reviewing.asked(quiz), Profile(*"XXX")]):
        try:
            found = distractors.choose(
                reading.with_key(key), key, reading.use.passage.text, profile, quiz
            )
        except Refusal:
            continue
        return list(found.lemmas)
    raise InputError(
        "no-distractors",
        f'Too few wrong options are known that go with "{key}" here. Give three of your own.',
    )
