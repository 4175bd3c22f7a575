"""A teacher's changes to an item, saved or not. Nothing here is stored."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import Field, StringConstraints, ValidationError

from vocabgen.errors import InputError
from vocabgen.generation import composing, reviewing
from vocabgen.generation.checks import Draft
from vocabgen.generation.occurrences import Word
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.rereading import LONGEST_PASSAGE, Use, own_sense
from vocabgen.items import MAX_OPTIONS, AnyItem, GeneralItem, Item, Model, Origin, Passage, explain
from vocabgen.lexicon import inflection, thesaurus
from vocabgen.passages.document import Document

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000)]
Prose = Annotated[str, StringConstraints(max_length=LONGEST_PASSAGE)]
Kind = TypeVar("Kind", Item, GeneralItem)


class Swap(Model):
    """Another word for one option."""

    option: int = Field(ge=0, description="Its place, from 0.")
    word: Text | None = Field(None, description="By default, the first spare.")


class Change(Model):
    """What to change. Whatever is left out stays, or follows the rest."""

    passage: Prose | None = Field(
        None, description="The new text. `*Asterisks*` mark the target if it is there twice."
    )
    origin: Origin | None = Field(None, description="The passage's title, source and licence.")
    sense: Text | None = Field(None, description="Gives a new key and distractors.")
    key: Text | None = Field(None, description="A key to get new distractors for.")
    definition: Text | None = None
    stem: Text | None = None
    options: list[Text] | None = Field(None, min_length=2, max_length=MAX_OPTIONS)
    answer: int | None = None
    swap: Swap | None = None
    feedback: Text | None = None


def apply(item: Kind, change: Change, quiz: Quiz) -> Kind:
    """The item changed, and yet to be reviewed. It keeps its id."""
    if isinstance(item, Item):
        item = _reset(item, change, quiz)
    elif change.sense or change.key or change.definition:
        raise InputError("bad-request", "Only a vocabulary item has a sense to change.")
    fields: dict[str, Any] = change.model_dump(
        include={"definition", "stem", "options", "answer", "feedback"}, exclude_none=True
    )
    if change.swap:
        fields["options"] = _swapped(item, fields.get("options", item.options), change.swap)
    if not isinstance(item, Item) and change.passage is not None:
        origin = dict(item.passage or {}) | {"text": change.passage, "start": 0, "end": 0}
        fields["passage"] = Passage(**origin) if change.passage.strip() else None
    if change.origin and (passage := fields.get("passage", item.passage)):
        fields["passage"] = passage.model_copy(update=dict(change.origin))
    try:
        changed: Kind = type(item).model_validate({**dict(item), **fields})
    except ValidationError as error:
        raise explain(error.errors()[0], type(item)) from None
    return composing.reworded(item, **fields) if isinstance(item, Item) else changed


def _reset(item: Item, change: Change, quiz: Quiz) -> Item:
    """Change the passage, the sense or the key: what the options depend on."""
    if change.passage is not None and change.passage != item.passage.text:
        word = (item.lemma, item.pos)
        passage, _ = locate(change.passage, [word], item.passage)
        item = moved(item, passage, Document.from_clean(passage.text).text_id, None, quiz)
    if change.sense or change.key:
        reading = reviewing.read(item, quiz)
        if change.sense:
            require_sense(reading.use, change.sense)
            reading = reading.use.read(change.sense, change.definition or "")
        made = composing.compose(reading, quiz, change.key)
        names = ("sense", "options", "answer", *(["definition"] if change.sense else []))
        item = composing.reworded(item, **{name: getattr(made, name) for name in names})
    return item


def require_sense(use: Use, sense: str) -> None:
    """Raise an InputError unless the word has a sense of this name."""
    names = {each.sense for each in use.senses} | {own_sense(*use.word)}
    if sense not in names | {each.synset for each in thesaurus.wordnet_senses(*use.word)}:
        listed = ", ".join(sorted(names))
        raise InputError("unknown-sense", f'The senses of "{use.word[0]}" are {listed}.')


def moved(item: Item, passage: Passage, text_id: str, at: int | None, quiz: Quiz) -> Item:
    """The item in another passage, with its options in the form that the target has there."""
    use, options = Use.of(passage, (item.lemma, item.pos), quiz.levels), item.options
    target = use.occurrence.place.text
    if use.occurrence.tags != reviewing.read(item, quiz).use.occurrence.tags:
        options = list(map(use.form, Draft.of(item).options(item.answer)))
    return composing.reworded(
        item, passage=passage, target=target, options=options, text_id=text_id, at=at
    )


def locate(typed: str, words: list[Word], old: Passage | None = None) -> tuple[Passage, list[Word]]:
    """A typed passage, cleaned, and which of some words its target can be a form of.

    The target is between asterisks, or else has the surroundings that it had in `old`.
    """
    forms = sorted({form for word in words for form in inflection.forms(*word)}, key=len)[::-1]
    written = "|".join(re.escape(form).replace("'", "['’]") for form in forms)
    marked = re.search(rf"(\*+)({written})\1", typed, re.IGNORECASE)
    if marked:
        typed = typed[: marked.start()] + marked[2] + typed[marked.end() :]
    document = Document.from_text(typed)
    found = list(re.finditer(rf"(?<![\w-])(?:{written})(?![\w-])", document.text, re.IGNORECASE))
    if not found:
        raise InputError(
            "not-in-text", f'The passage has no form of "{words[0][0]}". Put the word in it.'
        )
    if marked:
        match = min(found, key=lambda m: abs(m.start() - document.to_clean(marked.start())))
    else:
        match = max(found, key=lambda m: _overlap(m, old)) if old else found[0]
    place = {"text": document.text, "start": match.start(), "end": match.end()}
    passage = old.model_copy(update=place) if old else Passage.model_validate(place)
    return passage, [word for word in words if inflection.tags(match[0], *word)]


def _overlap(match: re.Match[str], old: Passage) -> int:
    """How many of the nearest characters on either side are as they were."""
    before = zip(match.string[: match.start()][:-61:-1], old.text[: old.start][::-1], strict=False)
    after = zip(match.string[match.end() :][:60], old.text[old.end :], strict=False)
    return sum(new == was for new, was in (*before, *after))


def _swapped(item: AnyItem, options: list[str], swap: Swap) -> list[str]:
    if swap.option >= len(options):
        raise InputError("bad-request", f"The options' places are 0 to {len(options) - 1}.")
    spares: list[str] = []
    if isinstance(item, Item):
        is_key = swap.option == item.answer
        spares = item.spare_keys if is_key else item.spare_distractors.get(options[swap.option], [])
    if not (word := swap.word or next(iter(spares), None)):
        raise InputError(
            "no-spare", f'There is no spare for "{options[swap.option]}". Type a word of your own.'
        )
    return [word if place == swap.option else option for place, option in enumerate(options)]
