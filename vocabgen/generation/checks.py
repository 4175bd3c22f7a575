"""Checks on an item. Each is a small function, listed under the code of the fault that it finds."""

import re
from collections.abc import Callable, Iterator, Set
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, Self

from vocabgen.items import Item, Pos
from vocabgen.lexicon import inflection, thesaurus, vectors
from vocabgen.lexicon.kinship import content_words, look_alike, share_root, shared_senses, synonyms
from vocabgen.lexicon.screening import unsuitable_word
from vocabgen.lexicon.spelling import american, same_word

# Words of one kind that are nearer than this are synonyms or opposites, and go out as a pair.
_TWIN_COSINE = 0.55
# A key has other senses, so a word may be listed beside it once or twice and still be wrong here.
_KEY_SENSES_SHARED = 3
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")


class Draft(NamedTuple):
    """An item's words as lemmas, and its passage on either side of the target."""

    lemma: str
    pos: Pos
    key: str
    distractors: tuple[str, ...]
    before: str
    after: str

    @classmethod
    def of(cls, item: Item) -> Self:
        """The draft that a finished item comes from."""
        tags = inflection.tags(item.target, item.lemma, item.pos)
        key, *wrong = (lemma_of(word, item.pos, tags) for word in (item.key, *item.distractors))
        text = item.passage.text
        around = text[: item.passage.start], text[item.passage.end :]
        return cls(item.lemma, item.pos, key, tuple(wrong), *around)

    def options(self, answer: int) -> list[str]:
        """The key and the distractors, with the key at its place."""
        return [*self.distractors[:answer], self.key, *self.distractors[answer:]]


class Flaw(NamedTuple):
    """What a check found. `message` has a numbered gap for each option named, then `advice`."""

    message: str
    words: tuple[str, ...]
    advice: str = ""


def lemmas_of(option: str, pos: Pos) -> list[str]:
    """The lemmas that an option can be a form of, likeliest first."""
    words = american(option.lower()).split()
    readings = [word for word, _ in inflection.lemmas(option, pos)]
    if len(words) > 1 and pos in ("n", "v"):
        # The dictionary lacks phrases such as "made smaller" and "large amounts".
        readings += [
            " ".join((*words[:place], lemma, *words[place + 1 :]))
            for place, word in enumerate(words)
            for lemma, _ in inflection.lemmas(word, pos)
        ]
    readings = [word for word in readings if inflection.tags(option, word, pos)]
    # "Made smaller" is a form of "make smaller", not a verb of its own.
    return readings[:1] + [word for word in readings[1:] if " " not in word or word != option]


def lemma_of(option: str, pos: Pos, tags: Set[str]) -> str:
    """The lemma of an option that has one of some inflections; failing that, the option."""
    form = american(" ".join(option.lower().split()))
    agreeing = [word for word in lemmas_of(form, pos) if inflection.tags(form, word, pos) & tags]
    return next(iter(agreeing), form)


def appears(lemma: str, pos: Pos, text: str) -> bool:
    """Whether a text holds any form of a word or phrase."""
    words = _spaced_words(text)
    return any(f" {form.replace('-', ' ')} " in words for form in inflection.forms(lemma, pos))


@lru_cache(256)
def _spaced_words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


def given_away(key: str, pos: Pos, before: str, after: str) -> bool:
    """Whether the passage holds the key, or has a word with its root close to the target."""
    if appears(key, pos, f"{before} _ {after}"):
        return True
    near = [*_WORD.findall(before.lower())[-8:], *_WORD.findall(after.lower())[:8]]
    roots = [word for word in content_words(key) if word not in ("very", "make")]
    return any(word[:3] == root[:3] and share_root(word, root) for word in near for root in roots)


def twins(first: str, second: str, pos: Pos) -> bool:
    """Whether two options mean or look so much the same that a student can pair them off."""
    if second in synonyms(first, pos) or first in synonyms(second, pos):
        return True
    if shared_senses(first, second, pos) >= (1 if vectors.similarity(first, second) > 0.3 else 2):
        return True
    if " " in first and " " in second:
        return _phrase_core(first) == _phrase_core(second)
    return share_root(first, second) or vectors.similarity(first, second) > _TWIN_COSINE


def _phrase_core(phrase: str) -> set[str]:
    return set(content_words(phrase)) - {"very"}


def defensible(word: str, lemma: str, pos: Pos, key: str) -> bool:
    """Whether the thesaurus or WordNet gives a word as a synonym of the target or its key."""
    entry = thesaurus.entry(lemma, pos)
    if entry and any(word in meaning.synonyms for meaning in entry.meanings):
        return True
    if shared_senses(word, lemma, pos) or shared_senses(word, key, pos) >= _KEY_SENSES_SHARED:
        return True
    return lemma in synonyms(word, pos) or word in synonyms(lemma, pos) or same_word(word, key)


def _repeated_option(draft: Draft) -> Iterator[Flaw]:
    options = (draft.key, *draft.distractors)
    for word in options:
        if same_word(word, draft.lemma):
            yield Flaw("{0} is the very word that is tested. Use another.", (word,))
    for pair in combinations(options, 2):
        if same_word(*pair):
            yield Flaw("{0} is given twice. Change one of them.", pair[:1])


def _second_answer(draft: Draft) -> Iterator[Flaw]:
    for word in draft.distractors:
        if defensible(word, draft.lemma, draft.pos, draft.key):
            yield Flaw("{0} can mean the same, so a student could defend it. Swap it.", (word,))


def _twin_options(draft: Draft) -> Iterator[Flaw]:
    for pair in combinations(draft.distractors, 2):
        if twins(*pair, draft.pos):
            yield Flaw("{0} and {1} are so alike that students can rule out both. Swap one.", pair)


def _cued(draft: Draft) -> Iterator[Flaw]:
    key = (draft.key,)
    if look_alike(draft.key, draft.lemma):
        yield Flaw("The key {0} looks like the tested word, which gives it away.", key)
    if given_away(draft.key, draft.pos, draft.before, draft.after):
        yield Flaw("The passage has the key {0}, or a word like it, which gives it away.", key)
    if " " in draft.key and not any(" " in word for word in draft.distractors):
        yield Flaw("The key {0} is the only phrase, so it stands out. Add another phrase.", key)
    after_article = re.search(r"\ban? $", draft.before[-4:].lower())
    articles = {inflection.article(word) for word in draft.distractors}
    if after_article and inflection.article(draft.key) not in articles:
        yield Flaw('The key {0} differs from all the rest in taking "a" or "an".', key)


def _unsuitable(draft: Draft) -> Iterator[Flaw]:
    for word in filter(unsuitable_word, (draft.key, *draft.distractors)):
        yield Flaw("{0} may offend or embarrass a class. Use another word.", (word,))


CHECKS: dict[str, Callable[[Draft], Iterator[Flaw]]] = {
    "repeated-option": _repeated_option,
    "second-answer": _second_answer,
    "twin-options": _twin_options,
    "cued": _cued,
    "unsuitable": _unsuitable,
}


def faults(draft: Draft) -> list[str]:
    """The codes of the checks that a draft fails."""
    return [code for code, check in CHECKS.items() if any(check(draft))]
