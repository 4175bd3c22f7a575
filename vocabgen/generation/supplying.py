"""An item for any word, known or not, from a teacher's sentence, key or both."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from vocabgen.errors import InputError
from vocabgen.generation import composing, editing, reviewing
from vocabgen.generation.editing import Prose, Text
from vocabgen.generation.occurrences import Place, Word, identify
from vocabgen.generation.own_text import OwnText
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.refusal import Refusal
from vocabgen.generation.rereading import Use
from vocabgen.generation.targets import Target, resolve
from vocabgen.items import MAX_OPTIONS, POS_NAMES, Item, Model, Origin, Passage, Whole
from vocabgen.items import Word as Typed
from vocabgen.lexicon import inflection, thesaurus
from vocabgen.lexicon.spelling import american
from vocabgen.passages.document import Document
from vocabgen.passages.starter import LICENCE
from vocabgen.passages.windows import ANY_GRADE, Window
from vocabgen.wordlists.targets import parse_target

_PLACES = 12
_WINDOWS = 4


class Supply(Model):
    """What a teacher gives for a word. With distractors too, it is a whole item."""

    word: Typed = Field(description="`scarce`, `bank.n` or `bank.n.01`. It need not be known.")
    sentence: Prose | None = Field(None, description="A sentence or passage that has the word.")
    key: Typed | None = Field(None, description="In any form: it is inflected like the target.")
    distractors: list[Typed] = Field([], max_length=MAX_OPTIONS - 1)
    definition: Text | None = None
    at: Whole | None = Field(None, description="With no sentence, the word's place in `text`.")

    @model_validator(mode="after")
    def _enough(self) -> Self:
        if not any(letter.isalpha() for letter in self.word):
            raise ValueError("give the word to test")
        if not (self.sentence or "").strip() and not (self.key or "").strip():
            raise ValueError("give a sentence, a key or both")
        return self


class Setting(NamedTuple):
    """A passage for a word, and its place in the user's text if it is cut from one."""

    passage: Passage
    word: Word
    text_id: str
    at: int | None = None

    def place(self, item: Item) -> Item:
        """An item on this passage, tied to the text that it comes from."""
        return item.model_copy(update={"text_id": self.text_id, "at": self.at})


def target_of(entry: str) -> Target:
    """Like `resolve`, but a word that the dictionary lacks is taken on trust."""
    try:
        return resolve(entry)
    except Refusal as refusal:
        if refusal.code == "unknown-sense":
            raise InputError(refusal.code, refusal.reason) from None
    text, pos, _ = parse_target(entry.removesuffix(".new"))
    return Target(
        tuple((american(text), each) for each in ([pos] if pos else POS_NAMES)), None, text
    )


def supply(given: Supply, quiz: Quiz, document: Document | None) -> Item:
    """The item, yet to be reviewed, with checked distractors unless the teacher gave some."""
    target, key = target_of(given.word), (given.key or "").strip() or None
    setting = _setting(given, target, key, quiz, document)
    use = Use.of(setting.passage, setting.word, quiz.levels)
    if target.sense:
        reading = use.read(target.sense)
    else:
        reading = use.likeliest(key and composing.lemma_in(use, key))
    item = composing.compose(reading, quiz, key, [*filter(str.strip, given.distractors)])
    item = composing.reworded(item, definition=given.definition or item.definition)
    return setting.place(item)


def _setting(
    given: Supply, target: Target, key: str | None, quiz: Quiz, document: Document | None
) -> Setting:
    if given.sentence and given.sentence.strip():
        passage, words = editing.locate(given.sentence, list(target.words))
        place = Place(Document.from_clean(passage.text), passage.start, passage.end)
        return Setting(passage, _word_at(place, words, key), place.document.text_id)
    if document:
        found = next(settings_in(OwnText(document, quiz), target, given.at, key), None)
    else:
        found = _example(target, key)
    if found is None:
        raise InputError(
            "no-passage", f'No passage was found for "{target.lemma}". Give a sentence.'
        )
    return found


def settings_in(
    text: OwnText, target: Target, at: int | None = None, key: str | None = None
) -> Iterator[Setting]:
    """Passages of the user's text that hold a word: each place's best, and then the next best."""
    places = text.places(target)
    # A skip gives the word's first place, which may be in a heading.
    places.sort(key=lambda place: text.document.to_raw(place.start) != at)
    wanted = text.request.bounds.span("rpd", reviewing.asked(text.quiz).rpd)
    cuts = [(p, text.cut(p, wanted) or text.cut(p, ANY_GRADE)) for p in places[:_PLACES]]
    for rank in range(_WINDOWS):
        for place, windows in cuts:
            if rank < len(windows):
                words = [word for word in target.words if inflection.tags(place.text, *word)]
                yield setting_at(place, windows[rank], _word_at(place, words, key), own=True)


def setting_at(place: Place, window: Window, word: Word, *, own: bool) -> Setting:
    """The passage that a window shows. `own` says that the text is the request's."""
    document, start, end = place
    text = document.text[window.start : window.end]
    passage = Passage(
        text=text, start=start - window.start, end=end - window.start, **dict(document.origin)
    )
    return Setting(passage, word, document.text_id, document.to_raw(start) if own else None)


def _word_at(place: Place, words: list[Word], key: str | None) -> Word:
    """Which of some words stands at a place: by the key's part of speech, then by the parse."""
    parts = {pos for _, pos in inflection.lemmas(key)} if key else set()
    words = [word for word in words if word[1] in parts] or words
    try:
        occurrence = identify(place, words, marked=True)
    except Refusal:
        return words[0]
    tagged = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}.get(occurrence.span.root.tag_[:2])
    if occurrence.retagged:
        return next((word for word in words if word[1] == tagged), words[0])
    return occurrence.lemma, occurrence.pos


def _example(target: Target, key: str | None) -> Setting | None:
    """The thesaurus's example, of the sense that has the key if any has."""
    lemmas = {lemma for lemma, _ in inflection.lemmas(key)} if key else set()
    parts = {pos for _, pos in inflection.lemmas(key)} if key else set()
    found = [
        (word, meaning, meaning.example)
        for word in target.words
        if (entry := thesaurus.entry(*word))
        for meaning in entry.meanings
        if meaning.example and target.allows(word, meaning)
    ]
    if not found:
        return None
    word, _, example = max(found, key=lambda f: (bool(lemmas & {*f[1].synonyms}), f[0][1] in parts))
    origin = Origin(source="vocabgen thesaurus", licence=LICENCE, model_written=True)
    passage = Passage(**vars(example), **dict(origin))
    return Setting(passage, word, Document.from_clean(passage.text).text_id)
